#include "intent/meta_command.h"

#include "intent/history_questions.h"
#include "intent/meta_templates.h"
#include "intent/roles.h"
#include "intent/time_replies.h"
#include "tools/gate.h"

#define BEST_EFFORT " best_effort " /* so that one dead device does not stop a whole room */
#define MOST_TOLD 8                 /* items in one reply */

/* One meta command being run. */
typedef struct {
    const vh_meta_command *meta;
    const vh_transaction *transaction;
    const vh_meta_templates *words;
    vh_out *out;
    vh_out message; /* for the user, escaped for a JSON string */
} runner;

/* Ends the line of a command's answer, and audits it. Returns whether it succeeded. */
static bool conclude(runner *r, const char *name, vh_text arguments, vh_outcome outcome)
{
    vh_emit_newline(r->out);
    if (outcome != VH_OUTCOME_READ) {
        vh_audit_call(r->transaction, &(vh_call){vh_text_of(name), arguments}, outcome);
    }
    if (outcome == VH_OUTCOME_DONE || outcome == VH_OUTCOME_READ) {
        return true;
    }
    bool is_void_undo = r->meta->type == VH_META_UNDO && outcome == VH_OUTCOME_REFUSED;
    vh_out_rewind(&r->message, 0);
    vh_emit(&r->message, "%s",
            outcome == VH_OUTCOME_HELD      ? r->words->held
            : outcome == VH_OUTCOME_DRY_RUN ? r->words->dry_run
            : is_void_undo                  ? r->words->nothing_to_undo
                                            : r->words->failed);
    return false;
}

static bool give_command(runner *r, const char *name, vh_text arguments)
{
    const vh_command *command = vh_home_command(r->transaction->home, vh_text_of(name));
    return conclude(r, name, arguments,
                    command ? command->run(r->transaction, arguments, r->out)
                            : vh_refuse(r->out, VH_ERROR_UNKNOWN_COMMAND,
                                        "this firmware was built without that part"));
}

/* The request that would bring a device back to a state. Of one that is off, only that counts. */
static vh_request request_for(const vh_layout *layout, unsigned index, const vh_state *state)
{
    const vh_device *device = &layout->devices[index];
    vh_request request = {
        .kind = device->kind, .devices = vh_set_of(index), .room = device->room, .floor = VH_NONE};
    unsigned power = vh_power_field(device->kind);
    bool is_off = power != VH_NONE && state->value[power] == VH_OFF;
    vh_bits fields = is_off ? VH_BIT(power) : vh_kind_writable(device->kind);
    VH_EACH_FIELD (i, fields & device->fields) {
        const vh_field *field = &device->kind->fields[i];
        int32_t value = state->value[i];
        if (value != VH_UNKNOWN && field->role != VH_ROLE_TRACK &&
            !(field->choices && vh_bits_has(field->reported_choices, (unsigned)value))) {
            request.fields |= VH_BIT(i);
            request.value[i] = value;
        }
    }
    return request;
}

static bool save_scene(runner *r)
{
    const vh_home *home = r->transaction->home;
    const char *name = r->meta->name;
    vh_gate_open(r->transaction);
    VH_EACH (device, &r->meta->devices) {
        const vh_state *state = vh_home_state(home, device);
        if (state && !vh_device_is_guarded(&home->layout.devices[device])) {
            vh_request request = request_for(&home->layout, device, state);
            if (request.fields) {
                vh_gate_add(r->transaction, &request, NULL);
            }
        }
    }
    if (!home->draft.step_count || home->draft.steps.overflow) {
        vh_outcome outcome =
            home->draft.step_count
                ? vh_refuse(r->out, VH_ERROR_TOO_LONG, "too many devices; name one room")
                : vh_refuse_usage(r->out, "name a room with a device that is not guarded");
        return conclude(r, "scene", vh_text_of(name), outcome);
    }
    VH_LARGE_LOCAL char buffer[VH_HEAD_SIZE + sizeof BEST_EFFORT + VH_STEPS_SIZE];
    vh_out arguments = vh_out_buffer(buffer, sizeof buffer);
    vh_out_raw(&arguments, vh_text_of(name));
    vh_emit(&arguments, BEST_EFFORT);
    vh_out_raw(&arguments, vh_out_text(&home->draft.steps));
    vh_write_phrase(&r->message, r->words->saved, name, 0);
    return give_command(r, "scene", vh_out_text(&arguments));
}

/* The devices that an item changes or watches. */
static vh_set devices_of(const vh_layout *layout, const vh_item *item)
{
    vh_set devices = {0};
    vh_condition condition;
    vh_text head = vh_text_of(item->head);
    if (vh_condition_read(layout, &head, &condition)) {
        vh_set_add(&devices, condition.device);
    }
    for (vh_text rest = vh_text_of(item->steps); rest.len;) {
        vh_text step = vh_text_trim(vh_text_until(&rest, ';'));
        if (vh_text_take(&step, "if")) {
            vh_text_word(&step);
        }
        devices = vh_set_union(devices, vh_layout_find(layout, vh_text_word(&step)));
    }
    return devices;
}

