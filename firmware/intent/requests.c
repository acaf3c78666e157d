#include "intent/requests.h"

#include "automation/automation.h"

/* What a light comes on at when the sentence names no level. */
static const int16_t preset[] = {[VH_LIGHT_BRIGHTNESS] = 78, [VH_LIGHT_COLOR_TEMP] = 4200};

/* A relative value for a field with no delta argument becomes the value that it leads to. */
static int settled(const vh_field *field, int now, int change)
{
    int value = now + change, high = field->max;
    if (field->choices) {
        value -= now == VH_SPEED_AUTO ? VH_SPEED_AUTO - VH_SPEED_MEDIUM : 0;
        high = VH_SPEED_HIGH;
    }
    return value < field->min ? field->min : value > high ? high : value;
}

static bool is_allowed(const vh_home *home, unsigned device, unsigned field)
{
#if VH_WITH_POLICY
    vh_judgement judgement = {0};
    vh_policy_judge(&home->policy, home->layout, home->voices, home->causes, device, VH_BIT(field),
                    &judgement);
    return judgement.ruling == VH_ALLOW;
#else
    return (void)home, (void)device, (void)field, true;
#endif
}

/* The gate sees a sentence before it runs, so what an earlier step changes gets no defaults. */
static bool is_untouched(const vh_plan *plan, const vh_step *step, unsigned device)
{
    for (const vh_step *earlier = plan->steps; VH_WITH_POLICY && earlier < step; earlier++) {
        if (earlier->kind != VH_KIND_SENSORS && (earlier->devices & VH_BIT(device))) {
            return false;
        }
    }
    return true;
}

/* What a device that is switched on gets unasked: the user's preferences, then the preset. */
static void add_defaults(vh_home *home, unsigned device, bool is_off, vh_request *request)
{
    bool is_bare = request->fields == VH_BIT(VH_POWER);
    if (VH_WITH_MEMORY && (is_bare || is_off)) {
        vh_memory_apply(home, request);
    }
    if (!is_bare || !is_off || request->kind != VH_KIND_LIGHT) {
        return;
    }
    for (unsigned i = VH_LIGHT_BRIGHTNESS; i <= VH_LIGHT_COLOR_TEMP; i++) {
        if (!(VH_WITH_MEMORY && (request->fields & VH_BIT(i))) && is_allowed(home, device, i)) {
            request->fields |= (uint8_t)VH_BIT(i);
            request->value[i] = preset[i];
        }
    }
}

static void request_for(vh_home *home, const vh_plan *plan, const vh_step *step, unsigned index,
                        vh_request *request)
{
    const vh_device *device = &home->layout->devices[index];
    vh_state now;
    request->kind = step->kind;
    request->room = device->room;
    request->fields = step->fields;
    request->relative = step->relative;
    request->only = vh_device_is_named(device) ? VH_BIT(index) : 0;
    vh_home_read(home, index, &now);
    const vh_field *field = vh_kinds[step->kind].fields;
    for (unsigned i = 0; i < VH_MAX_FIELDS; i++) {
        int value = step->value[i];
        if ((step->relative >> i & 1) && !field[i].delta && vh_is_known(now.value[i])) {
            value = i == VH_POWER ? !now.value[i] : settled(&field[i], now.value[i], value);
            request->relative ^= (uint8_t)VH_BIT(i);
        }
        request->value[i] = value;
    }
    if (request->value[VH_POWER] == VH_POWER_ON && is_untouched(plan, step, index)) {
        add_defaults(home, index, !vh_plan_defers(plan) && now.value[VH_POWER] == VH_POWER_OFF,
                     request);
    }
    request->fields &= (uint8_t)vh_device_fields(device);
}

static bool is_same(const vh_request *a, const vh_request *b)
{
    for (unsigned i = 0; i < VH_MAX_FIELDS; i++) {
        if (a->value[i] != b->value[i]) {
            return false;
        }
    }
    return a->fields == b->fields;
}

uint32_t vh_take_request(vh_home *home, const vh_plan *plan, const vh_step *step, uint32_t left,
                         vh_request *request)
{
    uint32_t alike = 0;
    request_for(home, plan, step, vh_first(left), request);
    for (uint32_t rest = left; rest; rest &= rest - 1) {
        vh_request other;
        request_for(home, plan, step, vh_first(rest), &other);
        alike |= is_same(request, &other) ? VH_BIT(vh_first(rest)) : 0;
    }
    /* One call serves a kind in every room, or the lights of one room. */
    uint32_t here = vh_layout_devices(home->layout, request->room, step->kind);
    if (alike != here && alike == vh_layout_devices(home->layout, VH_ALL_ROOMS, step->kind)) {
        request->room = VH_ALL_ROOMS;
        here = alike;
    } else if (!VH_WITH_HOMES || step->kind != VH_KIND_LIGHT || (here & ~alike)) {
        return left & (left - 1);
    }
    request->only = 0;
    return left & ~here;
}
