#include "intent/deferral.h"

#include "intent/roles.h"
#include "intent/times.h"
#include "intent/triggers.h"

bool vh_cut_deferral(parser *p, vh_token *from, const vh_token *to)
{
    const vh_token *start = p->sentence->slots, *end = p->sentence->end;
    while (vh_is_cue(to, VH_CUE_THEN)) {
        to++;
    }
    if (vh_tokens_find(start, from, VH_ACTION_WORDS) &&
        (from[-1].meaning == VH_W_AND || vh_tokens_find(to, end, VH_ACTION_WORDS))) {
        return false;
    }
    p->deferral_leads = !vh_tokens_find(start, from, VH_ACTION_WORDS | VH_TARGET_WORDS);
    while (to <= end) {
        p->sentence->end = from;
        *from++ = *to++;
    }
    return true;
}

/* "I like the bedroom at 24" is read as "set the bedroom at 24 degrees". */
static bool take_liking(parser *p, vh_token *token)
{
    token->meaning = VH_W_VERB;
    token->value = 0;
    while (vh_token_is(token, VH_IS(VERB) | VH_IS(ROOM))) {
        token++;
    }
    if (token->meaning == VH_W_NUMBER && !token->unit) {
        token->unit = VH_UNIT_DEGREES;
    }
    while (!vh_token_is(token, VH_IS(NUMBER) | VH_IS(BREAK))) {
        token++;
    }
    p->deferral.keep = VH_KEEP_PREFERENCE;
    return token->meaning == VH_W_NUMBER;
}

bool vh_take_deferral(parser *p)
{
    vh_token *token = vh_first_token(p->sentence);
    if (vh_is_cue(token, VH_CUE_LIKE)) {
        return take_liking(p, token);
    }
    for (; token < p->sentence->end; token++) {
        if (token->meaning == VH_W_TIME && token->value) {
            return vh_take_time(p, token);
        }
    }
    return vh_take_trigger(p);
}

const vh_command *vh_deferral_command(const vh_home *home, const vh_deferral *deferral)
{
    static const char *const names[] = {
        [VH_KEEP_TIMER] = "timer",
        [VH_KEEP_REPEATING] = "timer",
        [VH_KEEP_RULE] = "rule",
        [VH_KEEP_PREFERENCE] = "remember",
    };
    return vh_home_command(home, vh_text_of(names[deferral->keep]));
}

/* An amount is kept only for a field with a delta argument. Any other would be settled now. */
static bool can_be_kept(const vh_step *step)
{
    VH_EACH_FIELD (field, step->fields) {
        if (step->settings[field].type == VH_MOVE_BY && !step->kind->fields[field].delta) {
            return false;
        }
    }
    return step->fields != 0; /* a question has none */
}

bool vh_check_deferral(parser *p)
{
    vh_plan *plan = p->plan;
    vh_set devices = {0};
    if (!p->deferral_leads && p->clauses->end != p->clauses->at + 1) {
        return false; /* after two requests, a time may be meant for the second alone */
    }
    for (const vh_clause *clause = p->clauses->at; clause < p->clauses->end; clause++) {
        if (!vh_may_command(clause)) {
            return false;
        }
    }
    for (vh_step *step = plan->steps; step < plan->end; step++) {
        unsigned power = step->kind ? vh_power_field(step->kind) : VH_NONE;
        if (p->deferral.keep == VH_KEEP_PREFERENCE && power != VH_NONE) {
            step->fields &= ~VH_BIT(power);
        }
        if (!can_be_kept(step)) {
            return false;
        }
        devices = vh_set_union(devices, step->devices);
    }
    return p->deferral.keep != VH_KEEP_RULE || vh_place_trigger(p, devices);
}
