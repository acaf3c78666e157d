/* Last pass: clauses become steps. */
#include "intent/plan.h"

#include "intent/deferral.h"
#include "intent/follow_ups.h"
#include "intent/later.h"
#include "intent/precheck.h"
#include "intent/scope.h"
#include "intent/times.h"
#include "intent/uses.h"

vh_plan_step *vh_new_step(parser *p, const vh_kind *kind, vh_set devices)
{
    vh_plan *plan = p->plan;
    if (plan->end == plan->steps + VH_PLAN_STEPS) {
        return NULL;
    }
    *plan->end = (vh_plan_step){.kind = kind, .devices = devices};
    return plan->end++;
}

static vh_verdict add_fragment(parser *p, const vh_clause *clause)
{
    const vh_clause *action = vh_scope_action(p, clause);
    if (clause->joint == VH_W_BUT) {
        return VH_NOT_UNDERSTOOD; /* an exception that we could not read */
    }
    if (!(clause->has & (VH_TARGET_WORDS | VH_IS(TOPIC)))) {
        return action ? VH_UNDERSTOOD : VH_NOT_UNDERSTOOD;
    }
    if (action) {
        return vh_plan_command(p, clause, action);
    }
    /* "bedroom temperature" asks; "set the bedroom temperature" does not say to what. */
    const vh_token *verb = vh_clause_find(clause, VH_W_VERB);
    bool asks = !verb || (verb->value > 0 && clause->topics);
    return asks ? vh_plan_question(p, clause) : VH_WHICH_ACTION;
}

static vh_verdict add_complaint(parser *p, const vh_clause *clause)
{
    vh_verdict verdict = vh_precheck_words(p, clause, VH_FOREIGN_WORDS);
    return verdict ? verdict : vh_plan_command(p, clause, clause);
}

static vh_verdict add_clause(parser *p, const vh_clause *clause)
{
    switch (clause->mood) {
    case VH_MOOD_COMMAND:
        return vh_plan_command(p, clause, clause);
    case VH_MOOD_FRAGMENT:
        return add_fragment(p, clause);
    case VH_MOOD_QUESTION:
        /* "how about it?" after a request asks nothing. */
        return p->has_command && !(clause->has & ~VH_IS(QUESTION) & ~VH_IS(QUERY_MARK))
                   ? VH_UNDERSTOOD
                   : vh_plan_question(p, clause);
    case VH_MOOD_COMPLAINT:
        return p->has_command ? VH_UNDERSTOOD : add_complaint(p, clause);
    default:
        return VH_UNDERSTOOD;
    }
}

/* Marks what a clause has used, now that it is planned. A command's reader marks its actions. */
static void account_for(parser *p, const vh_clause *clause, bool has_asked)
{
    if (has_asked || clause->mood == VH_MOOD_QUESTION) {
        vh_use_clause(p->sentence, clause, VH_USED_AS_QUESTION);
    } else if (clause->mood == VH_MOOD_HANDS_OFF) {
        vh_use_clause(p->sentence, clause, VH_USED_TO_SPARE);
    } else if (vh_may_command(clause) || (clause->mood == VH_MOOD_COMPLAINT && !p->has_command)) {
        vh_use_words(p->sentence, clause, VH_TARGET_WORDS, VH_USED_AS_TARGET);
    } else {
        vh_use_clause(p->sentence, clause, VH_USED_AS_ASIDE);
    }
}

static vh_verdict add_clauses(parser *p)
{
    const vh_plan *plan = p->plan;
    for (const vh_clause *clause = p->clauses->at; clause < p->clauses->end; clause++) {
        const vh_plan_step *next = plan->end;
        vh_verdict verdict = add_clause(p, clause);
        if (verdict) {
            return verdict;
        }
        account_for(p, clause, plan->end > next && !next->kind);
    }
    p->faulty_word = vh_word_left_over(p->sentence);
    return p->faulty_word && plan->end > plan->steps ? VH_WORD_LEFT_OVER : VH_UNDERSTOOD;
}

static bool is_fragment(const vh_clauses *clauses)
{
    const vh_clause *only = clauses->at;
    return clauses->end == only + 1 && vh_may_command(only) && !(only->has & VH_OWN_VERB_WORDS) &&
           !(vh_says_where(only) && (only->has & (VH_ACTION_WORDS | VH_IS(TOPIC))));
}

