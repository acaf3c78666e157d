#include "automation/undo.h"

#include "automation/tally.h"
#include "home/awaiting.h"
#include "tools/gate.h"

#define VIA "undo"

static const vh_part part;

static void note_write(const vh_transaction *transaction, unsigned device, const vh_state *wanted,
                       vh_bits fields)
{
    const vh_authority *authority = &transaction->authority;
    if (!vh_origin_is_user(authority->origin) || vh_text_is(VH_TEXT(VIA), authority->via)) {
        return;
    }
    vh_undo *undo = vh_home_part_context(transaction->home, &part);
    const vh_state *present = &transaction->home->status[device].state;
    if (!vh_set_has(&undo->open.devices, device)) {
        vh_set_add(&undo->open.devices, device);
        undo->open.before[device] = *present;
        undo->open.fields[device] = 0;
    }
    undo->open.fields[device] |= fields & vh_state_diff(present, wanted);
}

/* Those of `fields` that can be set to what they were: a value that was known, and is offered. */
static vh_bits restorable(const vh_kind *kind, const vh_state *before, vh_bits fields)
{
    VH_EACH_FIELD (i, fields) {
        const vh_field *field = &kind->fields[i];
        int32_t value = before->value[i];
        if (value == VH_UNKNOWN ||
            (field->choices && vh_bits_has(field->reported_choices, (unsigned)value))) {
            fields &= ~VH_BIT(i);
        }
    }
    return fields;
}

/* A transaction that has failed or has changed nothing leaves the earlier change to be undone. */
static void close_record(vh_home *home)
{
    vh_undo *undo = vh_home_part_context(home, &part);
    vh_set changed = {0};
    VH_EACH (device, &undo->open.devices) {
        const vh_device_status *status = &home->status[device];
        const vh_state *before = &undo->open.before[device];
        vh_bits moved = vh_state_diff(before, &status->state) | vh_unconfirmed_fields(status);
        vh_bits fields = restorable(home->layout.devices[device].kind, before,
                                    undo->open.fields[device] & moved);
        if (fields) {
            vh_set_add(&changed, device);
            undo->last.fields[device] = fields;
            undo->last.before[device] = *before;
        }
    }
    if (!vh_set_is_empty(changed)) {
        undo->last.devices = changed;
    }
    undo->open.devices = (vh_set){0};
}

static vh_request reversal(const vh_home *home, const vh_undo_record *record, unsigned index)
{
    const vh_device *device = &home->layout.devices[index];
    vh_request request = {.kind = device->kind,
                          .devices = vh_set_of(index),
                          .room = device->room,
                          .floor = VH_NONE,
                          .fields = record->fields[index]};
    VH_EACH_FIELD (i, request.fields) {
        request.value[i] = record->before[index].value[i];
    }
    return request;
}

/* A change may have more devices than a draft has steps, so those are written only to be shown. */
static vh_outcome pass_gate(const vh_transaction *transaction, const vh_undo_record *record,
                            vh_out *out)
{
    vh_home *home = transaction->home;
    vh_gate_open(transaction);
    home->draft.item.best_effort = true;
    VH_EACH (device, &record->devices) {
        vh_request request = reversal(home, record, device);
        vh_judge(transaction, &request, &home->draft.judgement);
    }
    if (home->draft.judgement.ruling == VH_CONFIRM || home->policy.dry_run) {
        VH_EACH (device, &record->devices) {
            vh_request request = reversal(home, record, device);
            vh_gate_add(transaction, &request, NULL);
        }
    }
    return vh_gate_may_run(transaction, out);
}

static vh_outcome run_undo(const vh_transaction *transaction, vh_text arguments, vh_out *out)
{
    vh_home *home = transaction->home;
    vh_undo *undo = vh_home_part_context(home, &part);
    if (!vh_origin_is_user(transaction->authority.origin)) {
        return vh_refuse(out, VH_ERROR_DENIED, "only the user may undo");
    }
    if (arguments.len) {
        return vh_refuse_usage(out, "undo");
    }
    if (vh_set_is_empty(undo->last.devices)) {
        return vh_refuse(out, VH_ERROR_NOTHING_TO_UNDO, "only your latest change can be undone");
    }
    vh_outcome outcome = pass_gate(transaction, &undo->last, out);
    if (outcome != VH_OUTCOME_DONE) {
        return outcome;
    }
    const vh_transaction as_one = vh_as_part_of(transaction, VIA);
    const vh_transaction going_on = vh_with_best_effort(&as_one, true);
    vh_tally tally = {.result = VH_NOTHING_WRITTEN};
    VH_EACH (device, &undo->last.devices) {
        vh_request request = reversal(home, &undo->last, device);
        vh_steps_write(&going_on, &request, &tally);
    }
    vh_steps_wait(&going_on, &tally);
    undo->last.devices = home->missed; /* another `undo` tries these again */
    return vh_steps_conclude(&going_on, &tally, out);
}

static void forget(vh_home *home)
{
    vh_undo *undo = vh_home_part_context(home, &part);
    undo->open.devices = undo->last.devices = (vh_set){0};
}

static const vh_command commands[] = {
    {.name = "undo", .arguments = "", .purpose = "Reverse your last change", .run = run_undo},
    {0},
};

static const vh_part part = {.name = "undo",
                             .commands = commands,
                             .before_write = note_write,
                             .end = close_record,
                             .forget = forget};

void vh_undo_add(vh_undo *undo, vh_home *home)
{
    undo->open.devices = undo->last.devices = (vh_set){0};
    vh_home_add_part(home, &part, undo);
}
