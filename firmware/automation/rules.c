#include "automation/rules.h"

#include "automation/item_commands.h"
#include "automation/listing.h"
#include "automation/steps.h"

#define RULES VH_BIT(VH_ITEM_RULE)
#define LOOP "rules trigger each other"

static const vh_part part;

static int32_t magnitude(int32_t value)
{
    return value < 0 ? -value : value;
}

/* One degree for a temperature; else a twentieth of the threshold, in whole steps. */
static uint32_t usual_hysteresis(const vh_layout *layout, const vh_condition *condition)
{
    const vh_device *device = &layout->devices[condition->device];
    if (condition->relation == '=') {
        return 0;
    }
    if (vh_text_is(vh_text_of(vh_device_measures(device, condition->field)), "temperature")) {
        return VH_ONE;
    }
    int32_t step = device->ranges[condition->field].step;
    return (uint32_t)(magnitude(condition->value) / 20 / step * step);
}

void vh_rules_draft(vh_home *home, const vh_condition *condition)
{
    vh_out head = vh_out_buffer(home->draft.item.head, VH_HEAD_SIZE);
    vh_condition_emit(&head, &home->layout, condition);
    home->draft.item.span = usual_hysteresis(&home->layout, condition);
}

/* Takes "hysteresis=<amount>" off the arguments, if it is there. False if it is invalid. */
static bool take_hysteresis(const vh_layout *layout, const vh_condition *condition,
                            vh_text *arguments, uint32_t *hysteresis)
{
    size_t prefix = vh_list_prefix("hysteresis=", *arguments);
    if (!prefix) {
        *hysteresis = usual_hysteresis(layout, condition);
        return true;
    }
    vh_range range = layout->devices[condition->device].ranges[condition->field];
    int32_t amount;
    if (vh_condition_field(layout, condition)->choices ||
        !vh_number_read(vh_text_skip(vh_text_word(arguments), prefix), &amount)) {
        return false;
    }
    *hysteresis = (uint32_t)amount;
    return amount >= 0 && (amount <= magnitude(range.max) || amount <= magnitude(range.min));
}

/* Takes "for 5m" off the arguments, if it is there. False after writing a whole refusal. */
static bool take_hold(vh_text *arguments, uint32_t *ticks, vh_out *out)
{
    return !vh_text_take(arguments, "for") || vh_read_duration(vh_text_word(arguments), ticks, out);
}

static vh_outcome set_rule(const vh_transaction *transaction, vh_text arguments, vh_out *out)
{
    vh_home *home = transaction->home;
    vh_condition condition;
    uint32_t hysteresis;
    if (!vh_condition_read(&home->layout, &arguments, &condition)) {
        return vh_refuse(out, VH_ERROR_INVALID_CONDITION,
                         "write it like bedroom.temperature_c>28 or kitchen.light.power=on");
    }
    uint32_t hold = 0;
    if (!take_hold(&arguments, &hold, out)) {
        return VH_OUTCOME_REFUSED;
    }
    if (!take_hysteresis(&home->layout, &condition, &arguments, &hysteresis)) {
        return vh_refuse(out, VH_ERROR_INVALID_HYSTERESIS, "give it in the unit of the reading");
    }
    if (!hold && !take_hold(&arguments, &hold, out)) { /* it may also follow the hysteresis */
        return VH_OUTCOME_REFUSED;
    }
    const vh_transaction later = vh_for_later(transaction, VH_FROM_RULE);
    if (!vh_steps_propose(&later, arguments, out)) {
        return VH_OUTCOME_REFUSED;
    }
    vh_rules_draft(home, &condition);
    home->draft.item.span = hysteresis;
    home->draft.item.hold = hold;
    return vh_keep_draft(&later, VH_ITEM_RULE, out);
}

/* The rules that fire for one cause. */
typedef struct {
    vh_home *home;
    vh_out *out;
    vh_rules *rules;
    vh_item *agents_rule; /* the latest of an agent's rules to fire, or NULL */
} cascade;

static size_t slot_of(const cascade *run, const vh_item *rule)
{
    return (size_t)(rule - run->home->items.at);
}

static void pause_rule(const cascade *run, vh_item *rule, const char *reason)
{
    rule->state = VH_RULE_PAUSED;
    rule->due = 0;
    run->home->unsaved = true;
    vh_item_open_event(run->out, "rule paused", rule);
    vh_emit(run->out, ",'reason':'%s; give it again to resume'}\n", reason);
}

/* Pauses an agent's rule for its part in a loop, and lets the user's rules fire once more. */
static void pause_agents_rule(cascade *run, vh_item *paused)
{
    pause_rule(run, paused, LOOP);
    if (run->agents_rule == paused) {
        run->agents_rule = NULL;
    }
    VH_EACH_ITEM (rule, &run->home->items, RULES) {
        if (!vh_item_is_an_agents(rule)) {
            run->rules->has_fired[slot_of(run, rule)] = false;
        }
    }
}

