#include "automation/steps.h"

#include "automation/listing.h"
#include "automation/restoring.h"
#include "tools/args.h"
#include "tools/gate.h"
#include "tools/results.h"

#define EXAMPLE "kitchen.light power=on"

static bool refuse_step(vh_out *out, vh_error error, vh_text text, const char *example)
{
    vh_refusal_open(out, error);
    vh_emit(out, ",'step':'%.*s'" VH_DETAIL("write it like: %s") "}", VH_TEXT_ARGS(text), example);
    return false;
}

/* Writes a step's "name=value ..." as a tool's arguments. False if they are malformed. */
static bool emit_arguments(vh_out *out, const vh_step *step, vh_text settings)
{
    vh_emit(out, "{'room':'%.*s','device':'%.*s'", VH_TEXT_ARGS(step->place),
            VH_TEXT_ARGS(step->name));
    do {
        vh_text value = vh_text_word(&settings);
        vh_text name = vh_text_until(&value, '=');
        if (!value.len) {
            return false;
        }
        vh_emit(out, ",'%.*s':'%.*s'", VH_TEXT_ARGS(name), VH_TEXT_ARGS(value));
    } while (settings.len);
    vh_emit_close(out);
    return !out->overflow;
}

bool vh_step_read(const vh_transaction *transaction, vh_text text, vh_step *step, vh_out *out)
{
    const vh_layout *layout = &transaction->home->layout;
    vh_text rest = text;
    step->condition.device = VH_NONE;
    if (vh_text_take(&rest, "if") && !vh_condition_read(layout, &rest, &step->condition)) {
        return refuse_step(out, VH_ERROR_INVALID_CONDITION, text,
                           "if kitchen.illuminance_lux<50 " EXAMPLE);
    }
    step->name = vh_text_word(&rest);
    unsigned first = vh_set_first(vh_layout_find(layout, step->name));
    if (first == VH_NONE || !layout->devices[first].kind->tool) {
        return refuse_step(out, VH_ERROR_NO_DEVICE_TO_SET, text, EXAMPLE);
    }
    step->place = vh_text_until(&step->name, '.');

    step->duration = 0;
    if (VH_WITH_TIMERS && !vh_restoring_take_duration(&rest, &step->duration, out)) {
        return false;
    }

    /* The tool's parser reads the rest, so that there is only one validation. */
    char buffer[VH_ARGS_SIZE];
    vh_out input = vh_out_buffer(buffer, sizeof buffer);
    if (!emit_arguments(&input, step, rest)) {
        return refuse_step(out, VH_ERROR_INVALID_STEP, text, EXAMPLE);
    }
    const vh_kind *kind = layout->devices[first].kind;
    if (!vh_args_parse(transaction, kind, vh_out_text(&input), &step->request, out)) {
        return false;
    }
    if (!step->request.fields) {
        return refuse_step(out, VH_ERROR_INVALID_STEP, text, EXAMPLE);
    }
    return true;
}

vh_text vh_steps_take(vh_text *steps)
{
    vh_text step = vh_text_until(steps, ';');
    *steps = vh_text_trim(*steps);
    return vh_text_trim(step);
}

bool vh_steps_propose(const vh_transaction *transaction, vh_text text, vh_out *out)
{
    vh_gate_open(transaction);
    do {
        vh_step step;
        if (!vh_step_read(transaction, vh_steps_take(&text), &step, out)) {
            return false;
        }
        bool has_condition = step.condition.device != VH_NONE;
        transaction->home->draft.duration = step.duration;
        vh_gate_add(transaction, &step.request, has_condition ? &step.condition : NULL);
    } while (text.len);
    return true;
}

/* A step whose condition cannot be read is skipped too. */
static bool is_skipped(const vh_home *home, const vh_step *step)
{
    return step->condition.device != VH_NONE &&
           vh_condition_test(home, &step->condition, 0) != VH_CONDITION_MET;
}

static vh_result write_step(const vh_transaction *transaction, const vh_request *request)
{
    char buffer[VH_ARGS_SIZE];
    vh_out input = vh_out_buffer(buffer, sizeof buffer);
    vh_args_emit(&input, &transaction->home->layout, request);
    vh_call call = {vh_text_of(request->kind->tool), vh_out_text(&input)};
    return vh_write(transaction, &call, request);
}

