#include "automation/steps.h"

#include "tools/args.h"
#include "tools/results.h"

#if VH_WITH_POLICY

static bool refuse_step(vh_out *out, const char *error, vh_text text, const char *example)
{
    vh_emit(
        out,
        VH_REFUSAL("%s") ",'step':'%.*s'" VH_DETAIL("write it like: %skitchen.light power=on") "}",
        error, VH_TEXT_ARGS(text), example);
    return false;
}

bool vh_step_read(vh_home *home, vh_text text, vh_request *request, vh_condition *condition,
                  vh_out *out)
{
    vh_text rest = text;
    condition->device = VH_NO_DEVICE;
    if (vh_text_take(&rest, "if") && !vh_condition_read(home->layout, &rest, condition)) {
        return refuse_step(out, "invalid condition", text, "if kitchen.illuminance_lux<50 ");
    }
    vh_text path = vh_text_word(&rest);
    uint32_t devices = vh_layout_find(home->layout, path);
    unsigned kind = devices ? home->layout->devices[vh_first(devices)].kind : VH_KIND_SENSORS;
    if (!vh_kinds[kind].tool) {
        return refuse_step(out, "no such device to set", text, "");
    }

    /* As a tool's arguments, so that there is one validation. */
    char buffer[VH_ARGS_SIZE + 32];
    vh_out input = vh_out_buffer(buffer, sizeof buffer);
    vh_text room = vh_text_until(&path, '.');
    vh_emit(&input, "{'room':'%.*s'", VH_TEXT_ARGS(room));
    if (VH_WITH_HOMES) {
        vh_emit(&input, ",'device':'%.*s'", VH_TEXT_ARGS(path));
    }
    if (!rest.len) {
        return refuse_step(out, "invalid step", text, "");
    }
    while (rest.len) {
        vh_text value = vh_text_word(&rest), name = vh_text_until(&value, '=');
        if (!value.len) {
            return refuse_step(out, "invalid step", text, "");
        }
        vh_emit(&input, ",'%.*s':'%.*s'", VH_TEXT_ARGS(name), VH_TEXT_ARGS(value));
    }
    vh_emit_close(&input);
    if (!input.overflow && !vh_args_parse(home, kind, vh_out_text(&input), request, out)) {
        return false;
    }
    return (!input.overflow && request->fields) || refuse_step(out, "invalid step", text, "");
}

static vh_text take_step(vh_text *steps)
{
    vh_text step = vh_text_until(steps, ';');
    *steps = vh_text_trim(*steps);
    return vh_text_trim(step);
}

bool vh_steps_propose(vh_home *home, vh_text text, vh_out *out)
{
    vh_gate_open(home);
    do {
        vh_request request;
        vh_condition condition;
        if (!vh_step_read(home, take_step(&text), &request, &condition, out)) {
            return false;
        }
        vh_gate_add(home, &request, condition.device == VH_NO_DEVICE ? NULL : &condition);
    } while (text.len);
    return true;
}

static vh_result write_step(vh_home *home, const vh_request *request)
{
    char buffer[VH_ARGS_SIZE];
    vh_out input = vh_out_buffer(buffer, sizeof buffer);
    vh_args_emit(&input, home->layout, request);
    vh_call call = {vh_text_of(vh_kinds[request->kind].tool), vh_out_text(&input)};
    return vh_home_write(home, &call, request);
}

/* A step whose condition cannot be read is skipped. A lone step answers as its tool would. */
static vh_outcome run(vh_home *home, vh_text text, vh_out *out)
{
    unsigned count = 0, skipped = 0;
    while (text.len) {
        vh_request request;
        vh_condition condition;
        vh_step_read(home, take_step(&text), &request, &condition, out);
        count++;
        if (condition.device != VH_NO_DEVICE &&
            vh_condition_test(home, &condition, 0) != VH_CONDITION_MET) {
            skipped++;
            continue;
        }
        vh_result result = write_step(home, &request);
        if (result.outcome > VH_OUTCOME_UNCHANGED) {
            vh_result_emit_failure(out, home, &result);
            vh_emit(out, ",'failed_step':%u}", count);
            return result.outcome;
        }
        if (count == 1 && !text.len) {
            vh_result_emit(out, home, &request, &result);
            return VH_OUTCOME_DONE;
        }
    }
    vh_emit(out, VH_OK ",'ran':%u,'skipped':%u,'changed':%s,'devices':[", count - skipped, skipped,
            vh_bool(home->changed));
    vh_layout_emit(out, VH_PATH_ITEM, home->layout, home->changed);
    vh_emit_close_list(out);
    home->last_device = VH_NO_DEVICE;
    return VH_OUTCOME_DONE;
}

static void set_via(vh_home *home, const vh_item *item)
{
    if (item) {
        vh_item_id(item, home->via);
    } else {
        vh_text_copy(VH_TEXT("plan"), home->via, sizeof home->via);
    }
}

static vh_outcome run_as(vh_home *home, vh_text text, vh_out *out, const vh_item *item)
{
    if (!vh_steps_propose(home, text, out)) {
        return VH_OUTCOME_REFUSED;
    }
    vh_outcome outcome = vh_gate_may_run(home, out);
    if (outcome == VH_OUTCOME_DONE) {
        set_via(home, item);
        outcome = run(home, text, out);
        home->via[0] = '\0';
    }
    return outcome;
}

vh_outcome vh_steps_run_item(vh_home *home, const vh_item *item, vh_out *out)
{
    home->voices |= item->voices;
    return run_as(home, vh_text_of(item->steps), out, item);
}

vh_outcome vh_steps_run(vh_home *home, vh_text text, vh_out *out)
{
    return run_as(home, text, out, NULL);
}

void vh_emit_event(vh_out *out, const char *event, const vh_item *item)
{
    vh_emit(out, "{'event':'%s'", event);
    vh_item_emit_id(out, ",'id':'" VH_ID "'", item);
}

void vh_steps_fire(vh_home *home, const vh_item *item, vh_out *out)
{
    bool is_timer = item->type == VH_ITEM_TIMER;
    const char *name = is_timer ? "timer" : "rule";
    uint8_t addressed = home->last_device; /* "it" stays what the user last spoke of */
    vh_home_next(home, is_timer ? VH_FROM_TIMER : VH_FROM_RULE);
    home->asker = item->asker;
    home->causes = is_timer ? 0 : home->recent_causes;
    vh_emit_event(out, name, item);
    vh_emit(out, ",'result':");
    vh_outcome outcome = vh_steps_run_item(home, item, out);
    vh_emit(out, "}\n");
    if (outcome != VH_OUTCOME_DONE) {
        set_via(home, item);
        vh_home_note(home, &(vh_call){vh_text_of(name), vh_text_of(item->steps)}, outcome);
    }
    if (outcome != VH_OUTCOME_HELD) { /* the gate has told of that */
        vh_home_notify(home, item, outcome);
    }
    home->last_device = addressed;
}

#endif
