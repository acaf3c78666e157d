#include "intent/requests.h"

#include "intent/roles.h"

/* What a simulated light comes on at when the sentence names no level. A real one has its own. */
static const struct {
    vh_role role;
    int32_t value;
} presets[] = {{VH_ROLE_LEVEL, VH_WHOLE(78)}, {VH_ROLE_COLOR_TEMP, VH_WHOLE(4200)}};

/* With more devices than this, presets would split one call into more steps than the gate takes. */
#define MOST_WITH_PRESETS 32

/* The top or the bottom of a field. The dimmest light is still a light. */
static int32_t end_of(const vh_device *device, unsigned index, bool top)
{
    const vh_field *field = &device->kind->fields[index];
    vh_range range = device->ranges[index];
    if (field->choices) {
        return top ? vh_speed_count(field) - 1 : 0;
    }
    if (top) {
        return range.max;
    }
    return range.min == 0 && vh_is_lamp(device->kind) ? range.step : range.min;
}

/* The value that an amount leads to. Power toggles, and "auto" counts as the middle speed. */
static int32_t moved_by(const vh_device *device, unsigned index, int32_t now, int32_t amount)
{
    const vh_field *field = &device->kind->fields[index];
    vh_range range = device->ranges[index];
    if (index == vh_power_field(device->kind)) {
        return now == VH_OFF ? VH_ON : VH_OFF;
    }
    if (field->choices) {
        range = (vh_range){0, vh_speed_count(field) - 1, 1};
        now = now > range.max ? range.max / 2 : now;
    }
    int64_t value = (int64_t)now + amount;
    if (value < range.min || value > range.max) {
        return amount < 0 ? range.min : range.max;
    }
    return (int32_t)value;
}

/* Whether dimming by an amount would put out a lamp that is lit. */
static bool would_go_out(const vh_device *device, unsigned index, int32_t now, int32_t amount)
{
    return vh_is_lamp(device->kind) && index == vh_level_field(device->kind) && now > 0 &&
           now <= -amount;
}

/* Puts a setting into a request. An amount stays one if the field takes it, or has no known value.
 */
static void settle(const vh_device *device, unsigned index, vh_setting setting, int32_t now,
                   vh_request *request)
{
    const vh_field *field = &device->kind->fields[index];
    int32_t value = setting.value;
    if (setting.type == VH_MOVE_TO_END) {
        value = end_of(device, index, value > 0);
    } else {
        vh_range range = device->ranges[index];
        bool is_an_end = setting.type == VH_SET_TO && (value == range.min || value == range.max);
        if (!field->choices && !is_an_end) {
            value = vh_range_round(range, value);
        }
        if (setting.type == VH_SET_TO) {
            value = field->choices ? value : vh_range_clamp(range, value);
        } else if (would_go_out(device, index, now, value)) {
            value = end_of(device, index, false);
        } else if (field->delta || now == VH_UNKNOWN) {
            request->relative |= VH_BIT(index);
        } else {
            value = moved_by(device, index, now, value);
        }
    }
    request->value[index] = value;
}

static bool is_allowed(const vh_transaction *transaction, unsigned device, unsigned field)
{
    const vh_home *home = transaction->home;
    vh_judgement judgement = {0};
    vh_policy_judge(&home->policy, &home->layout, &transaction->authority, device, VH_BIT(field),
                    NULL, &judgement);
    return judgement.ruling == VH_ALLOW;
}

static void add_presets(const vh_transaction *transaction, unsigned index, vh_request *request)
{
    const vh_device *device = &transaction->home->layout.devices[index];
    for (size_t i = 0; i < VH_COUNT(presets); i++) {
        unsigned field = vh_device_field_with_role(device, presets[i].role);
        if (field != VH_NONE && !vh_bits_has(request->fields, field) &&
            is_allowed(transaction, index, field)) {
            request->fields |= VH_BIT(field);
            request->value[field] = vh_range_clamp(device->ranges[field], presets[i].value);
        }
    }
}

static bool is_real(const vh_device *device)
{
    return device->driver && !device->driver->simulated;
}

/* A thermostat that is started to make a room warmer must heat, whatever it did last. */
static void add_thermal_mode(const vh_device *device, const vh_plan_step *step, vh_request *request)
{
    unsigned target = vh_thermostat_field(step->kind);
    unsigned mode = vh_device_field_with_role(device, VH_ROLE_MODE);
    if (target == VH_NONE || !vh_bits_has(step->fields, target) ||
        (mode != VH_NONE && vh_bits_has(step->fields, mode)) ||
        step->settings[target].type != VH_MOVE_BY) {
        return;
    }
    bool is_warmer = step->settings[target].value > 0;
    const char *name = is_warmer ? "heat" : "cool";
    int choice = mode == VH_NONE ? -1 : vh_field_choice(&step->kind->fields[mode], name);
    if (choice >= 0) {
        request->fields |= VH_BIT(mode);
        request->value[mode] = choice;
    } else if (!is_warmer && is_real(device)) {
        request->fields &= ~VH_BIT(vh_power_field(step->kind)); /* it may be a heater */
    }
}

