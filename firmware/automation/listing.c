#include "automation/listing.h"

#include "automation/steps.h"
#include "tools/args.h"

/* In bytes. A page ends with the item that reaches its size, or before one that would not fit. */
#define CONSOLE_PAGE 65536
#define AGENT_PAGE 4096
#define AGENT_STEPS 512  /* of one item's steps, which leaves room in any result for one item */
#define BESIDE_STEPS 448 /* the most that the other members of an item take */

/* The member that holds an item's head. */
static const char *const head_names[VH_ITEM_TYPES] = {
    [VH_ITEM_SCENE] = "name",      [VH_ITEM_RULE] = "when",      [VH_ITEM_PREFERENCE] = "about",
    [VH_ITEM_SUGGESTION] = "when", [VH_ITEM_PENDING] = "reason", [VH_ITEM_TIMER] = "at",
};

static unsigned to_seconds(uint32_t ticks)
{
    return (unsigned)(ticks + VH_TICKS_PER_SECOND - 1) / VH_TICKS_PER_SECOND;
}

static unsigned seconds_until(const vh_home *home, uint32_t time)
{
    return time > home->clock ? to_seconds(time - home->clock) : 0;
}

/* False unless it is a rule or a suggestion, and the home has its reading. */
static bool read_condition(const vh_home *home, const vh_item *item, vh_condition *condition)
{
    vh_text head = vh_text_of(item->head);
    return (item->type == VH_ITEM_RULE || item->type == VH_ITEM_SUGGESTION) &&
           vh_condition_read(&home->layout, &head, condition);
}

/* An agent is shown only the first steps of a long item, and how many more there are. */
static void emit_steps(vh_out *out, const vh_item *item, bool whole)
{
    vh_text rest = vh_text_of(item->steps), shown = {item->steps, 0};
    unsigned hidden = 0;
    while (rest.len) {
        vh_text step = vh_steps_take(&rest);
        size_t end = (size_t)(step.at - item->steps) + step.len;
        if (whole || end <= AGENT_STEPS) {
            shown.len = end;
        } else {
            hidden++;
        }
    }
    vh_emit(out, ",'steps':'%.*s'", VH_TEXT_ARGS(shown));
    if (hidden) {
        vh_emit(out, ",'more_steps':%u", hidden);
    }
}

static void emit_turn(vh_out *out, const vh_home *home, const vh_item *timer)
{
    vh_calendar_emit_member(out, &home->calendar, "next_time", vh_home_next_due(home, timer));
    if (!timer->due) {
        vh_emit(out, ",'waiting':'%s'",
                home->calendar.now ? "the home file's `location` gives it no sunrise or sunset"
                                   : "the clock is not set; set it with `clock_set`");
    }
    if (timer->restores) {
        vh_emit(out, ",'restores':true");
    }
}

static void emit_times(vh_out *out, const vh_home *home, const vh_item *item)
{
    if (item->due) {
        vh_emit(out, ",'in_s':%u", seconds_until(home, item->due));
    }
    if (item->type == VH_ITEM_TIMER) {
        emit_turn(out, home, item);
    }
    if (item->hold) {
        vh_emit(out, ",'hold_s':%u", to_seconds(item->hold));
    }
    if (item->type == VH_ITEM_TIMER && item->span) {
        vh_emit(out, ",'every_s':%u", to_seconds(item->span));
    }
    if (item->expires) {
        vh_emit(out, ",'expires_s':%u", seconds_until(home, item->expires));
    }
}

void vh_item_emit(vh_out *out, const vh_transaction *transaction, const vh_item *item)
{
    const vh_home *home = transaction->home;
    const vh_item_id id = vh_item_id_of(item);
    vh_emit(out, ",'id':'%s','type':'%s','by':'%s'", id.text, vh_item_type_name(item->type),
            item->home_line ? "home" : vh_origin_name(item->author));
    vh_bits agents = vh_origins_agents(item->origins) & ~VH_BIT(item->author);
    if (agents) { /* such as the client whose timer now asks for approval */
        vh_emit(out, ",'agent':'%s'", vh_origin_name(vh_origins_first(agents)));
    }
    if (item->head[0]) {
        vh_emit(out, ",'%s':'%s'", head_names[item->type], item->head);
    }
    emit_steps(out, item, vh_origin_is_user(transaction->authority.origin));
    if (item->best_effort) {
        vh_emit(out, ",'best_effort':true");
    }
    emit_times(out, home, item);
    vh_condition condition;
    if (item->type == VH_ITEM_RULE && item->span && read_condition(home, item, &condition)) {
        const vh_field *field = vh_condition_field(&home->layout, &condition);
        vh_emit(out, ",'hysteresis':");
        vh_field_emit(out, field, (int32_t)item->span, true);
    }
    if (item->state == VH_RULE_PAUSED) {
        vh_emit(out, ",'paused':true");
    }
}

