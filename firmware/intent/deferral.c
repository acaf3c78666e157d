#include "intent/deferral.h"

#include "intent/frames.h"
#include "intent/roles.h"
#include "intent/times.h"
#include "intent/triggers.h"

static void remove_tokens(vh_sentence *sentence, vh_token *from, const vh_token *to)
{
    for (const vh_token *end = sentence->end; to <= end;) {
        sentence->end = from;
        *from++ = *to++;
    }
}

/* Blanks the words of some tokens, so that the text is left with what a scene may be called. */
static void blank_words(vh_sentence *sentence, const vh_token *from, const vh_token *last)
{
    vh_text before = {sentence->text, (size_t)(from->text.at - sentence->text)};
    vh_text marks = vh_text_trim(before);
    while (from->mark && vh_take_closing(&marks, "in|for|a|an")) {
        before.len = (size_t)(marks.at + marks.len - sentence->text);
    }
    for (char *at = sentence->text + before.len; at < last->text.at + last->text.len; at++) {
        *at = ' ';
    }
}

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
    if (vh_tokens_find(start, from, VH_ACTION_WORDS | VH_TARGET_WORDS)) {
        p->deferral_trails = true;
    }
    blank_words(p->sentence, from, to - 1);
    remove_tokens(p->sentence, from, to);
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

void vh_set_last_step(vh_plan *plan, const char *verb, vh_text argument)
{
    vh_out step = vh_out_buffer(plan->last_step, sizeof plan->last_step);
    vh_emit(&step, "%s ", verb);
    vh_text_copy(argument, step.buffer + step.len, step.size - step.len);
}

static vh_token *find_cue(vh_sentence *sentence, int cue)
{
    for (vh_token *token = vh_first_token(sentence); token < sentence->end; token++) {
        if (vh_is_cue(token, cue)) {
            return token;
        }
    }
    return NULL;
}

/* Takes "notify me" out, with the "and" that joins it to a command. */
static void take_notice(parser *p)
{
    vh_token *from = find_cue(p->sentence, VH_CUE_NOTIFY);
    if (!from) {
        return;
    }
    const vh_token *to = from + 1;
    if (from[-1].meaning == VH_W_AND) {
        from--;
    } else if (to->meaning == VH_W_AND) {
        to++;
    }
    remove_tokens(p->sentence, from, to);
    p->notifies = true;
}

static bool take_schedule_marks(parser *p)
{
    for (unsigned left = p->deferral.schedule.phrase_count; left > 0; left--) {
        vh_token *mark = find_cue(p->sentence, VH_CUE_SCHEDULE);
        if (!mark || !vh_cut_deferral(p, mark, mark + 1)) {
            return false;
        }
    }
    return true;
}

bool vh_take_deferral(parser *p)
{
    vh_token *token = vh_first_token(p->sentence);
    if (p->deferral.keep == VH_KEEP_SCHEDULED) {
        vh_take_duration(p);
        return take_schedule_marks(p);
    }
    if (vh_is_cue(token, VH_CUE_LIKE)) {
        return take_liking(p, token);
    }
    take_notice(p);
    parser with_trigger = *p;
    if (vh_take_trigger(&with_trigger)) {
        *p = with_trigger;
        vh_take_duration(p);
        return true;
    }
    p->deferral.keep = VH_KEEP_A_WHILE; /* unless it has a delay */
    vh_take_duration(p);
    return !p->notifies && (vh_take_time(p) || p->deferral.lasts);
}

const vh_command *vh_deferral_command(const vh_home *home, const vh_deferral *deferral)
{
    static const char *const names[] = {
        [VH_KEEP_TIMER] = "timer",     [VH_KEEP_REPEATING] = "timer",
        [VH_KEEP_SCHEDULED] = "timer", [VH_KEEP_A_WHILE] = "plan",
        [VH_KEEP_RULE] = "rule",       [VH_KEEP_PREFERENCE] = "remember",
    };
    return vh_home_command(home, vh_text_of(names[deferral->keep]));
}

/* An amount is kept only for a field with a delta argument. Any other would be settled now. */
static bool can_be_kept(const vh_plan_step *step)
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
    unsigned requests = 0;
    for (const vh_clause *clause = p->clauses->at; clause < p->clauses->end; clause++) {
        if (!vh_may_command(clause)) {
            return false;
        }
        requests += clause->mood == VH_MOOD_COMMAND;
    }
    if (p->deferral_trails && requests > 1) {
        return false; /* after two requests, a time may be meant for the second alone */
    }
    for (vh_plan_step *step = plan->steps; step < plan->end; step++) {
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
