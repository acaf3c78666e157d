#include "console/system.h"

#include "automation/item_commands.h"
#include "automation/memory.h"
#include "automation/scenes.h"
#include "automation/scheduler.h"
#include "automation/timers.h"
#include "console/owner.h"
#include "drivers/user.h"

/* The order is that of `help`, and also that in which the parts fire. */
static void add_automation(vh_system *system)
{
    vh_home *home = &system->home;
#if VH_WITH_POLICY
    vh_notices_add(&system->notices, home);
    vh_undo_add(&system->undo, home);
#endif
    if (VH_WITH_SCENES) {
        vh_home_add_part(home, &vh_scenes_part, NULL);
    }
    if (VH_WITH_TIMERS) {
        vh_home_add_part(home, &vh_timers_part, NULL);
    }
    if (VH_WITH_MEMORY && VH_WITH_RULES) {
        vh_habits_add(&system->habits, home);
    }
    if (VH_WITH_RULES) {
        vh_rules_add(&system->rules, home);
    }
    if (VH_WITH_TIMERS) {
        vh_home_add_part(home, &vh_scheduler_part, NULL);
    }
    if (VH_WITH_MEMORY) {
        vh_home_add_part(home, &vh_memory_part, NULL);
    }
    vh_home_add_part(home, &vh_automations_part, NULL);
#if VH_WITH_WAKING
    vh_waking_add(&system->waking, home);
#endif
}

void vh_system_init(vh_system *system, vh_platform platform)
{
    vh_home *home = &system->home;
    vh_home_init(home, platform);
#if VH_WITH_POLICY
    vh_changes_add(&system->changes, home);
    vh_watch_add(&system->watch, home);
#endif
    if (VH_WITH_POLICY) {
        add_automation(system);
        vh_home_add_part(home, &vh_policy_part, NULL);
        vh_home_add_part(home, &vh_simulation_part, NULL);
    }
    if (VH_WITH_TIMERS) {
        vh_home_add_part(home, &vh_calendar_part, NULL);
    }
    if (VH_WITH_STORAGE) {
        vh_home_add_part(home, &vh_storage_part, NULL);
    }
    if (VH_WITH_HOMES) {
        vh_home_add_part(home, &vh_homes_part, NULL);
    }
    if (VH_WITH_REMOTE) {
        vh_gateway_add(&system->gateway, home);
    }
    vh_user_setup(home);
}

void vh_system_set_link(vh_system *system, vh_link link)
{
    system->link = link;
    if (VH_WITH_REMOTE) {
        vh_gateway_set_link(&system->gateway, &system->link);
    }
}

vh_idle_wait vh_system_idle_wait(const vh_system *system)
{
    return VH_WITH_REMOTE ? vh_gateway_idle_wait(&system->gateway) : VH_WAIT_FOR_TICK;
}

void vh_system_set_storage(vh_system *system, vh_storage storage)
{
    if (VH_WITH_STORAGE) {
        vh_store_attach(&system->home, storage);
    }
}

vh_idle_wait vh_system_input_wait(const vh_system *system, uint32_t wait_ms)
{
    if (wait_ms == VH_IDLE_WAIT) {
        return vh_system_idle_wait(system);
    }
    return (vh_idle_wait){.handle = -1, .timeout_ms = wait_ms};
}
