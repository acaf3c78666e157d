#include "home/request.h"

/* The sum, held to just past the limit of numbers. */
static int32_t add(int32_t value, int32_t amount)
{
    int64_t sum = (int64_t)value + amount;
    if (sum > VH_NUMBER_LIMIT || sum < -VH_NUMBER_LIMIT) {
        return sum > 0 ? VH_NUMBER_LIMIT + 1 : -VH_NUMBER_LIMIT - 1;
    }
    return (int32_t)sum;
}

/* Puts `asked` on the step and within the range. Returns whether the range had to hold it. */
static bool fit(vh_range range, int32_t asked, int32_t *value)
{
    int32_t rounded = vh_range_round(range, asked);
    *value = vh_range_clamp(range, rounded);
    return !vh_range_contains(range, asked) && !vh_range_contains(range, rounded);
}

bool vh_request_apply(const vh_request *request, const vh_device *device, vh_state *state,
                      vh_bits *clamped)
{
    vh_bits fields = request->fields & device->fields;
    VH_EACH_FIELD (i, fields) {
        int32_t present = state->value[i], asked = request->value[i];
        bool relative = vh_bits_has(request->relative, i);
        if (relative && present == VH_UNKNOWN) {
            return false;
        }
        if (device->kind->fields[i].choices) {
            state->value[i] = asked;
        } else if (fit(device->ranges[i], relative ? add(present, asked) : asked,
                       &state->value[i])) {
            *clamped |= VH_BIT(i);
        }
        /* A device may stand outside its range or between steps. "Less" must never give more. */
        if (relative && (asked < 0 ? state->value[i] > present : state->value[i] < present)) {
            state->value[i] = present;
        }
    }
    vh_device_link_state(device, state, fields);
    return true;
}

vh_bits vh_request_fields(const vh_request *request, const vh_device *device)
{
    vh_bits asked = vh_device_linked_fields(device, request->fields & device->fields);
    return asked & vh_kind_writable(device->kind);
}
