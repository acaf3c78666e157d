/* Last pass: clauses become steps. */
#include "intent/plan.h"

#include "intent/deferral.h"
#include "intent/homes.h"
#include "intent/lexicon.h"
#include "intent/scope.h"
#include "intent/survey.h"

/* The step to add to: the latest, if it has the same aim, else a new one. NULL if none is left. */
static vh_step *step_for(parser *p, unsigned kind, uint32_t devices)
{
    vh_plan *plan = p->plan;
    for (vh_step *step = plan->steps; step < plan->end; step++) {
        if (step->kind == kind && step->devices == devices && kind != VH_KIND_SENSORS) {
            return step;
        }
    }
    if (plan->end == plan->steps + VH_MAX_STEPS) {
        return NULL;
    }
    plan->end->devices = devices;
    plan->end->kind = (uint8_t)kind;
    return plan->end++;
}

static vh_verdict read_action(parser *p, const vh_clause *action, vh_device_words named,
                              vh_step *step)
{
    p->culprit = vh_clause_find(action, VH_W_TOPIC); /* a fan that the home lacks */
    return vh_action_read(action, named, step, &p->plan->field);
}

/* "dim the kitchen light and the bedroom light to 20": a bare level at the end serves both. */
VH_OUT_OF_LINE static bool shares_next_level(const parser *p, const vh_clause *clause)
{
    const vh_clause *next = clause + 1;
    return next < p->clauses.end && next->mood == VH_MOOD_COMMAND && next->joint == VH_W_AND &&
           next->rooms && (next->has & VH_IS(NUMBER)) &&
           !(next->has & (VH_IS(VERB) | VH_COMMAND_WORDS)) && next->kinds == clause->kinds &&
           (clause->has & VH_DIRECTION_WORDS) && !(clause->has & VH_VALUE_WORDS) &&
           vh_clause_find(next, VH_W_NUMBER)->mark == VH_MARK_TO;
}

/* "unlock the door" is about its lock, and so is "unlock" alone. */
static unsigned kinds_for_verb(const vh_clause *action, unsigned kinds)
{
    const vh_token *verb = VH_WITH_HOMES ? vh_clause_find(action, VH_W_POWER) : NULL;
    bool locks = verb && verb->manner == VH_MANNER_LOCKS && !(kinds & ~VH_BIT(VH_KIND_DOOR));
    return locks ? VH_BIT(VH_KIND_LOCK) : kinds;
}

/* What a command addresses. */
typedef struct {
    const vh_clause *clause, *action;
    vh_device_words named;
    unsigned rooms;
    bool blanket;
} aim;

/* Adds the step for one kind, of which the clause may mean the devices `fitting`. */
static vh_verdict add_kind(parser *p, const aim *a, unsigned kind, uint32_t fitting)
{
    const vh_clause *clause = a->clause;
    unsigned present = vh_rooms_of(p->layout, fitting), rooms = a->rooms;
    unsigned sole = VH_WITH_HOMES ? vh_sole(fitting) : VH_NO_DEVICE;
    bool has_own_name =
        !clause->rooms && sole != VH_NO_DEVICE && vh_device_is_named(&p->layout->devices[sole]);
    if (rooms ? has_own_name && !a->blanket : vh_is_single(present)) {
        rooms = present;
    }
    if (!rooms) {
        vh_step trial = {0};
        trial.kind = (uint8_t)kind; /* ask only what an answer would settle */
        vh_verdict verdict = read_action(p, a->action, a->named, &trial);
        return verdict ? verdict : VH_WHICH_ROOM;
    }
    uint32_t wanted = fitting & vh_devices_in(p->layout, rooms, 0);
    if (!a->blanket && (rooms & ~present)) {
        p->culprit = vh_tokens_find(clause->first, clause->end, VH_DEVICE_WORDS);
        return VH_WITH_HOMES && !p->culprit ? VH_NO_SUCH_SETTING : VH_NO_SUCH_DEVICE;
    }
    if (!a->blanket && (wanted & p->spared)) {
        return VH_CONTRADICTORY;
    }
    if (VH_WITH_HOMES && !a->blanket && kind != VH_KIND_LIGHT && kind != VH_KIND_CURTAIN &&
        vh_share_a_room(p->layout, wanted)) {
        p->plan->choices = wanted;
        return VH_WHICH_ONE;
    }
    /* A room that is excepted in one clause may be named in another. */
    bool named_apart = (clause->rooms || has_own_name) && p->plan->end > p->plan->steps &&
                       !(clause->has & VH_EVERY_ROOM_WORDS);
    wanted &= ~p->spared & ~(named_apart ? 0 : vh_scope_excepted(p));
    if (!wanted) {
        return VH_UNDERSTOOD;
    }
    vh_step *step = step_for(p, kind, wanted);
    vh_verdict verdict = step ? read_action(p, a->action, a->named, step) : VH_TOO_LONG;
    if (!verdict && shares_next_level(p, clause)) {
        verdict = read_action(p, clause + 1, a->named, step);
    }
    return VH_WITH_HOMES && !verdict && !vh_fit_fields(p->layout, step) ? VH_NO_SUCH_SETTING
                                                                        : verdict;
}

