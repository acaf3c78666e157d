#include "automation/item_commands.h"

#include "automation/listing.h"
#include "home/notices.h"
#include "tools/gate.h"

#define DAY 86400u
#define LONGEST (366 * DAY)
#define KEPT_TYPES (VH_EVERY_TYPE & ~VH_BIT(VH_ITEM_PENDING))

static vh_outcome answer_item(const vh_transaction *transaction, const vh_item *item, vh_out *out)
{
    vh_emit(out, VH_OK);
    vh_item_emit(out, transaction, item);
    if (transaction->home->draft.judgement.ruling == VH_CONFIRM) {
        vh_emit(
            out,
            ",'needs_approval':true" VH_DETAIL(
                "Each time that this runs, it will be held for approval, and lapse after %u minutes."),
            (unsigned)VH_APPROVAL_SECONDS / 60);
    }
    vh_store_close_reply(transaction->home, out);
    return VH_OUTCOME_DONE;
}

vh_outcome vh_keep_draft(const vh_transaction *transaction, vh_item_type type, vh_out *out)
{
    vh_outcome outcome = vh_gate_may_keep(transaction, out);
    if (outcome != VH_OUTCOME_DONE) {
        return outcome;
    }
    const vh_item *item = vh_gate_keep(transaction, type, out);
    return item ? answer_item(transaction, item, out) : VH_OUTCOME_REFUSED;
}

vh_item *vh_require_item(vh_home *home, vh_bits types, vh_text name, vh_out *out)
{
    vh_item *item = vh_items_find(&home->items, types, name);
    if (!item) {
        vh_refuse(out, VH_ERROR_NO_SUCH_ID, "gone, or of another type; see `automations`");
    }
    return item;
}

vh_outcome vh_remove_item(const vh_transaction *transaction, vh_bits types, vh_text name,
                          vh_out *out)
{
    vh_home *home = transaction->home;
    vh_item *item = vh_require_item(home, types, name, out);
    if (!item || !vh_gate_owns(transaction, item, out)) {
        return VH_OUTCOME_REFUSED;
    }
    vh_emit(out, VH_OK ",'removed':true");
    vh_item_emit(out, transaction, item);
    if (item->type == VH_ITEM_PENDING) {
        vh_home_notify(home, item, VH_OUTCOME_REFUSED);
        vh_notice_settled(home, item, "rejected");
    } else {
        home->unsaved = true;
    }
    item->number = 0;
    vh_store_close_reply(home, out);
    return VH_OUTCOME_DONE;
}

/* Takes the unit off the end of a duration, if it has one. Returns the seconds in that unit. */
static uint32_t take_unit(vh_text *duration)
{
    static const uint32_t seconds[] = {1, 60, 3600, DAY};
    if (!duration->len) {
        return 1;
    }
    int unit = vh_list_find("s|m|h|d", vh_text_skip(*duration, duration->len - 1));
    if (unit < 0) {
        return 1;
    }
    duration->len--;
    return seconds[unit];
}

bool vh_read_duration(vh_text text, uint32_t *ticks, vh_out *out)
{
    uint32_t count, unit = take_unit(&text);
    if (!vh_text_number(text, &count) || count == 0 || count > LONGEST / unit) {
        vh_refuse(out, VH_ERROR_INVALID_TIME, "write it like 90, 10m, 2h, 7d; at most 366d");
        return false;
    }
    *ticks = count * unit * VH_TICKS_PER_SECOND;
    return true;
}

static vh_outcome cancel(const vh_transaction *transaction, vh_text arguments, vh_out *out)
{
    return vh_remove_item(transaction, KEPT_TYPES, arguments, out);
}

static vh_outcome expire(const vh_transaction *transaction, vh_text arguments, vh_out *out)
{
    vh_home *home = transaction->home;
    uint32_t ticks;
    vh_item *item = vh_require_item(home, KEPT_TYPES, vh_text_word(&arguments), out);
    if (!item || !vh_gate_owns(transaction, item, out) ||
        !vh_read_duration(arguments, &ticks, out)) {
        return VH_OUTCOME_REFUSED;
    }

    /* It counts towards the rate limit, since each save wears the flash. */
    vh_gate_open(transaction);
    if (vh_gate_may_keep(transaction, out) != VH_OUTCOME_DONE) {
        return VH_OUTCOME_DENIED;
    }
    item->expires = home->clock + ticks;
    home->unsaved = true;
    return answer_item(transaction, item, out);
}

static vh_outcome list_all(const vh_transaction *transaction, vh_text arguments, vh_out *out)
{
    return vh_list_items(transaction, "automations", VH_EVERY_TYPE, arguments, out);
}

static vh_outcome list_scenes(const vh_transaction *transaction, vh_text arguments, vh_out *out)
{
    return vh_list_items(transaction, "scenes", VH_BIT(VH_ITEM_SCENE), arguments, out);
}

static vh_outcome list_timers(const vh_transaction *transaction, vh_text arguments, vh_out *out)
{
    return vh_list_items(transaction, "timers", VH_BIT(VH_ITEM_TIMER), arguments, out);
}

static vh_outcome list_rules(const vh_transaction *transaction, vh_text arguments, vh_out *out)
{
    return vh_list_items(transaction, "rules", VH_BIT(VH_ITEM_RULE), arguments, out);
}

static vh_outcome list_memory(const vh_transaction *transaction, vh_text arguments, vh_out *out)
{
    vh_bits types = VH_BIT(VH_ITEM_PREFERENCE) | VH_BIT(VH_ITEM_SUGGESTION);
    return vh_list_items(transaction, "memory", types, arguments, out);
}

static vh_outcome list_suggestions(const vh_transaction *transaction, vh_text arguments,
                                   vh_out *out)
{
    return vh_list_items(transaction, "suggestions", VH_BIT(VH_ITEM_SUGGESTION), arguments, out);
}

static vh_outcome list_pending(const vh_transaction *transaction, vh_text arguments, vh_out *out)
{
    return vh_list_items(transaction, "pending", VH_BIT(VH_ITEM_PENDING), arguments, out);
}

static const vh_command commands[] = {
    {.name = "automations",
     .arguments = "[from n]",
     .purpose = "List all; or scenes, timers, rules, memory, pending",
     .run = list_all,
     .for_agents = true,
     .usage = "automations"},
    {.name = "cancel",
     .arguments = "<id>",
     .purpose = "Remove one; or `forget`",
     .run = cancel,
     .for_agents = true,
     .usage = "cancel ID"},
    {.name = "forget", .run = cancel, .for_agents = true},
    {.name = "expire",
     .arguments = "<id> <7d>",
     .purpose = "Remove one later",
     .run = expire,
     .for_agents = true},
    {.name = "scenes", .run = list_scenes},
    {.name = "timers", .run = list_timers},
    {.name = "rules", .run = list_rules},
    {.name = "memory", .run = list_memory},
    {.name = "suggestions", .run = list_suggestions},
    {.name = "pending", .run = list_pending},
    {0},
};

const vh_part vh_automations_part = {.name = "automations", .commands = commands};