static bool is_meant(const runner *r, const vh_item *item)
{
    const vh_meta_command *meta = r->meta;
    const vh_item_id id = vh_item_id_of(item);
    if (item->restores && meta->type == VH_META_CANCEL && !*meta->name) {
        return false; /* "cancel all timers" must not leave a pump running */
    }
    vh_set devices = devices_of(&r->transaction->home->layout, item);
    return (!*meta->name || vh_text_is(vh_text_of(meta->name), id.text)) &&
           (!meta->is_narrowed || vh_sets_overlap(&devices, &meta->devices));
}

/* "t1 (in 10 min): kitchen.light power=off." Only the first step is told. */
static void tell_item(runner *r, const vh_item *item)
{
    const vh_item_id id = vh_item_id_of(item);
    vh_emit(&r->message, "%s (", id.text);
    vh_tell_start(&r->message, r->transaction->home, item, r->meta->language);
    vh_text rest = vh_text_of(item->steps), step = vh_text_until(&rest, ';');
    vh_emit(&r->message, "): %.*s%s", VH_TEXT_ARGS(step), rest.len ? "…" : ".");
}

/* Tells of the items that the meta command means, and returns how many there are. */
static unsigned tell_items(runner *r)
{
    unsigned count = 0;
    VH_EACH_ITEM (item, &r->transaction->home->items, r->meta->item_types) {
        if (is_meant(r, item) && count++ < MOST_TOLD) {
            vh_emit(&r->message, "%s", count > 1 ? " " : "");
            tell_item(r, item);
        }
    }
    if (count > MOST_TOLD) {
        vh_emit(&r->message, " …");
    } else if (count == 0) {
        vh_out_rewind(&r->message, 0);
        vh_emit(&r->message, "%s", r->words->none);
    }
    return count;
}

static bool refuse_with_message(runner *r, vh_error error)
{
    vh_refusal_open(r->out, error);
    vh_emit(r->out, ",'detail':'");
    vh_out_raw(r->out, vh_out_text(&r->message));
    vh_emit(r->out, "'}\n");
    return false;
}

/* Cancels all of the items that are meant, or none. */
static bool cancel_items(runner *r)
{
    vh_items *items = &r->transaction->home->items;
    vh_emit(&r->message, "%s", r->words->cancelled);
    unsigned count = tell_items(r);
    if (count == 0) {
        return refuse_with_message(r, VH_ERROR_NO_SUCH_ID);
    }
    if (count > 1 && !r->meta->takes_all) {
        vh_out_rewind(&r->message, 0);
        vh_emit(&r->message, "%s", r->words->which);
        tell_items(r);
        return refuse_with_message(r, VH_ERROR_CLARIFICATION_NEEDED);
    }
    VH_EACH_ITEM (item, items, r->meta->item_types) {
        const vh_item_id id = vh_item_id_of(item);
        if (is_meant(r, item) && !vh_gate_owns(r->transaction, item, r->out)) {
            return conclude(r, "cancel", vh_text_of(id.text), VH_OUTCOME_REFUSED);
        }
    }
    VH_EACH_ITEM (item, items, r->meta->item_types) {
        const vh_item_id id = vh_item_id_of(item);
        if (is_meant(r, item) && !give_command(r, "cancel", vh_text_of(id.text))) {
            return false;
        }
    }
    return true;
}

static bool run(runner *r)
{
    switch (r->meta->type) {
    case VH_META_RUN:
        vh_write_phrase(&r->message, r->words->ran, r->meta->name, 0);
        return give_command(r, "scene", vh_text_of(r->meta->name));
    case VH_META_SAVE:
        return save_scene(r);
    case VH_META_CANCEL:
        return cancel_items(r);
    case VH_META_UNDO:
        vh_emit(&r->message, "%s", r->words->undone);
        return give_command(r, "undo", VH_TEXT(""));
    case VH_META_WHEN:
    case VH_META_WHY:
        vh_history_question_answer(&r->message, r->transaction->home, r->meta);
        return true;
    default:
        tell_items(r);
        return true;
    }
}

bool vh_meta_run(const vh_meta_command *meta, const vh_transaction *transaction, vh_out *out,
                 vh_out *reply)
{
    VH_LARGE_LOCAL char buffer[VH_BY_PROFILE(1, 512, 2048)];
    runner r = {meta, transaction, vh_meta_templates_in(meta->language), out,
                vh_out_buffer(buffer, sizeof buffer)};
    bool ok = run(&r);
    if (ok) {
        vh_emit(out, "{'stage':'result_feedback','message':'");
        vh_out_raw(out, vh_out_text(&r.message));
        vh_emit(out, "'}\n");
    }
    if (reply) {
        vh_out_raw(reply, vh_out_text(&r.message));
    }
    return ok;
}