/* Pauses a rule that is about to fire a second time, or the agent's rule that has led it there. */
static void break_loop(cascade *run, vh_item *rule)
{
    if (vh_item_is_an_agents(rule)) {
        pause_agents_rule(run, rule);
    } else if (run->agents_rule) {
        pause_agents_rule(run, run->agents_rule);
    } else {
        pause_rule(run, rule, LOOP);
    }
}

/* Counts the time for which a condition has been met. Returns whether that is long enough. */
static bool has_held(const cascade *run, vh_item *rule)
{
    if (rule->hold && !rule->due) {
        rule->due = run->home->clock + rule->hold;
        run->rules->causes[slot_of(run, rule)] = run->home->recent_causes;
    }
    return rule->due <= run->home->clock;
}

/* Arms a rule whose reading has gone back. Returns whether it is to fire now. */
static bool is_triggered(const cascade *run, vh_item *rule)
{
    const vh_condition *condition = &run->rules->conditions[slot_of(run, rule)];
    if (rule->state == VH_RULE_PAUSED) {
        return false;
    }
    if (condition->device == VH_NONE) {
        pause_rule(run, rule, "the home lacks its reading");
        return false;
    }
    vh_condition_result result = vh_condition_test(run->home, condition, rule->span);
    if (result == VH_CONDITION_CLEAR && rule->state == VH_RULE_FIRED) {
        rule->state = VH_RULE_ARMED;
        run->home->unsaved = true;
    }
    if (result != VH_CONDITION_MET || rule->state != VH_RULE_ARMED) {
        rule->due = 0;
        return false;
    }
    return has_held(run, rule);
}

/* The rule to fire next, or NULL. Every rule sees every state, or a loop could go unseen. */
static vh_item *next_rule(cascade *run)
{
    vh_item *next = NULL;
    VH_EACH_ITEM (rule, &run->home->items, RULES) {
        if (!is_triggered(run, rule)) {
            continue;
        }
        if (run->rules->has_fired[slot_of(run, rule)]) {
            break_loop(run, rule);
        }
        /* A rule that break_loop() pauses has fired, so it cannot be `next` already. */
        if (!next && rule->state != VH_RULE_PAUSED) {
            next = rule;
        }
    }
    return next;
}

static void fire_rule(cascade *run, vh_item *rule)
{
    vh_authority authority = vh_authority_of(VH_FROM_RULE);
    authority.causes = run->home->recent_causes;
    if (rule->hold) {
        authority.causes |= run->rules->causes[slot_of(run, rule)];
    }
    rule->state = VH_RULE_FIRED;
    rule->due = 0;
    run->home->unsaved = true;
    run->rules->has_fired[slot_of(run, rule)] = true;
    if (vh_item_is_an_agents(rule)) {
        run->agents_rule = rule;
    }
    vh_steps_fire(run->home, rule, authority, run->out);
}

/* Reads each condition anew if the items or the layout have changed. Returns whether they had. */
static bool renew_conditions(vh_rules *rules, vh_home *home)
{
    if (rules->items_revision == home->items.revision &&
        rules->layout_revision == home->layout.revision) {
        return false;
    }
    rules->items_revision = home->items.revision;
    rules->layout_revision = home->layout.revision;
    VH_EACH_ITEM (rule, &home->items, RULES) {
        vh_condition *condition = &rules->conditions[rule - home->items.at];
        vh_text head = vh_text_of(rule->head);
        if (!vh_condition_read(&home->layout, &head, condition)) {
            condition->device = VH_NONE;
        }
    }
    return true;
}

static bool is_any_due(vh_home *home)
{
    VH_EACH_ITEM (rule, &home->items, RULES) {
        if (rule->due && rule->due <= home->clock) {
            return true;
        }
    }
    return false;
}

/* Fires rules until none is left to fire. */
static unsigned fire_rules(vh_home *home, vh_out *out)
{
    vh_rules *rules = vh_home_part_context(home, &part);
    if (!renew_conditions(rules, home) && rules->reports == home->reports && !is_any_due(home)) {
        return 0;
    }
    cascade run = {home, out, rules, NULL};
    VH_EACH_ITEM (rule, &home->items, RULES) {
        rules->has_fired[slot_of(&run, rule)] = false;
    }
    unsigned count = 0;
    for (vh_item *rule = next_rule(&run); rule; rule = next_rule(&run)) {
        fire_rule(&run, rule);
        count++;
    }
    rules->reports = home->reports;
    return count;
}

static const vh_command commands[] = {
    {.name = "rule",
     .arguments = "<condition> [for 5m] <steps>",
     .purpose = "Run steps when, say, bedroom.temperature_c>28",
     .run = set_rule,
     .for_agents = true,
     .usage = "rule ROOM.humidity>70 [for 5m] STEPS"},
    {0},
};

static const vh_part part = {.name = "rules", .commands = commands, .fire = fire_rules};

void vh_rules_add(vh_rules *rules, vh_home *home)
{
    rules->reports = home->reports;
    rules->items_revision = home->items.revision;
    rules->layout_revision = home->layout.revision;
    vh_home_add_part(home, &part, rules);
}