/* Runs steps that have passed the gate. A lone step answers as its tool would. */
static vh_outcome write_steps(const vh_transaction *transaction, vh_text text, vh_out *out)
{
    vh_home *home = transaction->home;
    unsigned count = 0, skipped = 0;
    while (text.len) {
        vh_step step;
        if (!vh_step_read(transaction, vh_steps_take(&text), &step, out)) {
            return VH_OUTCOME_REFUSED;
        }
        count++;
        if (is_skipped(home, &step)) {
            skipped++;
            continue;
        }
        if (VH_WITH_TIMERS && step.duration &&
            !vh_restoring_prepare(transaction, &step.request, step.duration, out)) {
            return VH_OUTCOME_REFUSED;
        }
        vh_result result = write_step(transaction, &step.request);
        if (!vh_outcome_is_written(result.outcome)) {
            vh_result_emit_failure(out, home, &result);
            vh_emit(out, ",'failed_step':%u}", count);
            return result.outcome;
        }
        if (count == 1 && !text.len) {
            vh_result_emit(out, home, &step.request, &result);
            return VH_OUTCOME_DONE;
        }
    }
    vh_emit(out, VH_OK ",'ran':%u,'skipped':%u,'changed':%s", count - skipped, skipped,
            vh_bool(!vh_set_is_empty(home->changed)));
    vh_result_emit_paths(out, "devices", &home->layout, home->changed);
    vh_emit_close(out);
    home->last_device = VH_NONE;
    return VH_OUTCOME_DONE;
}

static vh_outcome run_by_way_of(const vh_transaction *transaction, const char *via, vh_text text,
                                vh_out *out)
{
    if (!vh_steps_propose(transaction, text, out)) {
        return VH_OUTCOME_REFUSED;
    }
    vh_outcome outcome = vh_gate_may_run(transaction, out);
    if (outcome != VH_OUTCOME_DONE) {
        return outcome;
    }
    const vh_transaction as_one = vh_by_way_of(transaction, via);
    return write_steps(&as_one, text, out);
}

vh_outcome vh_steps_run(const vh_transaction *transaction, vh_text text, vh_out *out)
{
    return run_by_way_of(transaction, "plan", text, out);
}

vh_outcome vh_steps_run_item(const vh_transaction *transaction, const vh_item *item, vh_out *out)
{
    const vh_transaction with_authors = vh_also_as(transaction, item->origins);
    const vh_item_id id = vh_item_id_of(item);
    return run_by_way_of(&with_authors, id.text, vh_text_of(item->steps), out);
}

/* Audits that a timer or a rule did not run. The entries of its writes tell of one that did. */
static void note_failure(const vh_transaction *transaction, const vh_item *item, vh_outcome outcome)
{
    const vh_item_id id = vh_item_id_of(item);
    const vh_transaction with_authors = vh_also_as(transaction, item->origins);
    const vh_transaction of_item = vh_by_way_of(&with_authors, id.text);
    vh_call call = {vh_text_of(vh_item_type_name(item->type)), vh_text_of(item->steps)};
    vh_note(&of_item, &call, outcome);
}

vh_outcome vh_steps_fire(vh_home *home, const vh_item *item, vh_authority authority, vh_out *out)
{
    authority.asker = item->asker;
    const vh_transaction transaction = vh_begin_next(home, authority);
    if (!item->number) {
        return VH_OUTCOME_REFUSED; /* it has expired in this very moment */
    }
    unsigned addressed = home->last_device;
    vh_item_open_event(out, vh_item_type_name(item->type), item);
    vh_emit(out, ",'result':");
    vh_outcome outcome = vh_steps_run_item(&transaction, item, out);
    vh_emit(out, "}\n");
    if (outcome != VH_OUTCOME_DONE) {
        note_failure(&transaction, item, outcome);
    }
    if (outcome != VH_OUTCOME_HELD) { /* the gate has told of that */
        vh_home_notify(home, item, outcome);
    }
    home->last_device = addressed; /* "it" stays what the user last spoke of */
    return outcome;
}
