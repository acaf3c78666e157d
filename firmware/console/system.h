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

/* Make it static, because it is too large for a stack. */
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

/* Sets the link by which the gateway reaches the host. Without it, its devices are unreachable. */
void vh_system_set_link(vh_system *system, vh_link link);

/* Returns how long an idle port may wait for input, and which handle of the link to watch too. */
vh_idle_wait vh_system_idle_wait(const vh_system *system);

#define VH_IDLE_WAIT UINT32_MAX /* as a waiting time, it means "until the next tick is due" */

/* Returns vh_system_idle_wait() for VH_IDLE_WAIT, and otherwise `wait_ms` with no handle. */
vh_idle_wait vh_system_input_wait(const vh_system *system, uint32_t wait_ms);

/* Loads the saved home, and saves later changes there. It does nothing without VH_WITH_STORAGE. */
void vh_system_set_storage(vh_system *system, vh_storage storage);

#endif
