#include "home/write.h"

#include "home/awaiting.h"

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

/* The fields that can be set, and that differ. A device's readings may change at any time. */
static vh_bits settings_diff(const vh_device_status *status, const vh_state *a, const vh_state *b)
{
    return vh_state_diff(a, b) & vh_kind_writable(status->binding.device->kind);
}

/* Begins a device's part in a call. Its audit entry says FAILED until the outcome is known. */
static vh_device_write *start(const vh_transaction *transaction, const vh_call *call,
                              unsigned device)
{
    vh_home *home = transaction->home;
    vh_device_status *status = &home->status[device];
    vh_audit_entry *entry =
        vh_audit_add(&home->audit, &transaction->authority, call, VH_OUTCOME_FAILED);
    entry->device = (uint16_t)device;
    entry->before = status->before = status->state;
    status->write = (vh_device_write){.wanted = status->state,
                                      .outcome = VH_OUTCOME_FAILED,
                                      .entry = entry,
                                      .seq = home->audit.last};
    return &status->write;
}

/* Whether its audit entry is still there. A small audit may have reused it for a later device. */
static bool has_entry(const vh_home *home, const vh_device_write *write)
{
    return write->seq > vh_audit_lost(&home->audit);
}

static void set_outcome(const vh_home *home, vh_device_write *write, vh_outcome outcome)
{
    write->outcome = outcome;
    if (has_entry(home, write)) {
        write->entry->outcome = (uint8_t)outcome;
    }
}

/* What the device reports decides the outcome, whatever its driver says. */
static vh_outcome compare(const vh_transaction *transaction, unsigned device, vh_write_status said)
{
    vh_device_status *status = &transaction->home->status[device];
    const vh_device_write *write = &status->write;
    if (said == VH_WRITE_REFUSED || said == VH_WRITE_UNREACHABLE) {
        return said == VH_WRITE_REFUSED ? VH_OUTCOME_REJECTED : VH_OUTCOME_FAILED;
    }
    status->awaited.fields &= ~write->fields;
    if (said == VH_WRITE_UNDER_WAY) {
        vh_await(transaction, device, &write->wanted, write->fields);
    }
    if (!vh_is_confirmed(status, &write->wanted, write->fields)) {
        return VH_OUTCOME_UNCONFIRMED;
    }
    return settings_diff(status, &status->before, &status->state) ? VH_OUTCOME_CHANGED
                                                                  : VH_OUTCOME_UNCHANGED;
}

static void take_answer(const vh_transaction *transaction, unsigned device, vh_write_result answer)
{
    vh_home *home = transaction->home;
    vh_device_status *status = &home->status[device];
    vh_device_write *write = &status->write;
    write->reason = answer.status == VH_WRITE_REFUSED ? answer.reason : NULL;
    set_outcome(home, write, compare(transaction, device, answer.status));
    if (has_entry(home, write)) {
        write->entry->has_states = status->reachable;
        write->entry->after = status->state;
    }
}

/* The one place where a driver is asked to write. A write that is only sent joins `home->sent`. */
static void drive(const vh_transaction *transaction, unsigned device)
{
    vh_home *home = transaction->home;
    vh_device_status *status = &home->status[device];
    const vh_device_write *write = &status->write;
    vh_write_result answer = {.status = VH_WRITE_DONE};
    if (write->fields) {
        home->writing = status;
        answer = status->binding.driver->write(&status->binding, &write->wanted, write->fields);
        home->writing = NULL;
    }
    if (answer.status == VH_WRITE_SENT && status->binding.driver->wait) {
        vh_set_add(&home->sent, device);
    } else {
        take_answer(transaction, device, answer);
    }
}

static void wait_for(const vh_transaction *transaction, unsigned device)
{
    vh_home *home = transaction->home;
    vh_device_status *status = &home->status[device];
    const vh_device_write *write = &status->write;
    take_answer(transaction, device,
                status->binding.driver->wait(&status->binding, &write->wanted, write->fields));
    vh_set_remove(&home->sent, device);
}

static void tell_parts(const vh_transaction *transaction, unsigned device)
{
    const vh_home *home = transaction->home;
    const vh_device_write *write = &home->status[device].write;
    for (unsigned i = 0; i < home->part_count; i++) {
        if (home->parts[i].part->before_write) {
            home->parts[i].part->before_write(transaction, device, &write->wanted, write->fields);
        }
    }
}

static void apply(const vh_transaction *transaction, unsigned device, const vh_request *request,
                  vh_bits *clamped)
{
    vh_device_status *status = &transaction->home->status[device];
    vh_device_write *write = &status->write;
    if (!status->reachable) {
        return;
    }
    if (!vh_request_apply(request, status->binding.device, &write->wanted, clamped)) {
        set_outcome(transaction->home, write, VH_OUTCOME_REFUSED);
        return;
    }
    write->fields = vh_request_fields(request, status->binding.device);
    tell_parts(transaction, device);
    drive(transaction, device);
}

/* Keeps a device's first state in the transaction if it may have left it, and who is the cause. */
static void remember_change(const vh_transaction *transaction, unsigned device)
{
    vh_home *home = transaction->home;
    vh_device_status *status = &home->status[device];
    /* A device that falls silent is presumed changed: even a failed write may have arrived. */
    const vh_state *now = status->reachable ? &status->state : &status->write.wanted;
    bool may_have_moved =
        settings_diff(status, &status->before, now) || vh_unconfirmed_fields(status);
    if (may_have_moved && !vh_set_has(&home->changed, device)) {
        vh_set_add(&home->changed, device);
        status->original = status->before;
    }
    if (status->write.outcome != VH_OUTCOME_UNCHANGED) {
        home->recent_causes |= transaction->authority.origins | transaction->authority.causes;
    }
}