static vh_verdict add_command(parser *p, const vh_clause *clause, const vh_clause *action)
{
    aim a;
    a.clause = clause;
    a.action = action;
    a.rooms = vh_scope_rooms(p, clause, &a.blanket);
    unsigned kinds = kinds_for_verb(action, vh_scope_kinds(p, clause, action, &a.named));
    if (!kinds) {
        return a.rooms || clause->has & VH_IS(PRONOUN) ? VH_WHICH_DEVICE : VH_NOT_UNDERSTOOD;
    }
    uint32_t chosen = VH_WITH_HOMES ? vh_chosen_devices(p, clause, kinds) : ~0u;
    if (!chosen) {
        return VH_NO_SUCH_SETTING;
    }
    for (; kinds; kinds &= kinds - 1) {
        unsigned kind = vh_first(kinds);
        vh_verdict verdict =
            add_kind(p, &a, kind, chosen & vh_layout_devices(p->layout, VH_ALL_ROOMS, kind));
        if (verdict) {
            return verdict;
        }
    }
    p->named_rooms |= clause->rooms;
    return VH_UNDERSTOOD;
}

static vh_verdict add_question(parser *p, const vh_clause *clause)
{
    bool blanket;
    unsigned rooms = vh_scope_rooms(p, clause, &blanket);
    const vh_clause *from = vh_scope_lender(p, clause, vh_names_kinds);
    const vh_device *device = clause->has & VH_IS(PRONOUN) ? vh_scope_antecedent(p, clause) : NULL;
    unsigned topics = clause->topics;
    if (clause->has & (VH_IS(THERMAL) | VH_IS(THERMOSTAT))) {
        topics |= VH_BIT(VH_TOPIC_TEMPERATURE);
    }
    if (clause->has & (VH_IS(SHADE) | VH_IS(BRIGHTER))) {
        topics |= VH_BIT(VH_TOPIC_BRIGHTNESS);
    }
    unsigned kinds = topics   ? clause->kinds
                     : from   ? from->kinds
                     : device ? VH_BIT(device->kind)
                              : 0;
    if (!topics && !kinds && !vh_names_rooms(clause)) {
        return VH_NOT_UNDERSTOOD;
    }
    uint32_t chosen = VH_WITH_HOMES && kinds ? vh_chosen_devices(p, clause, kinds) : 0;
    if (!rooms || (vh_scope_antecedent(p, clause) && (topics || !device))) {
        rooms = chosen ? vh_rooms_of(p->layout, chosen) : p->every_room;
    }
    rooms &= ~(unsigned)p->clauses.except.rooms;
    uint32_t devices = vh_devices_in(p->layout, rooms, 0);
    devices &= ~(chosen ? vh_devices_in(p->layout, 0, kinds) & ~chosen : 0);
    vh_step *step = step_for(p, VH_KIND_SENSORS, devices);
    if (!step) {
        return VH_TOO_LONG;
    }
    step->asked.kinds = kinds;
    step->asked.topics = topics;
    step->asked.rooms = rooms;
    return rooms ? VH_UNDERSTOOD : VH_CONTRADICTORY;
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
        return add_command(p, clause, action);
    }
    /* "bedroom temperature" asks; "set the bedroom temperature" does not say to what. */
    const vh_token *verb = vh_clause_find(clause, VH_W_VERB);
    return verb && !(verb->value > 0 && clause->topics) ? VH_WHICH_ACTION : add_question(p, clause);
}

