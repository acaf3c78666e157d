#include "home/driver.h"

#include "home/home.h"

/* A driver may report a number outside the range that can be set, but no choice that is none. */
static bool can_keep(const vh_device *device, unsigned field, int32_t value)
{
    if (device->kind->fields[field].choices) {
        return vh_device_accepts(device, field, value);
    }
    return value >= -VH_NUMBER_LIMIT && value <= VH_NUMBER_LIMIT;
}

static void tell_parts_of_report(vh_home *home, unsigned device, const vh_state *before)
{
    for (unsigned i = 0; i < home->part_count; i++) {
        if (home->parts[i].part->reported) {
            home->parts[i].part->reported(home, device, before);
        }
    }
}

static void keep(vh_binding *binding, bool reachable, const vh_state *state)
{
    vh_device_status *status = &binding->home->status[binding->index];
    vh_bits news = vh_state_diff(&status->state, state);
    if (news & status->awaited.fields) { /* the rules must know whose write is taking effect */
        binding->home->recent_causes |=
            VH_BIT(status->awaited.origin) | VH_BIT(status->awaited.cause);
    }
    if (status->reachable != reachable || news) {
        const vh_state before = status->state;
        status->reachable = reachable;
        status->state = *state;
        binding->home->reports++;
        if (VH_WITH_POLICY) {
            tell_parts_of_report(binding->home, binding->index, &before);
        }
    }
}

void vh_report(vh_binding *binding, const vh_state *state, vh_bits fields)
{
    vh_state latest = binding->home->status[binding->index].state;
    VH_EACH_FIELD (i, fields & binding->device->fields) {
        latest.value[i] =
            can_keep(binding->device, i, state->value[i]) ? state->value[i] : VH_UNKNOWN;
    }
    keep(binding, true, &latest);
}

static bool report_field(vh_binding *binding, unsigned field, int32_t value)
{
    vh_state state = vh_state_unknown();
    state.value[field] = value;
    vh_report(binding, &state, VH_BIT(field));
    return vh_bits_has(binding->device->fields, field);
}

bool vh_report_number(vh_binding *binding, const char *field, int32_t thousandths)
{
    const vh_kind *kind = binding->device->kind;
    unsigned index = vh_kind_field(kind, vh_text_of(field));
    return index != VH_NONE && !kind->fields[index].choices &&
           report_field(binding, index, thousandths);
}

bool vh_report_choice(vh_binding *binding, const char *field, const char *choice)
{
    const vh_kind *kind = binding->device->kind;
    unsigned index = vh_kind_field(kind, vh_text_of(field));
    int value = index == VH_NONE ? -1 : vh_field_choice(&kind->fields[index], choice);
    return value >= 0 && report_field(binding, index, value);
}

void vh_report_unreachable(vh_binding *binding)
{
    vh_state unknown = vh_state_unknown();
    keep(binding, false, &unknown);
}
