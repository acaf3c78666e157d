#include "intent/forms.h"

#include "intent/lookup.h"
#include "intent/roles.h"
#include "intent/scope.h"

static vh_key key_of(const char *id)
{
    return vh_key_of(vh_text_of(id));
}

/* The state that an operation leaves behind: "is the TV playing?" */
static vh_asked_state state_after_operation(vh_operation operation)
{
    switch (operation) {
    case VH_OPERATION_PLAY:
        return (vh_asked_state){VH_ASKS_CHOICE, key_of("playing"), true};
    case VH_OPERATION_PAUSE:
        return (vh_asked_state){VH_ASKS_CHOICE, key_of("paused"), true};
    case VH_OPERATION_CLEAN:
        return (vh_asked_state){VH_ASKS_CHOICE, key_of("cleaning"), true};
    default:
        return (vh_asked_state){0};
    }
}

/* The state that a word asks about, if any. In Chinese, 开 is both "open" and "on". */
static vh_asked_state state_of(const vh_clause *clause, const vh_token *token)
{
    bool is_on = token->meaning == VH_W_ON || token->value == VH_POWER_ON;
    if (token->id && vh_token_is(token, VH_IS(PARTICIPLE) | VH_IS(MODE) | VH_IS(SETTING))) {
        return (vh_asked_state){VH_ASKS_CHOICE, key_of(token->id), true};
    }
    if (token->meaning == VH_W_CHOICE) {
        return (vh_asked_state){VH_ASKS_CHOICE, token->key, true};
    }
    if (token->meaning == VH_W_OPERATION) {
        return state_after_operation((vh_operation)token->value);
    }
    if (token->meaning == VH_W_MUTE) {
        return (vh_asked_state){VH_ASKS_CHOICE, key_of("muted"), token->value != 0};
    }
    if (!vh_token_is(token, VH_IS(POWER) | VH_IS(ON))) {
        return (vh_asked_state){0};
    }
    switch (token->verb_class) {
    case VH_VERB_LOCKS:
        return (vh_asked_state){VH_ASKS_CHOICE, key_of(is_on ? "unlocked" : "locked"), true};
    case VH_VERB_ARMS:
        return (vh_asked_state){VH_ASKS_CHOICE, key_of("disarmed"), !is_on};
    case VH_VERB_OPENS:
        return (vh_asked_state){clause->language == VH_CHINESE ? VH_ASKS_ON_OR_OPEN : VH_ASKS_OPEN,
                                0, is_on};
    default:
        return (vh_asked_state){VH_ASKS_ON, 0, is_on};
    }
}

static bool is_negation(const vh_token *token, const vh_token *state)
{
    bool touches = token->text.at + token->text.len == state->text.at;
    return token->meaning == VH_W_NOT ||
           (touches && token->meaning == VH_W_QUESTION && token->value == VH_QUESTION_OR_NOT);
}

/* The one state that a clause asks about. There is none if it gives a value or two states. */
static vh_asked_state read_state(const vh_clause *clause, bool *negated)
{
    vh_asked_state found = {0};
    if (clause->topics || (clause->has & (VH_IS(NUMBER) | VH_ADJECTIVE_WORDS | VH_IS(UNKNOWN)))) {
        return found;
    }
    for (const vh_token *token = clause->first; token < clause->end; token++) {
        vh_asked_state state = state_of(clause, token);
        if (state.type && !found.type) {
            found = state;
            *negated = is_negation(token - 1, token) || (clause->has & VH_IS(NOT));
        } else if (state.type && (state.choice != found.choice || state.holds != found.holds)) {
            return (vh_asked_state){0};
        }
    }
    return found;
}

static vh_form read_form(const vh_clause *clause)
{
    vh_form form = VH_FORM_WHETHER;
    bool is_open_ended = false;
    for (const vh_token *token = clause->first; token < clause->end; token++) {
        if (vh_token_is(token, VH_IS(ALL) | VH_IS(EVERYTHING))) {
            bool says_any = vh_text_starts(token->text, VH_TEXT("any"));
            bool says_things = token->meaning == VH_W_EVERYTHING && clause->language == VH_CHINESE;
            form = says_any || (says_things && form != VH_FORM_ALL) ? VH_FORM_ANY : VH_FORM_ALL;
        } else if (token->meaning != VH_W_QUESTION) {
            continue;
        } else if (token->value == VH_QUESTION_HOW_MANY) {
            return VH_FORM_COUNT;
        } else if (token->value == VH_QUESTION_ANY) {
            form = VH_FORM_ANY;
        } else if (token->value == VH_QUESTION_WHICH) {
            return VH_FORM_WHICH;
        } else if (token->value == VH_QUESTION_PLAIN) {
            is_open_ended = true;
        }
    }
    return is_open_ended && form == VH_FORM_WHETHER ? VH_FORM_REPORT : form;
}

