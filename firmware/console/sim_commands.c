/* What happens to a simulated home from outside: readings, faults, and the passing of time. */
#include "automation/item_commands.h"
#include "automation/scheduler.h"
#include "console/owner.h"

#define DRIFT_TICKS (VH_DRIFT_SECONDS * VH_TICKS_PER_SECOND)
#define DAY_TICKS (VH_DAY * VH_TICKS_PER_SECOND)
#define MAX_FIRINGS 200          /* and as many more for each day that has passed */
#define LATEST_CLOCK 2000000000u /* six years, which leaves as many again for real time */

/* Takes "room.device" off the arguments. VH_NONE unless that is one simulated device. */
static unsigned take_device(const vh_home *home, vh_text *arguments)
{
    unsigned device = vh_set_single(vh_layout_find(&home->layout, vh_text_word(arguments)));
    return device != VH_NONE && vh_sim_has(home, device) ? device : VH_NONE;
}

static vh_outcome answer(const vh_home *home, unsigned device, vh_out *out)
{
    vh_emit(out, VH_OK);
    vh_layout_emit_place(out, &home->layout, device);
    vh_emit_close(out);
    return VH_OUTCOME_SIMULATED;
}

static vh_outcome set_state(const vh_transaction *transaction, vh_text arguments, vh_out *out)
{
    vh_home *home = transaction->home;
    unsigned device = take_device(home, &arguments);
    if (device != VH_NONE && arguments.len) {
        vh_state state = home->sim.state[device];
        if (vh_device_read_state(&home->layout.devices[device], arguments, &state)) {
            vh_sim_set(home, device, &state);
            return answer(home, device, out);
        }
    }
    return vh_refuse_usage(
        out, "give a simulated device and values in range, like bedroom temperature_c=29");
}

static vh_outcome set_fault(const vh_transaction *transaction, vh_text arguments, vh_out *out)
{
    static const vh_sim_fault faults[] = {VH_SIM_HEALTHY, VH_SIM_OFFLINE, VH_SIM_STUCK};
    vh_home *home = transaction->home;
    unsigned device = take_device(home, &arguments);
    int choice = vh_list_find("none|offline|stuck", arguments);
    if (device == VH_NONE || choice < 0) {
        return vh_refuse_usage(out, "give a simulated device, then offline, stuck or none");
    }
    vh_sim_set_fault(home, device, faults[choice]);
    return answer(home, device, out);
}

/* The ticks until an item is due, or `most` if that is sooner. The item may be NULL. */
static uint32_t until_due(const vh_home *home, const vh_item *item, uint32_t most)
{
    if (!item || !item->due || item->due >= home->clock + most) {
        return most;
    }
    return item->due > home->clock ? item->due - home->clock : 0;
}

/* The same for the next timer, or rule whose condition has to hold. */
static uint32_t until_timer(vh_home *home, uint32_t most)
{
    if (home->policy.suspended) {
        return most;
    }
    VH_EACH_ITEM (rule, &home->items, VH_WITH_RULES ? VH_BIT(VH_ITEM_RULE) : 0) {
        most = until_due(home, rule, most);
    }
    return VH_WITH_TIMERS ? until_due(home, vh_scheduler_first(home), most) : most;
}

/* Lets the rooms drift for at most that many ticks, and by one step. Returns the ticks it took. */
static uint32_t drift(vh_home *home, uint32_t most)
{
    vh_sim *sim = &home->sim;
    if (!vh_sim_is_drifting(home)) {
        return most;
    }
    uint32_t until_step = DRIFT_TICKS - sim->drifted;
    if (most < until_step) {
        sim->drifted += most;
        return most;
    }
    sim->drifted = 0;
    vh_sim_drift(home);
    return until_step;
}

/* Goes to the next thing that happens, a timer or a step of drift, but at most that far. */
static uint32_t leap(vh_home *home, uint32_t most)
{
    uint32_t ticks = drift(home, until_timer(home, most));
    home->clock += ticks;
    vh_begin_next(home, vh_authority_of(VH_FROM_CONSOLE)); /* which lets items expire */
    return ticks;
}

static bool is_all_simulated(const vh_home *home)
{
    for (unsigned device = 0; device < home->layout.device_count; device++) {
        if (!vh_sim_has(home, device)) {
            return false;
        }
    }
    return true;
}

static vh_outcome advance(const vh_transaction *transaction, vh_text arguments, vh_out *out)
{
    vh_home *home = transaction->home;
    uint32_t ticks, passed = 0;
    if (!vh_read_duration(arguments, &ticks, out)) {
        return VH_OUTCOME_REFUSED;
    }
    home->calendar.board = NULL; /* which would set the wall clock back */

    /* Saving each turn of a long simulation would take a hundred times as long as running it. */
    home->store.postponed = ticks > 7 * DAY_TICKS && is_all_simulated(home);
    unsigned fired = 0;
    while (passed < ticks && fired < MAX_FIRINGS * (1 + passed / DAY_TICKS) &&
           home->clock < LATEST_CLOCK) {
        passed += leap(home, ticks - passed);
        fired += vh_home_run_due(home, out);
    }
    home->store.postponed = false;
    vh_store_update(home);
    if (passed < ticks) {
        vh_refusal_open(out, VH_ERROR_STOPPED_EARLY);
        vh_emit(out, VH_DETAIL("at most %d firings for each day, and six years"), MAX_FIRINGS);
    } else {
        vh_emit(out, VH_OK);
    }
    vh_emit(out, ",'advanced_s':%u,'fired':%u}", (unsigned)passed / VH_TICKS_PER_SECOND, fired);
    return VH_OUTCOME_SIMULATED;
}

static const vh_command commands[] = {
    {.name = "sim_set",
     .arguments = "<device> <field=value>",
     .purpose = "Set a field of a simulated device",
     .run = set_state},
    {.name = "sim_fault",
     .arguments = "<device> <fault>",
     .purpose = "Make it offline, stuck or none",
     .run = set_fault},
    {.name = "clock_advance", .arguments = "<seconds>", .purpose = "Let time pass", .run = advance},
    {0},
};

const vh_part vh_simulation_part = {.name = "simulation", .commands = commands};