void vh_item_open_event(vh_out *out, const char *event, const vh_item *item)
{
    const vh_item_id id = vh_item_id_of(item);
    vh_emit(out, "{'event':'%s','id':'%s'", event, id.text);
}

static void emit_step(vh_out *out, const vh_layout *layout, const vh_step *step)
{
    switch (step->type) {
    case VH_STEP_WRITE:
        vh_emit(out, ",{'room':'%.*s','device':'%.*s','kind':'%s','set':{",
                VH_TEXT_ARGS(step->place), VH_TEXT_ARGS(step->name), step->request.kind->label.id);
        vh_args_emit_fields(out, &step->request, step->request.fields, true);
        vh_emit_close(out);
        if (step->duration) {
            vh_emit(out, ",'for_s':%u", to_seconds(step->duration));
        }
        break;
    case VH_STEP_SCENE:
        vh_emit(out, ",{'scene':'%s'", step->scene->head);
        break;
    case VH_STEP_ASK:
        vh_emit(out, ",{'ask':'%.*s'", VH_TEXT_ARGS(step->text));
        break;
    case VH_STEP_NOTIFY:
        vh_emit(out, ",{'notify':'%.*s'", VH_TEXT_ARGS(step->text));
        break;
    }
    if (step->condition.device != VH_NONE) {
        vh_emit(out, ",'if':");
        vh_condition_emit_json(out, layout, &step->condition);
    }
    vh_emit_close(out);
}

/* Writes the steps as items of an open JSON array. False at one that the home cannot run. */
static bool emit_step_list(vh_out *out, const vh_transaction *transaction, const vh_item *item)
{
    vh_text rest = vh_text_of(item->steps);
    while (rest.len) {
        vh_step step;
        if (!vh_step_read(transaction, vh_steps_take(&rest), &step, &vh_nowhere)) {
            return false;
        }
        emit_step(out, &transaction->home->layout, &step);
    }
    return true;
}

/* Adds the steps and the condition once more, as data, so that a host need not parse them. */
static void emit_as_data(vh_out *out, const vh_transaction *transaction, const vh_item *item)
{
    if (emit_step_list(&vh_nowhere, transaction, item)) {
        vh_emit(out, ",'step_list':[");
        emit_step_list(out, transaction, item);
        vh_out_char(out, ']');
    }
    vh_condition condition;
    if (read_condition(transaction->home, item, &condition)) {
        vh_emit(out, ",'condition':");
        vh_condition_emit_json(out, &transaction->home->layout, &condition);
    }
}

/* Whether a page that began at `start` of the output has no room for the item. */
static bool is_page_full(const vh_out *out, size_t start, size_t page, const vh_item *item)
{
    size_t steps = vh_text_of(item->steps).len;
    size_t needed = BESIDE_STEPS + (steps < AGENT_STEPS ? steps : AGENT_STEPS);
    return out->len - start >= page || out->size - out->len < needed;
}

vh_outcome vh_list_items(const vh_transaction *transaction, const char *name, vh_bits types,
                         vh_text arguments, vh_out *out)
{
    uint32_t from = 0, position = 0;
    if (vh_text_take(&arguments, "from") && !vh_text_number(arguments, &from)) {
        return vh_refuse_usage(out, "after from, give the number that the last page had as next");
    }
    bool for_console = transaction->authority.origin == VH_FROM_CONSOLE;
    size_t start = out->len, page = for_console ? CONSOLE_PAGE : AGENT_PAGE;
    vh_emit(out, VH_OK ",'%s':[", name);
    VH_EACH_ITEM (item, &transaction->home->items, types) {
        if (position > from && is_page_full(out, start, page, item)) {
            vh_emit(out, "],'next':%u}", (unsigned)position);
            return VH_OUTCOME_READ;
        }
        if (position >= from) {
            vh_emit(out, ",{");
            vh_item_emit(out, transaction, item);
            if (for_console) {
                emit_as_data(out, transaction, item);
            }
            vh_emit_close(out);
        }
        position++;
    }
    vh_emit_close_list(out);
    return VH_OUTCOME_READ;
}