/* Why a sentence with no fault has come to nothing. */
static vh_verdict why_idle(const vh_clauses *clauses)
{
    vh_verdict verdict = VH_NOT_UNDERSTOOD;
    for (const vh_clause *clause = clauses->at; clause < clauses->end; clause++) {
        if (clause->mood == VH_MOOD_HANDS_OFF ||
            (vh_has_device(clause) && (clause->has & VH_IS(NOT)))) {
            verdict = VH_NEGATED;
        } else if (clause->mood == VH_MOOD_ASIDE &&
                   (vh_has_device(clause) || vh_has_room(clause))) {
            verdict = VH_NOT_A_COMMAND;
        }
    }
    return verdict;
}

static vh_verdict add_sentence(parser *p)
{
    vh_plan *plan = p->plan;
    const vh_clauses *clauses = p->clauses;
    if (!vh_split_clauses(p->sentence, p->clauses)) {
        return VH_TOO_LONG;
    }
    vh_scope_settle_fans(p);
    for (const vh_clause *clause = clauses->at; clause < clauses->end; clause++) {
        plan->names_a_device = plan->names_a_device || vh_has_device(clause);
    }
    vh_verdict verdict = vh_precheck(p);
    plan->is_fragment = !verdict && !vh_plan_defers(plan) && is_fragment(clauses);
    if (!verdict) {
        verdict = add_clauses(p);
    }
    if (verdict) {
        return verdict;
    }
    if (vh_plan_defers(plan) && !vh_check_deferral(p)) {
        return VH_NO_SCHEDULES;
    }
    bool only_notifies = VH_WITH_POLICY && p->notifies && clauses->end == clauses->at;
    return plan->end > plan->steps || only_notifies ? VH_UNDERSTOOD : why_idle(clauses);
}

void vh_make_plan(parser *p, bool fits)
{
    vh_plan *plan = p->plan;
    plan->language = p->sentence->language;
    plan->scale = p->sentence->scale;
    plan->is_fragment = false;
    plan->names_a_device = false;
    plan->deferral = p->deferral;
    plan->end = plan->steps;
    plan->verdict = fits ? add_sentence(p) : VH_TOO_LONG;
    if (VH_WITH_POLICY && plan->verdict == VH_NO_SCHEDULES && !p->sentence->for_later) {
        plan->verdict = vh_why_not_timed(p->sentence);
    }
    vh_text_copy(p->faulty_word ? p->faulty_word->text : VH_TEXT(""), plan->word,
                 sizeof plan->word);
}

bool vh_read_tokens(parser *p, vh_text text)
{
    p->plan->last_step[0] = '\0';
    bool fits = vh_tokenize(p->sentence, text);
    if (VH_WITH_HOMES && fits && p->them) {
        vh_follow_up_bind_them(p->sentence, p->them);
    }
    return fits;
}

void vh_plan_read(vh_plan *plan, vh_home *home, unsigned last_device, unsigned here,
                  const vh_set *them, vh_text text, vh_sentence *sentence, vh_clauses *clauses,
                  bool shows_tokens)
{
    vh_names_renew(&home->names, &home->layout);
    sentence->layout = &home->layout;
    sentence->names = &home->names;
    sentence->here = here;
    sentence->for_later = false;
    const parser fresh = {.plan = plan,
                          .layout = &home->layout,
                          .status = home->status,
                          .last_device = last_device,
                          .them = them,
                          .sentence = sentence,
                          .clauses = clauses,
                          .shows_tokens = shows_tokens};
    parser p = fresh;
    vh_make_plan(&p, vh_read_tokens(&p, text));
    if (VH_WITH_POLICY && vh_may_be_for_later(plan, sentence)) {
        vh_plan_for_later(&fresh, home, text);
    }
}

void vh_plan_parse_after(vh_plan *plan, vh_home *home, unsigned last_device, unsigned here,
                         const vh_set *them, vh_text text)
{
    VH_LARGE_LOCAL vh_sentence sentence;
    VH_LARGE_LOCAL vh_clauses clauses;
    vh_plan_read(plan, home, last_device, here, them, text, &sentence, &clauses, false);
}

void vh_plan_parse(vh_plan *plan, vh_home *home, unsigned last_device, unsigned here, vh_text text)
{
    vh_plan_parse_after(plan, home, last_device, here, NULL, text);
}
