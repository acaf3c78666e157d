#include "home/sim.h"

#include "home/home.h"

#define LUX_PER_PERCENT 4
#define DRIFT_STEP (VH_ONE / 10)

bool vh_sim_has(const vh_home *home, unsigned device)
{
    return home->status[device].binding.driver == &vh_sim_driver;
}

/* The value of a simulated device's field with that role; VH_UNKNOWN if it has none. */
static int32_t value_of(const vh_home *home, unsigned device, vh_role role)
{
    unsigned field = vh_device_field_with_role(&home->layout.devices[device], role);
    return field == VH_NONE ? VH_UNKNOWN : home->sim.state[device].value[field];
}

/* Whether a device is simulated, is on, and changes that reading of its room. */
static bool is_affecting(const vh_home *home, unsigned device, const char *reading)
{
    return vh_sim_has(home, device) &&
           vh_text_is(vh_text_of(reading), home->layout.devices[device].kind->affects) &&
           value_of(home, device, VH_ROLE_POWER) == VH_ON;
}

/* What the room's own lights add to the daylight. */
static int32_t lamp_lux(const vh_home *home, unsigned room)
{
    const vh_range percent = {0, VH_WHOLE(100), 1};
    int32_t lux = 0;
    vh_set devices = vh_layout_devices(&home->layout, room, NULL);
    VH_EACH (device, &devices) {
        if (is_affecting(home, device, "illuminance")) {
            lux += vh_range_clamp(percent, value_of(home, device, VH_ROLE_LEVEL)) * LUX_PER_PERCENT;
        }
    }
    return lux;
}

static void report(vh_home *home, unsigned index)
{
    const vh_device *device = &home->layout.devices[index];
    vh_binding *binding = &home->status[index].binding;
    if (home->sim.fault[index] == VH_SIM_OFFLINE) {
        vh_report_unreachable(binding);
        return;
    }
    vh_state state = home->sim.state[index];
    unsigned lux =
        device->kind->flat ? vh_kind_field_measuring(device->kind, "illuminance") : VH_NONE;
    if (lux != VH_NONE) {
        int64_t lit = (int64_t)state.value[lux] + lamp_lux(home, device->room);
        state.value[lux] = lit < VH_NUMBER_LIMIT ? (int32_t)lit : VH_NUMBER_LIMIT;
    }
    vh_report(binding, &state, device->fields);
}

void vh_sim_set(vh_home *home, unsigned device, const vh_state *state)
{
    const vh_device *own = &home->layout.devices[device];
    home->sim.state[device] = *state;
    report(home, device);
    unsigned sensors =
        own->kind->affects ? vh_layout_room_sensors(&home->layout, own->room) : VH_NONE;
    if (sensors != VH_NONE && vh_sim_has(home, sensors)) {
        report(home, sensors);
    }
}

void vh_sim_set_fault(vh_home *home, unsigned device, vh_sim_fault fault)
{
    home->sim.fault[device] = (uint8_t)fault;
    report(home, device);
}

static const char *open_device(vh_binding *binding)
{
    binding->home->sim.fault[binding->index] = VH_SIM_HEALTHY;
    vh_sim_set(binding->home, binding->index, &binding->device->boot);
    return NULL;
}

static vh_write_result write_device(vh_binding *binding, const vh_state *wanted, vh_bits fields)
{
    const vh_sim *sim = &binding->home->sim;
    if (sim->fault[binding->index] != VH_SIM_STUCK) {
        vh_state state = sim->state[binding->index];
        VH_EACH_FIELD (i, fields) {
            state.value[i] = wanted->value[i];
        }
        vh_sim_set(binding->home, binding->index, &state);
    }
    return (vh_write_result){.status = VH_WRITE_DONE};
}

const vh_driver vh_sim_driver = {
    .name = "sim",
    .simulated = true,
    .open = open_device,
    .write = write_device,
};

static bool only_blows(const vh_home *home, unsigned index)
{
    const vh_device *device = &home->layout.devices[index];
    unsigned mode = vh_device_field_with_role(device, VH_ROLE_MODE);
    return mode != VH_NONE && home->sim.state[index].value[mode] ==
                                  vh_field_choice(&device->kind->fields[mode], "fan");
}

/* The first running AC counts, or two with different targets would never let the room settle. */
static int32_t target_in(const vh_home *home, unsigned room)
{
    vh_set devices = vh_layout_devices(&home->layout, room, NULL);
    VH_EACH (device, &devices) {
        int32_t target = value_of(home, device, VH_ROLE_TARGET);
        if (target != VH_UNKNOWN && is_affecting(home, device, "temperature") &&
            !only_blows(home, device)) {
            return target;
        }
    }
    return VH_UNKNOWN;
}

/* Gives a room's sensors and their state after a step of drift. False if the room is at rest. */
static bool next_step(const vh_home *home, unsigned room, unsigned *sensors, vh_state *state)
{
    *sensors = vh_layout_room_sensors(&home->layout, room);
    if (*sensors == VH_NONE || !vh_sim_has(home, *sensors)) {
        return false;
    }
    unsigned field = vh_kind_field_measuring(home->layout.devices[*sensors].kind, "temperature");
    int32_t target = target_in(home, room);
    *state = home->sim.state[*sensors];
    if (field == VH_NONE || target == VH_UNKNOWN || target == state->value[field]) {
        return false;
    }
    vh_range within_a_step = {state->value[field] - DRIFT_STEP, state->value[field] + DRIFT_STEP,
                              1};
    state->value[field] = vh_range_clamp(within_a_step, target);
    return true;
}

bool vh_sim_is_drifting(const vh_home *home)
{
    unsigned sensors;
    vh_state state;
    for (unsigned room = 0; room < home->layout.room_count; room++) {
        if (next_step(home, room, &sensors, &state)) {
            return true;
        }
    }
    return false;
}

void vh_sim_drift(vh_home *home)
{
    unsigned sensors;
    vh_state state;
    for (unsigned room = 0; room < home->layout.room_count; room++) {
        if (next_step(home, room, &sensors, &state)) {
            vh_sim_set(home, sensors, &state);
        }
    }
}
