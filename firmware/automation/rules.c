/*
 * A rule fires when its condition comes to hold, and is armed again once the reading has gone back
 * by its hysteresis. One that would fire twice for a single cause is part of a loop, and is paused.
 */
#include "automation/automation.h"
#include "automation/listing.h"
#include "automation/steps.h"
#include "tools/args.h"

#if VH_WITH_RULES

_Static_assert(VH_SLOTS_EACH <= 32, "a set of rules is a uint32_t");

void vh_rules_draft(vh_home *home, const vh_condition *condition)
{
    const vh_field *field = vh_condition_field(home->layout, condition);
    vh_out head = vh_out_buffer(home->draft.head, VH_HEAD_SIZE);
    vh_condition_emit(&head, home->layout, condition);
    if (condition->relation != '=') { /* one degree, or a twentieth of the threshold */
        home->draft.span = field->tenths ? 10 : (uint32_t)condition->value / 20;
    }
}

vh_outcome vh_command_rule(vh_home *home, vh_text arguments, vh_out *out)
{
    vh_condition condition;
    if (!vh_condition_read(home->layout, &arguments, &condition)) {
        return vh_refuse(out, "invalid condition",
                         "write it like bedroom.temperature_c>28 or kitchen.light.power=on");
    }
    size_t prefix = vh_list_prefix("hysteresis=", arguments);
    int32_t hysteresis = -1;
    if (prefix) {
        const vh_field *field = vh_condition_field(home->layout, &condition);
        vh_text word = vh_text_skip(vh_text_word(&arguments), prefix);
        if (field->choices || !vh_field_read(field, word, &hysteresis) || hysteresis < 0 ||
            hysteresis > field->max) {
            return vh_refuse(out, "invalid hysteresis", "give it in the unit of the reading");
        }
    }
    home->voices = (home->voices & VH_AUTHOR_ORIGINS) | VH_BIT(VH_FROM_RULE);
    if (!vh_steps_propose(home, arguments, out)) {
        return VH_OUTCOME_REFUSED;
    }
    vh_rules_draft(home, &condition);
    if (hysteresis >= 0) {
        home->draft.span = (uint32_t)hysteresis;
    }
    return vh_keep_draft(home, VH_ITEM_RULE, out);
}

static void pause_rule(vh_home *home, vh_item *rule, const char *reason, vh_out *out)
{
    rule->state = VH_RULE_PAUSED;
    home->unsaved = true;
    vh_emit_event(out, "rule paused", rule);
    vh_emit(out, ",'reason':'%s; give it again to resume'}\n", reason);
}

/* Whether a rule is to fire now. */
static bool is_triggered(vh_home *home, vh_item *rule, vh_out *out)
{
    vh_condition condition;
    vh_text head = vh_text_of(rule->head);
    if (rule->state == VH_RULE_PAUSED) {
        return false;
    }
    if (!vh_condition_read(home->layout, &head, &condition)) {
        pause_rule(home, rule, "the home lacks its reading", out);
        return false;
    }
    vh_condition_result result = vh_condition_test(home, &condition, rule->span);
    if (result == VH_CONDITION_CLEAR) {
        rule->state = VH_RULE_ARMED;
    }
    return result == VH_CONDITION_MET && rule->state == VH_RULE_ARMED;
}

static uint32_t bit_of(const vh_home *home, const vh_item *rule)
{
    return VH_BIT((size_t)(rule - home->items.at) % VH_SLOTS_EACH);
}

/* The rules that fire for one cause. */
typedef struct {
    uint32_t fired, fired_for_user; /* sets of rules */
    vh_item *agents;                /* the latest of an agent's rules to fire, or NULL */
} cascade;

/*
 * The rule to fire next, or NULL. Every rule sees every state on the way, or a loop could hide
 * between two looks. Where an agent's rule has a part in a loop, that one is paused, and the user's
 * rules may fire once more.
 */
static vh_item *next_rule(vh_home *home, cascade *c, vh_out *out)
{
    vh_item *next = NULL;
    VH_EACH_ITEM (rule, &home->items, VH_BIT(VH_ITEM_RULE)) {
        if (!is_triggered(home, rule, out)) {
            continue;
        }
        if ((c->fired_for_user & bit_of(home, rule)) && c->agents) {
            pause_rule(home, c->agents, "rules trigger each other", out);
            next = next == c->agents ? NULL : next;
            c->agents = NULL;
            c->fired &= ~c->fired_for_user;
            c->fired_for_user = 0;
        }
        if (c->fired & bit_of(home, rule)) {
            pause_rule(home, rule, "rules trigger each other", out);
            c->agents = c->agents == rule ? NULL : c->agents;
            c->fired &= rule->voices & VH_AGENT_ORIGINS ? ~c->fired_for_user : ~0u;
            c->fired_for_user &= c->fired;
        } else if (!next) {
            next = rule;
        }
    }
    return next;
}

unsigned vh_rules_fire(vh_home *home, vh_out *out)
{
    cascade c = {0};
    unsigned count = 0;
    for (vh_item *rule; (rule = next_rule(home, &c, out)) != NULL; count++) {
        rule->state = VH_RULE_FIRED;
        c.fired |= bit_of(home, rule);
        if (rule->voices & VH_AGENT_ORIGINS) {
            c.agents = rule;
        } else {
            c.fired_for_user |= bit_of(home, rule);
        }
        vh_steps_fire(home, rule, out);
    }
    return count;
}

#endif
