#include "automation/steps.h"

#include "automation/listing.h"
#include "automation/restoring.h"
#include "automation/tally.h"
#include "automation/waking.h"
#include "automation/walk.h"
#include "home/notices.h"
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

static bool read_scene(vh_home *home, vh_text text, vh_text name, vh_step *step, vh_out *out)
{
    if (step->condition.device != VH_NONE) {
        return refuse_step(out, VH_ERROR_INVALID_STEP, text, "scene NAME, with no if before it");
    }
    step->type = VH_STEP_SCENE;
    step->scene = vh_items_find(&home->items, VH_BIT(VH_ITEM_SCENE), name);
    if (!step->scene || step->scene->stale) {
        return refuse_step(out, VH_ERROR_NO_SUCH_ID, text, "scene NAME, for a scene that exists");
    }
    return true;
}

/* A text is kept as it is, so it must be short and fit on one line of a save. */
static bool read_text(vh_text text, vh_step *step, vh_out *out)
{
    bool is_valid = text.len && text.len <= VH_MAX_STEP_TEXT;
    for (vh_text rest = text; is_valid && rest.len;) {
        uint32_t character = vh_utf8_next(&rest);
        is_valid = character != VH_UTF8_BAD && !vh_is_control(character);
    }
    if (!is_valid) {
        vh_refusal_open(out, VH_ERROR_INVALID_STEP);
        vh_emit(out, VH_DETAIL("give one line of text, of 1 to %u bytes") "}",
                (unsigned)VH_MAX_STEP_TEXT);
    }
    step->text = text;
    return is_valid;
}