VH_OUT_OF_LINE static vh_verdict add_clause(parser *p, const vh_clause *clause)
{
    switch (clause->mood) {
    case VH_MOOD_COMMAND:
        return add_command(p, clause, clause);
    case VH_MOOD_FRAGMENT:
        return add_fragment(p, clause);
    case VH_MOOD_QUESTION:
        /* "how about it?" after a request asks nothing. */
        return p->has_command && !(clause->has & ~VH_IS(QUESTION) & ~VH_IS(QUERY_MARK))
                   ? VH_UNDERSTOOD
                   : add_question(p, clause);
    case VH_MOOD_COMPLAINT: {
        if (p->has_command) {
            return VH_UNDERSTOOD;
        }
        vh_verdict verdict = vh_survey_words(p, clause, VH_FOREIGN_WORDS);
        return verdict ? verdict : add_command(p, clause, clause);
    }
    default:
        return VH_UNDERSTOOD;
    }
}

static bool is_fragment(const vh_clauses *clauses)
{
    const vh_clause *only = clauses->at;
    return clauses->end == only + 1 && only->mood <= VH_MOOD_FRAGMENT &&
           !(only->has & VH_OWN_VERB_WORDS) &&
           !(vh_names_rooms(only) && (only->has & (VH_ACTION_WORDS | VH_IS(TOPIC))));
}

VH_OUT_OF_LINE static vh_verdict add_sentence(parser *p)
{
    if (!vh_split_clauses(&p->sentence, &p->clauses)) {
        return VH_TOO_LONG;
    }
    if (VH_WITH_HOMES) {
        vh_settle_fans(p);
    }
    for (const vh_clause *clause = p->clauses.at; clause < p->clauses.end; clause++) {
        p->plan->names_a_device |= clause->kinds && vh_devices_in(p->layout, 0, clause->kinds);
    }
    vh_verdict verdict = vh_survey(p);
    vh_verdict idle = VH_NOT_UNDERSTOOD; /* why a sentence with no fault comes to nothing */
    p->plan->is_fragment = !verdict && !vh_plan_defers(p->plan) && is_fragment(&p->clauses);
    for (const vh_clause *clause = p->clauses.at; !verdict && clause < p->clauses.end; clause++) {
        verdict = add_clause(p, clause);
        if (clause->mood == VH_MOOD_HANDS_OFF || (clause->kinds && (clause->has & VH_IS(NOT)))) {
            idle = VH_NEGATED;
        } else if (clause->mood == VH_MOOD_ASIDE && (clause->kinds || clause->rooms)) {
            idle = VH_NOT_A_COMMAND;
        }
    }
    if (VH_DEFERS && !verdict && vh_plan_defers(p->plan) && !vh_check_deferral(p)) {
        return VH_NO_SCHEDULES;
    }
    return verdict || p->plan->end > p->plan->steps ? verdict : idle;
}

/*
 * With `deferring`, leaves the plan as it is unless the sentence asks for something to be kept.
 * Returns whether it was refused, and has a word that may ask for that.
 */
static bool parse(vh_plan *plan, const vh_layout *layout, unsigned last_device, vh_text text,
                  bool deferring)
{
    parser p = {0};
    p.plan = plan;
    p.layout = p.sentence.layout = layout;
    if (VH_OPTIONAL_WORDS) {
        p.sentence.left_out = deferring ? 0 : VH_BIT(VH_DEFERRAL_WORDS);
        if (layout == &vh_default_layout) {
            p.sentence.left_out |= VH_BIT(VH_HOME_WORDS);
        }
    }
    p.last_device = last_device == VH_NO_DEVICE ? NULL : &layout->devices[last_device];
    p.every_room = (uint8_t)(VH_BIT(layout->room_count) - 1);
    bool fits = vh_tokenize(&p.sentence, text);
    if (VH_DEFERS && deferring && !(fits && vh_take_deferral(&p))) {
        return false;
    }
    *plan = (vh_plan){0};
    plan->language = p.sentence.language;
    plan->end = plan->steps;
    if (VH_DEFERS) {
        plan->deferral = p.deferral;
    }
    plan->verdict = (uint8_t)(fits ? add_sentence(&p) : VH_TOO_LONG);
    if (p.culprit) {
        vh_text word = {p.sentence.text + p.culprit->at, p.culprit->len};
        vh_text_copy(word, plan->word, sizeof plan->word);
    }
    return VH_DEFERS && !deferring && plan->verdict &&
           vh_tokens_find(p.sentence.slots, p.sentence.end,
                          VH_IS(TIME) | VH_IS(CONDITION) | VH_IS(SUBJECT));
}

void vh_plan_parse(vh_plan *plan, const vh_layout *layout, unsigned last_device, vh_text text)
{
    for (bool deferring = false; parse(plan, layout, last_device, text, deferring);
         deferring = true) {
    }
}
