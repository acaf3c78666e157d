#include "home/awaiting.h"

#include "home/transaction.h"

/* After this, a device that comes to match a write does so by somebody else's doing. */
#define PATIENCE (120 * VH_TICKS_PER_SECOND)

#define POSITION_TOLERANCE 3 /* percent of the range */

/* The position, if it is among `fields` and is near the wanted one. */
static vh_bits near_position(const vh_device_status *status, const vh_state *wanted, vh_bits fields)
{
    const vh_device *device = status->binding.device;
    unsigned field = vh_device_field_with_role(device, VH_ROLE_POSITION);
    if (field == VH_NONE || !vh_bits_has(fields, field)) {
        return 0;
    }
    vh_range range = device->ranges[field];
    int32_t tolerance = (range.max / 100 - range.min / 100) * POSITION_TOLERANCE;
    int64_t distance = (int64_t)status->state.value[field] - wanted->value[field];
    bool is_known = status->state.value[field] != VH_UNKNOWN;
    return is_known && distance >= -tolerance && distance <= tolerance ? VH_BIT(field) : 0;
}

/* The level and the power, if a lamp was dimmed to 0 and is off. */
static vh_bits dimmed_out(const vh_device_status *status, const vh_state *wanted, vh_bits fields)
{
    const vh_device *device = status->binding.device;
    unsigned level = vh_device_field_with_role(device, VH_ROLE_LEVEL);
    unsigned power = vh_device_field_with_role(device, VH_ROLE_POWER);
    if (!vh_text_is(VH_TEXT("light"), device->kind->label.id) || level == VH_NONE ||
        power == VH_NONE || !vh_bits_has(fields, level)) {
        return 0;
    }
    bool is_out = wanted->value[level] == 0 && status->state.value[power] == VH_OFF;
    return is_out ? VH_BIT(level) | VH_BIT(power) : 0;
}

bool vh_is_confirmed(const vh_device_status *status, const vh_state *wanted, vh_bits fields)
{
    vh_bits wrong = vh_state_diff(wanted, &status->state) & fields;
    if (wrong && !status->binding.driver->simulated &&
        !vh_device_is_guarded(status->binding.device)) {
        wrong &= ~(near_position(status, wanted, fields) | dimmed_out(status, wanted, fields));
    }
    return status->reachable && !wrong;
}

void vh_await(const vh_transaction *transaction, unsigned device, const vh_state *wanted,
              vh_bits fields)
{
    vh_home *home = transaction->home;
    vh_device_status *status = &home->status[device];
    status->awaited = (vh_awaited){
        .wanted = *wanted,
        .fields = fields,
        .origin = transaction->authority.origin,
        .cause = vh_authority_cause(&transaction->authority),
        .since = home->clock,
        .is_confirmed = vh_is_confirmed(status, wanted, fields),
    };
    vh_set_add(&home->awaited, device);
}

vh_bits vh_unconfirmed_fields(const vh_device_status *status)
{
    return status->awaited.is_confirmed ? 0 : status->awaited.fields;
}

static void audit_confirmation(vh_home *home, unsigned device)
{
    const vh_device_status *status = &home->status[device];
    vh_authority authority = vh_authority_of(status->awaited.origin);
    authority.causes = VH_BIT(status->awaited.cause);
    home->recent_causes |= authority.origins | authority.causes;
    home->audit.calls++;
    vh_call late = {VH_TEXT("late"), VH_TEXT("{}")};
    vh_audit_entry *entry = vh_audit_add(&home->audit, &authority, &late, VH_OUTCOME_CONFIRMED);
    entry->device = (uint16_t)device;
    entry->has_states = true;
    entry->before = status->before;
    entry->after = status->state;
}

static void announce(const vh_home *home, unsigned device, const char *event, vh_out *out)
{
    vh_emit(out, "{'event':'%s'", event);
    vh_layout_emit_place(out, &home->layout, device);
    vh_emit(out, "}\n");
}

void vh_awaiting_announce(vh_home *home, vh_out *out)
{
    VH_EACH (device, &home->awaited) {
        vh_device_status *status = &home->status[device];
        vh_awaited *awaited = &status->awaited;
        bool is_overdue = home->clock - awaited->since > PATIENCE;
        if (vh_unconfirmed_fields(status) && is_overdue) {
            announce(home, device, "not_confirmed", out);
        } else if (vh_unconfirmed_fields(status) &&
                   vh_is_confirmed(status, &awaited->wanted, awaited->fields)) {
            awaited->is_confirmed = true;
            audit_confirmation(home, device);
            announce(home, device, "confirmed", out);
        }
        /* A curtain that is near enough may still move, and that is still this write's doing. */
        if (is_overdue || !(vh_state_diff(&awaited->wanted, &status->state) & awaited->fields)) {
            awaited->fields = 0;
            vh_set_remove(&home->awaited, device);
        }
    }
}