bool vh_step_read(const vh_transaction *transaction, vh_text text, vh_step *step, vh_out *out)
{
    const vh_layout *layout = &transaction->home->layout;
    vh_text rest = text;
    step->type = VH_STEP_WRITE;
    step->scene = NULL;
    step->condition.device = VH_NONE;
    if (vh_text_take(&rest, "if") && !vh_condition_read(layout, &rest, &step->condition)) {
        return refuse_step(out, VH_ERROR_INVALID_CONDITION, text,
                           "if kitchen.illuminance_lux<50 " EXAMPLE);
    }
    if (vh_text_take(&rest, "scene")) {
        return read_scene(transaction->home, text, rest, step, out);
    }
    if (vh_text_take(&rest, "notify")) {
        step->type = VH_STEP_NOTIFY;
        return read_text(rest, step, out);
    }
    if (VH_WITH_WAKING && vh_text_take(&rest, "ask")) {
        step->type = VH_STEP_ASK;
        return read_text(rest, step, out);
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

static bool is_ask(vh_text step)
{
    if (vh_text_take(&step, "if")) {
        while (step.len && !vh_list_prefix("<|=|>", step)) {
            step = vh_text_skip(step, 1);
        }
        step = vh_text_skip(step, step.len ? 1 : 0);
        vh_text_word(&step); /* the condition's value */
    }
    return vh_text_take(&step, "ask");
}

vh_text vh_steps_take(vh_text *steps)
{
    vh_text all = *steps;
    vh_text step = vh_text_until(steps, ';');
    if (VH_WITH_WAKING && is_ask(step)) {
        step = all;
        *steps = vh_text_skip(all, all.len);
    }
    *steps = vh_text_trim(*steps);
    return vh_text_trim(step);
}

/* Takes the word that says what a failure does off the steps, if they have one. */
static bool take_best_effort(vh_text *steps, bool by_default)
{
    if (vh_text_take(steps, "all_or_nothing")) {
        return false;
    }
    return vh_text_take(steps, "best_effort") || by_default;
}

/* What some steps come to, with the scenes that they run. */
typedef struct {
    vh_bits authors;  /* of those scenes */
    bool best_effort; /* every write asks for that */
} summary;

static bool summarize_steps(const vh_transaction *transaction, vh_walk walk, summary *found,
                            vh_out *out)
{
    *found = (summary){.best_effort = true};
    do {
        vh_step step;
        if (!vh_walk_next(transaction, &walk, &step, out)) {
            return false;
        }
        if (step.type == VH_STEP_SCENE) {
            found->authors |= step.scene->origins;
        } else if (step.type == VH_STEP_WRITE && !walk.levels[walk.depth].best_effort) {
            found->best_effort = false;
        }
    } while (!vh_walk_is_over(&walk));
    return true;
}

static void add_to_draft(const vh_transaction *transaction, const vh_step *step)
{
    const vh_condition *condition = step->condition.device != VH_NONE ? &step->condition : NULL;
    switch (step->type) {
    case VH_STEP_WRITE:
        transaction->home->draft.duration = step->duration;
        vh_gate_add(transaction, &step->request, condition);
        break;
    case VH_STEP_SCENE:
        vh_gate_add_text(transaction, "scene", vh_text_of(step->scene->head), NULL);
        break;
    case VH_STEP_NOTIFY:
        vh_gate_add_text(transaction, "notify", step->text, condition);
        break;
    case VH_STEP_ASK:
        vh_gate_add_text(transaction, "ask", step->text, condition);
        break;
    }
}

/*
 * Judges all steps, and makes them the draft. One that is kept names its scenes. One that is
 * `to_run` holds their steps instead, so that a later change to a scene cannot alter what is
 * approved.
 */
static bool draft_steps(const vh_transaction *transaction, vh_walk walk, bool to_run, vh_out *out)
{
    vh_gate_open(transaction);
    do {
        vh_step step;
        if (!vh_walk_next(transaction, &walk, &step, out)) {
            return false;
        }
        if (VH_WITH_WAKING && step.type == VH_STEP_ASK && !vh_waking_check(transaction, out)) {
            return false;
        }
        if (to_run ? step.type != VH_STEP_SCENE : walk.depth == 0) {
            add_to_draft(transaction, &step);
        } else if (step.type == VH_STEP_WRITE) {
            vh_judge(transaction, &step.request, &transaction->home->draft.judgement);
        }
    } while (!vh_walk_is_over(&walk));
    return true;
}

bool vh_steps_propose_scene(const vh_transaction *transaction, vh_text name, vh_text text,
                            vh_out *out)
{
    const vh_authority *authority = &transaction->authority;
    bool is_spoken = authority->origin == VH_FROM_LANGUAGE || authority->origin == VH_FROM_CHANNEL;
    bool best_effort = take_best_effort(&text, authority->home_line || (name.len && is_spoken));
    vh_walk walk = vh_walk_start(text, name, best_effort);
    summary found;
    if (!summarize_steps(transaction, walk, &found, out)) {
        return false;
    }
    const vh_transaction with_authors = vh_with_origins(transaction, found.authors);
    if (!draft_steps(&with_authors, walk, false, out)) {
        return false;
    }
    transaction->home->draft.item.best_effort = best_effort;
    return true;
}

bool vh_steps_propose(const vh_transaction *transaction, vh_text text, vh_out *out)
{
    return vh_steps_propose_scene(transaction, VH_TEXT(""), text, out);
}

/* A step whose condition cannot be read is skipped too. */
static bool is_skipped(const vh_home *home, const vh_step *step)
{
    return step->condition.device != VH_NONE &&
           vh_condition_test(home, &step->condition, 0) != VH_CONDITION_MET;
}

/* False after writing a whole refusal. */
static bool run_step(const vh_transaction *transaction, const vh_step *step, vh_tally *tally,
                     vh_out *out)
{
    if (step->type != VH_STEP_WRITE || step->condition.device != VH_NONE || step->duration) {
        vh_steps_wait(transaction, tally);
    }
    if (!vh_steps_may_go_on(transaction, tally)) {
        return true;
    }
    if (is_skipped(transaction->home, step)) {
        tally->count++;
        tally->skipped++;
    } else if (step->type == VH_STEP_NOTIFY) {
        tally->count++;
        vh_notice_text(transaction, step->text);
    } else if (VH_WITH_WAKING && step->type == VH_STEP_ASK) {
        tally->count++;
        vh_waking_queue(transaction, step->text);
    } else if (step->type == VH_STEP_WRITE) {
        if (VH_WITH_TIMERS && step->duration &&
            !vh_restoring_prepare(transaction, &step->request, step->duration, out)) {
            return false;
        }
        vh_steps_write(transaction, &step->request, tally);
    }
    return true;
}

/* Runs steps that have passed the gate. A lone write answers as its tool would. */
static vh_outcome write_steps(const vh_transaction *transaction, vh_walk walk, vh_out *out)
{
    vh_tally tally = {.result = VH_NOTHING_WRITTEN};
    vh_step step = {.type = VH_STEP_SCENE};
    bool is_valid = true;
    while (is_valid && !vh_walk_is_over(&walk) && vh_steps_may_go_on(transaction, &tally)) {
        is_valid = vh_walk_next(transaction, &walk, &step, out) &&
                   run_step(transaction, &step, &tally, out);
    }
    vh_steps_wait(transaction, &tally);
    if (!is_valid) {
        return VH_OUTCOME_REFUSED;
    }
    bool is_lone_write = tally.count == 1 && !tally.skipped && step.type == VH_STEP_WRITE;
    if (is_lone_write && !tally.result.failed_step) {
        vh_result_emit(out, transaction->home, &step.request, &tally.result);
        return VH_OUTCOME_DONE;
    }
    return vh_steps_conclude(transaction, &tally, out);
}

static vh_outcome run_by_way_of(const vh_transaction *transaction, const char *via, vh_walk walk,
                                vh_out *out)
{
    summary found;
    if (!summarize_steps(transaction, walk, &found, out)) {
        return VH_OUTCOME_REFUSED;
    }
    const vh_transaction with_authors = vh_with_origins(transaction, found.authors);
    if (!draft_steps(&with_authors, walk, true, out)) {
        return VH_OUTCOME_REFUSED;
    }
    transaction->home->draft.item.best_effort = found.best_effort;
    vh_outcome outcome = vh_gate_may_run(&with_authors, out);
    if (outcome != VH_OUTCOME_DONE) {
        return outcome;
    }
    const vh_transaction as_one = vh_as_part_of(&with_authors, via);
    const vh_transaction running = vh_with_best_effort(&as_one, found.best_effort);
    return write_steps(&running, walk, out);
}

vh_outcome vh_steps_run(const vh_transaction *transaction, vh_text text, vh_out *out)
{
    bool best_effort = take_best_effort(&text, false);
    return run_by_way_of(transaction, "plan", vh_walk_start(text, VH_TEXT(""), best_effort), out);
}

vh_outcome vh_steps_run_item(const vh_transaction *transaction, const vh_item *item, vh_out *out)
{
    const vh_transaction with_authors = vh_with_origins(transaction, item->origins);
    const vh_item_id id = vh_item_id_of(item);
    vh_walk walk = vh_walk_start(vh_text_of(item->steps), VH_TEXT(""), item->best_effort);
    return run_by_way_of(&with_authors, id.text, walk, out);
}

/* Audits that a timer or a rule did not run. The entries of its writes tell of one that did. */
static void note_failure(const vh_transaction *transaction, const vh_item *item, vh_outcome outcome)
{
    const vh_item_id id = vh_item_id_of(item);
    const vh_transaction with_authors = vh_with_origins(transaction, item->origins);
    const vh_transaction of_item = vh_as_part_of(&with_authors, id.text);
    vh_call call = {vh_text_of(vh_item_type_name(item->type)), vh_text_of(item->steps)};
    vh_audit_call(&of_item, &call, outcome);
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