/* The gate sees a sentence before it runs, so what an earlier step changes gets no defaults. */
static bool is_untouched(const vh_plan *plan, const vh_plan_step *step, unsigned device)
{
    for (const vh_plan_step *earlier = plan->steps; earlier < step; earlier++) {
        if (earlier->kind && vh_set_has(&earlier->devices, device)) {
            return false;
        }
    }
    return true;
}

/* The request for one device. One that is switched on also gets preferences, and then presets. */
static vh_bits request_for(const vh_transaction *transaction, const vh_plan *plan,
                           const vh_plan_step *step, unsigned index, vh_request *request)
{
    const vh_device *device = &transaction->home->layout.devices[index];
    const vh_state *now = &transaction->home->status[index].state;
    *request = (vh_request){.kind = step->kind,
                            .devices = vh_set_of(index),
                            .room = device->room,
                            .floor = VH_NONE,
                            .fields = step->fields};
    VH_EACH_FIELD (field, step->fields) {
        int32_t start = vh_plan_defers(plan) ? VH_UNKNOWN : now->value[field];
        settle(device, field, step->settings[field], start, request);
    }
    unsigned power = vh_power_field(step->kind);
    if (power == VH_NONE || !vh_bits_has(step->fields, power) || request->value[power] != VH_ON ||
        !is_untouched(plan, step, index)) {
        return 0;
    }
    bool is_bare = step->fields == VH_BIT(power);
    bool is_off = !vh_plan_defers(plan) && now->value[power] == VH_OFF;
    vh_bits authors = is_bare || is_off ? vh_home_apply_preferences(transaction, request) : 0;
    if (!vh_plan_defers(plan) && now->value[power] != VH_ON) {
        add_thermal_mode(device, step, request);
    }
    unsigned level = vh_level_field(step->kind);
    bool is_dark = is_off || (!vh_plan_defers(plan) && level != VH_NONE && now->value[level] == 0);
    if (is_bare && is_dark && vh_is_lamp(step->kind) && !is_real(device) &&
        vh_set_count(step->devices) <= MOST_WITH_PRESETS) {
        vh_transaction with_authors = vh_with_origins(transaction, authors);
        add_presets(&with_authors, index, request);
    }
    return authors;
}

static bool is_same(const vh_request *a, const vh_request *b)
{
    VH_EACH_FIELD (field, a->fields) {
        if (a->value[field] != b->value[field]) {
            return false;
        }
    }
    return a->fields == b->fields && a->relative == b->relative;
}

vh_bits vh_take_request(const vh_transaction *transaction, const vh_plan *plan,
                        const vh_plan_step *step, vh_set *left, vh_request *request)
{
    const vh_layout *layout = &transaction->home->layout;
    unsigned first = vh_set_first(*left);
    vh_bits authors = request_for(transaction, plan, step, first, request);
    vh_bits fields = layout->devices[first].fields;

    /* One call serves a kind in every room, or a group in one room, if all are asked the same. */
    vh_set here = vh_layout_devices(layout, request->room, step->kind);
    vh_set everywhere = vh_layout_devices(layout, VH_ALL_ROOMS, step->kind);
    bool may_serve_all = vh_set_equals(*left, everywhere) && !vh_set_equals(here, everywhere);
    vh_set others = may_serve_all ? everywhere : vh_set_intersection(here, *left);
    vh_set alike = request->devices;
    vh_bits their_authors = 0, their_fields = 0;
    vh_set_remove(&others, first);
    VH_EACH (device, &others) {
        vh_request other;
        vh_bits by = request_for(transaction, plan, step, device, &other);
        if (!is_same(request, &other)) {
            break;
        }
        vh_set_add(&alike, device);
        their_authors |= by;
        their_fields |= layout->devices[device].fields;
    }
    bool serves_all = may_serve_all && vh_set_equals(alike, everywhere);
    if (serves_all || (step->kind->grouped && vh_set_is_empty(vh_set_difference(here, alike)))) {
        request->devices = serves_all ? everywhere : here;
        request->room = serves_all ? VH_ALL_ROOMS : request->room;
        authors |= their_authors;
        fields |= their_fields;
    }
    request->fields &= fields;
    request->relative &= fields;
    *left = vh_set_difference(*left, request->devices);
    return authors;
}