/* Adds a device's outcome to the result. Returns false if the transaction must be put back. */
static bool account_for(const vh_transaction *transaction, unsigned device, vh_result *result)
{
    vh_home *home = transaction->home;
    const vh_device_status *status = &home->status[device];
    const vh_device_write *write = &status->write;
    if (write->fields) {
        remember_change(transaction, device);
    }
    if (vh_outcome_is_written(write->outcome)) {
        if (result->outcome == VH_OUTCOME_UNCHANGED) {
            result->outcome = write->outcome;
        }
        return true;
    }
    bool is_real = !status->binding.driver->simulated;
    bool is_slow =
        is_real && write->outcome == VH_OUTCOME_UNCONFIRMED && vh_unconfirmed_fields(status);
    if (!is_slow || result->failed_device == VH_NONE) { /* being slow never hides a failure */
        result->outcome = write->outcome;
        result->failed_device = device;
        result->failed_step = write->step;
        vh_text_copy(vh_text_of(write->reason), home->refusal, sizeof home->refusal);
        result->reason = write->reason ? home->refusal : NULL;
    }
    vh_set_add(&home->missed, device);
    /* One real lamp that is unplugged must not keep the others from going off. */
    const vh_authority *authority = &transaction->authority;
    return is_slow || authority->best_effort || (is_real && !authority->via[0]);
}

/* Waits for every write that was sent. Returns false if the transaction must be put back. */
static bool account_for_sent(const vh_transaction *transaction, vh_result *result)
{
    bool may_stay = true;
    VH_EACH (device, &transaction->home->sent) {
        wait_for(transaction, device);
        may_stay = account_for(transaction, device, result) && may_stay;
    }
    return may_stay;
}

/* Asks a device for its original state. Returns whether it is back if it confirms this write. */
static bool put_back(const vh_transaction *transaction, const vh_call *cause, unsigned device)
{
    const vh_device_status *status = &transaction->home->status[device];
    if (vh_device_is_guarded(status->binding.device)) {
        return false; /* the user approved locking it, and never unlocking it */
    }
    vh_device_write *write = start(transaction, cause, device);
    if (!status->reachable) {
        return false;
    }
    vh_bits under_way = vh_unconfirmed_fields(status); /* called off, but who knows when */
    vh_bits moved = settings_diff(status, &status->state, &status->original) | under_way;
    vh_state unknown = vh_state_unknown();
    write->wanted = status->original;
    write->fields = moved & vh_state_diff(&status->original, &unknown);
    drive(transaction, device);
    return !under_way && write->fields == moved;
}

static void roll_back(const vh_transaction *transaction, const vh_call *cause, vh_result *result)
{
    vh_home *home = transaction->home;
    account_for_sent(transaction, result);
    vh_set restorable = {0};
    result->undone = result->not_undone = (vh_set){0};
    VH_EACH (device, &home->changed) {
        if (put_back(transaction, cause, device)) {
            vh_set_add(&restorable, device);
        }
    }
    VH_EACH (device, &home->changed) {
        vh_device_write *write = &home->status[device].write;
        if (vh_set_has(&home->sent, device)) {
            wait_for(transaction, device);
        }
        bool is_back = vh_set_has(&restorable, device) && vh_outcome_is_written(write->outcome);
        if (is_back) {
            set_outcome(home, write, VH_OUTCOME_UNDONE);
        }
        vh_set_add(is_back ? &result->undone : &result->not_undone, device);
    }
    home->changed = result->not_undone;
    home->missed = (vh_set){0};
    result->rolled_back = true;
}

vh_result vh_write_give_up(const vh_transaction *transaction, const vh_call *cause)
{
    vh_result result = {.outcome = VH_OUTCOME_REFUSED, .failed_device = VH_NONE};
    roll_back(transaction, cause, &result);
    return result;
}

void vh_write_start(const vh_transaction *transaction, const vh_call *call,
                    const vh_request *request, unsigned step, vh_result *result)
{
    vh_home *home = transaction->home;
    vh_judgement judgement = {.device = vh_set_first(request->devices)};
    home->audit.calls++;
    home->last_device = vh_set_single(request->devices);

    if (!is_let_through(transaction, request, &judgement)) {
        vh_audit_add(&home->audit, &transaction->authority, call, VH_OUTCOME_DENIED);
        roll_back(transaction, call, result);
        result->outcome = VH_OUTCOME_DENIED;
        result->failed_device = judgement.device;
        result->failed_step = step;
        result->reason = NULL;
        return;
    }
    VH_EACH (device, &request->devices) {
        start(transaction, call, device)->step = step;
        apply(transaction, device, request, &result->clamped);
        if (!vh_set_has(&home->sent, device) && !account_for(transaction, device, result)) {
            roll_back(transaction, call, result);
            return;
        }
    }
}

void vh_write_finish(const vh_transaction *transaction, const vh_call *call, vh_result *result)
{
    if (!account_for_sent(transaction, result)) {
        roll_back(transaction, call, result);
    }
}

vh_result vh_write(const vh_transaction *transaction, const vh_call *call,
                   const vh_request *request)
{
    vh_result result = VH_NOTHING_WRITTEN;
    vh_write_start(transaction, call, request, 1, &result);
    vh_write_finish(transaction, call, &result);
    return result;
}
