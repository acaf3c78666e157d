/* A home with every part and driver that this build has. */
#ifndef VH_CONSOLE_SYSTEM_H
#define VH_CONSOLE_SYSTEM_H

#include "automation/habits.h"
#include "automation/rules.h"
#include "automation/undo.h"
#include "automation/waking.h"
#include "base/link.h"
#include "console/watch.h"
#include "drivers/gateway.h"
#include "home/notices.h"

/* It is too large for a stack. */
typedef struct {
    vh_home home;
    vh_link link;
    vh_gateway gateway;
    vh_rules rules;
    vh_habits habits;
#if VH_WITH_POLICY
    vh_changes changes;
    vh_watch watch;
    vh_notices notices;
    vh_undo undo;
#endif
#if VH_WITH_WAKING
    vh_waking waking;
#endif
} vh_system;

/*
 * Starts the default home, and calls vh_user_setup(). A port then adds its own drivers, and last
 * its storage.
 */
void vh_system_init(vh_system *system, vh_platform platform);

/* Gives the gateway its way to the host. Without one, the gateway's devices are unreachable. */
void vh_system_set_link(vh_system *system, vh_link link);

/* What a port waits for, besides its console, before the next tick. */
vh_idle_wait vh_system_idle_wait(const vh_system *system);

#define VH_IDLE_WAIT UINT32_MAX

/* That wait for VH_IDLE_WAIT; otherwise one of `wait_ms`, which watches no device. */
vh_idle_wait vh_system_input_wait(const vh_system *system, uint32_t wait_ms);

/* Loads what the storage holds, and saves there from now on. A build without storage ignores it. */
void vh_system_set_storage(vh_system *system, vh_storage storage);

#endif