/* "Which room is the warmest?", 哪个房间最冷. Returns whether it is such a question. */
static bool read_extreme(const vh_clause *clause, vh_question *question)
{
    const vh_token *limit = vh_clause_find(clause, VH_W_LIMIT);
    if (!limit || vh_has_device(clause) || vh_has_room(clause)) {
        return false;
    }
    if (vh_list_find("warmest|hottest|coldest|coolest", limit->text) >= 0) {
        question->topics = VH_TOPIC(TEMPERATURE);
    }
    int direction = limit[1].meaning == VH_W_THERMAL ? limit[1].value : limit->value;
    if (!direction ||
        (question->topics != VH_TOPIC(TEMPERATURE) && question->topics != VH_TOPIC(HUMIDITY))) {
        return false;
    }
    question->form = direction > 0 ? VH_FORM_HIGHEST : VH_FORM_LOWEST;
    return true;
}

static bool is_detector(const vh_kind *kind)
{
    return kind->field_count == 1 && kind->fields[0].role == VH_ROLE_READING &&
           vh_list_count(kind->fields[0].choices) == 2;
}

static bool are_all(const parser *p, vh_set devices, vh_kind_test *test)
{
    return !vh_set_is_empty(devices) &&
           vh_set_is_empty(vh_set_difference(devices, vh_devices_where(p->layout, test)));
}

/* A question with no word for a state may imply one: "is there a leak?", 门锁了吗. */
static void imply_state(const parser *p, const vh_clause *clause, vh_question *question)
{
    vh_set devices = question->named;
    const vh_token *word = vh_clause_find(clause, VH_W_QUESTION);
    if (vh_set_is_empty(devices)) {
        bool asks_who = word && vh_list_find("who|谁", word->text) >= 0;
        devices = asks_who ? vh_devices_of_kinds(p->layout, "presence")
                           : vh_names_devices(p->sentence->names, question->field, VH_NAME_FIELD);
    }
    if (question->field == key_of("muted")) {
        question->state = (vh_asked_state){VH_ASKS_CHOICE, question->field, true};
    } else if (are_all(p, devices, is_detector) &&
               !(clause->has & (VH_ACTION_WORDS | VH_IS(UNKNOWN)))) {
        question->named = devices;
        question->state = (vh_asked_state){VH_ASKS_DETECTED, 0, true};
    } else if (are_all(p, devices, vh_is_lock) && clause->language == VH_CHINESE &&
               (clause->has & (VH_IS(DONE) | VH_IS(PARTICIPLE)))) {
        question->state = (vh_asked_state){VH_ASKS_CHOICE, key_of("locked"), true};
    }
}

/* "Is the front door locked?" is about the lock of that name, else about a lock by that door. */
static vh_set locks_meant(const parser *p, const vh_clause *clause, vh_set named)
{
    vh_set locks = vh_devices_where(p->layout, vh_is_lock);
    named = vh_set_union(named, clause->named.devices);
    if (vh_set_is_empty(named)) {
        return locks;
    }
    vh_set rooms = vh_layout_rooms_of(p->layout, named);
    vh_set meant = vh_sets_overlap(&named, &locks) ? named : vh_devices_in(p->layout, &rooms);
    return vh_sets_overlap(&meant, &locks) ? vh_set_intersection(meant, locks) : named;
}

void vh_read_form(const parser *p, const vh_clause *clause, vh_question *question)
{
    if (read_extreme(clause, question)) {
        return;
    }
    bool negated = false;
    vh_form form = read_form(clause);
    question->state = read_state(clause, &negated);
    if (!question->state.type) {
        negated = (clause->has & VH_IS(NOT)) != 0;
        imply_state(p, clause, question);
    }
    vh_asked_state *state = &question->state;
    if (state->choice == key_of("locked") || state->choice == key_of("unlocked")) {
        question->named = locks_meant(p, clause, question->named);
    }
    if (!state->type || form == VH_FORM_REPORT || (negated && !vh_form_searches(form))) {
        *state = (vh_asked_state){0}; /* "yes" would be no clear answer to "isn't it on?" */
        question->form = form == VH_FORM_COUNT && !question->topics ? form : VH_FORM_REPORT;
        return;
    }
    state->holds = state->holds != negated;
    bool asks_any = state->type == VH_ASKS_DETECTED && form == VH_FORM_WHETHER;
    question->form = asks_any ? VH_FORM_ANY : form;
    bool says_which = vh_form_searches(form) || vh_says_what(clause) ||
                      (state->type == VH_ASKS_CHOICE && vh_has_room(clause));
    if (vh_set_is_empty(question->named) && says_which) {
        question->named = vh_set_range(0, p->layout->device_count);
    }
}
