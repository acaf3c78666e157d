#include "home/write.h"

/* After this, a device that comes to match a write does so by somebody else's doing. */
#define PATIENCE (120 * VH_TICKS_PER_SECOND)

/* One device's part in a call. */
typedef struct {
    const vh_transaction *transaction;
    unsigned device;
    vh_device_status *status;
    vh_audit_entry *entry; /* its outcome is FAILED until it is known */
    const char *reason;    /* why the driver refused */
} device_write;

void vh_judge(const vh_transaction *transaction, const vh_request *request, vh_judgement *judgement)
{
    const vh_home *home = transaction->home;
    VH_EACH (device, &request->devices) {
        const vh_device *own = &home->layout.devices[device];
        vh_bits fields = vh_device_linked_fields(own, request->fields), clamped = 0;

        /* Where an amount leads depends on a state that may change before the write. */
        vh_state wanted = vh_state_unknown();
        bool is_known = home->policy.count && vh_request_apply(request, own, &wanted, &clamped);
        vh_policy_judge(&home->policy, &home->layout, &transaction->authority, device, fields,
                        is_known ? &wanted : NULL, judgement);
    }
}

static bool is_let_through(const vh_transaction *transaction, const vh_request *request,
                           vh_judgement *judgement)
{
    vh_judge(transaction, request, judgement);
    if (transaction->home->policy.dry_run || transaction->home->policy.suspended) {
        return false;
    }
    return judgement->ruling == VH_ALLOW ||
           (judgement->ruling == VH_CONFIRM && transaction->authority.approved);
}

static device_write start(const vh_transaction *transaction, const vh_call *call, unsigned device)
{
    vh_home *home = transaction->home;
    device_write write = {
        .transaction = transaction,
        .device = device,
        .status = &home->status[device],
        .entry = vh_audit_add(&home->audit, &transaction->authority, call, VH_OUTCOME_FAILED),
    };
    write.entry->device = (uint16_t)device;
    write.entry->before = write.status->state;
    return write;
}

/* The fields that can be set, and that differ. A device's readings may change at any time. */
static vh_bits settings_diff(const vh_device_status *status, const vh_state *a, const vh_state *b)
{
    return vh_state_diff(a, b) & vh_kind_writable(status->binding.device->kind);
}

/* Notes which fields the device has accepted and not yet reported. */
static void await(const device_write *write, const vh_state *wanted, vh_bits fields)
{
    vh_home *home = write->transaction->home;
    const vh_authority *authority = &write->transaction->authority;
    write->status->awaited = (vh_awaited){*wanted, fields, authority->origin,
                                          vh_authority_cause(authority), home->clock};
    vh_set_add(&home->awaited, write->device);
}

/* The one place where a driver is asked to write. What it then reports decides the outcome. */
static vh_outcome drive(device_write *write, const vh_state *wanted, vh_bits fields)
{
    vh_device_status *status = write->status;
    vh_write_result answer = {.status = VH_WRITE_DONE};
    if (fields) {
        write->transaction->home->writing = status;
        answer = status->binding.driver->write(&status->binding, wanted, fields);
        write->transaction->home->writing = NULL;
    }
    write->entry->has_states = status->reachable;
    write->entry->after = status->state;
    if (answer.status == VH_WRITE_REFUSED) {
        write->reason = answer.reason;
        return VH_OUTCOME_REJECTED;
    }
    if (answer.status == VH_WRITE_UNREACHABLE) {
        return VH_OUTCOME_FAILED;
    }
    status->awaited.fields &= ~fields;
    if (!status->reachable || (vh_state_diff(wanted, &status->state) & fields)) {
        if (answer.status == VH_WRITE_UNDER_WAY) {
            await(write, wanted, fields);
        }
        return VH_OUTCOME_UNCONFIRMED;
    }
    return settings_diff(status, &write->entry->before, &status->state) ? VH_OUTCOME_CHANGED
                                                                        : VH_OUTCOME_UNCHANGED;
}

/* Keeps a device's first state in the transaction, if it may have left it. */
static void remember_original(const device_write *write, const vh_state *wanted)
{
    vh_home *home = write->transaction->home;
    vh_device_status *status = write->status;
    /* A device that falls silent is presumed changed: even a failed write may have arrived. */
    const vh_state *now = status->reachable ? &status->state : wanted;
    bool may_have_moved = settings_diff(status, &status->before, now) || status->awaited.fields;
    if (may_have_moved && !vh_set_has(&home->changed, write->device)) {
        vh_set_add(&home->changed, write->device);
        status->original = status->before;
    }
}

static void tell_parts(const device_write *write, const vh_state *wanted, vh_bits fields)
{
    const vh_home *home = write->transaction->home;
    for (unsigned i = 0; i < home->part_count; i++) {
        if (home->parts[i].part->before_write) {
            home->parts[i].part->before_write(write->transaction, write->device, wanted, fields);
        }
    }
}

static vh_outcome apply(device_write *write, const vh_request *request, vh_bits *clamped)
{
    const vh_transaction *transaction = write->transaction;
    const vh_device *device = write->status->binding.device;
    vh_state wanted = write->status->state;
    if (!write->status->reachable || !vh_request_apply(request, device, &wanted, clamped)) {
        return VH_OUTCOME_FAILED;
    }
    vh_bits fields = vh_request_fields(request, device);
    write->status->before = write->status->state;
    tell_parts(write, &wanted, fields);
    vh_outcome outcome = drive(write, &wanted, fields);
    remember_original(write, &wanted);
    if (outcome != VH_OUTCOME_UNCHANGED) {
        transaction->home->recent_causes |=
            transaction->authority.origins | transaction->authority.causes;
    }
    return outcome;
}

/* Returns whether the device is known to be back as it was before the transaction. */
static bool put_back(const vh_transaction *transaction, const vh_call *cause, unsigned device)
{
    if (vh_device_is_guarded(&transaction->home->layout.devices[device])) {
        return false; /* the user approved locking it, and never unlocking it */
    }
    device_write write = start(transaction, cause, device);
    const vh_state *original = &write.status->original;
    if (!write.status->reachable) {
        return false;
    }
    vh_bits under_way = write.status->awaited.fields; /* called off, but who knows when */
    vh_bits moved = settings_diff(write.status, &write.status->state, original) | under_way;
    vh_state unknown = vh_state_unknown();
    vh_bits restorable = moved & vh_state_diff(original, &unknown);
    vh_outcome outcome = drive(&write, original, restorable);
    bool is_back = vh_outcome_is_written(outcome) && !under_way && restorable == moved;
    write.entry->outcome = (uint8_t)(is_back ? VH_OUTCOME_UNDONE : outcome);
    return is_back;
}

static void roll_back(const vh_transaction *transaction, const vh_call *cause, vh_result *result)
{
    vh_home *home = transaction->home;
    VH_EACH (device, &home->changed) {
        bool is_back = put_back(transaction, cause, device);
        vh_set_add(is_back ? &result->undone : &result->not_undone, device);
    }
    home->changed = result->not_undone;
    home->missed = (vh_set){0};
}

vh_result vh_write_give_up(const vh_transaction *transaction, const vh_call *cause)
{
    vh_result result = {.outcome = VH_OUTCOME_REFUSED, .failed_device = VH_NONE};
    roll_back(transaction, cause, &result);
    return result;
}

/* One real lamp that is unplugged must not keep the others from going off. */
static bool may_be_left_behind(const device_write *write)
{
    const vh_authority *authority = &write->transaction->authority;
    return authority->best_effort ||
           (!write->status->binding.driver->simulated && !authority->via[0]);
}

vh_result vh_write(const vh_transaction *transaction, const vh_call *call,
                   const vh_request *request)
{
    vh_home *home = transaction->home;
    vh_result result = {.outcome = VH_OUTCOME_UNCHANGED, .failed_device = VH_NONE};
    vh_judgement judgement = {.device = vh_set_first(request->devices)};
    home->audit.calls++;
    home->last_device = vh_set_single(request->devices);

    if (!is_let_through(transaction, request, &judgement)) {
        vh_audit_add(&home->audit, &transaction->authority, call, VH_OUTCOME_DENIED);
        result.outcome = VH_OUTCOME_DENIED;
        result.failed_device = judgement.device;
        roll_back(transaction, call, &result);
        return result;
    }
    VH_EACH (device, &request->devices) {
        device_write write = start(transaction, call, device);
        vh_outcome outcome = apply(&write, request, &result.clamped);
        write.entry->outcome = (uint8_t)outcome;
        if (vh_outcome_is_written(outcome)) {
            result.outcome = result.outcome == VH_OUTCOME_UNCHANGED ? outcome : result.outcome;
            continue;
        }
        result.outcome = outcome;
        result.failed_device = device;
        vh_text_copy(vh_text_of(write.reason), home->refusal, sizeof home->refusal);
        result.reason = write.reason ? home->refusal : NULL;
        if (!may_be_left_behind(&write)) {
            roll_back(transaction, call, &result);
            break;
        }
        vh_set_add(&home->missed, device);
    }
    return result;
}

static void confirm_late(vh_home *home, unsigned device, vh_out *out)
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
    vh_emit(out, "{'event':'confirmed'");
    vh_layout_emit_place(out, &home->layout, device);
    vh_emit(out, "}\n");
}

void vh_write_confirm_late(vh_home *home, vh_out *out)
{
    VH_EACH (device, &home->awaited) {
        vh_device_status *status = &home->status[device];
        vh_awaited *awaited = &status->awaited;
        bool is_open = awaited->fields && home->clock - awaited->since <= PATIENCE;
        bool has_arrived = !(vh_state_diff(&awaited->wanted, &status->state) & awaited->fields);
        if (is_open && has_arrived) {
            confirm_late(home, device, out);
        }
        if (!is_open || has_arrived) {
            awaited->fields = 0;
            vh_set_remove(&home->awaited, device);
        }
    }
}
