#include "intent/clauses.h"

#include "intent/idioms.h"
#include "intent/roles.h"

#define TELLING                                                                                    \
    (VH_IS(SUBJECT) | VH_IS(STATEMENT) | VH_IS(AUXILIARY) | VH_IS(REASON) | VH_IS(TOO) |           \
     VH_IS(NEED) | VH_IS(PAST))
#define VERBS (VH_IS(VERB) | VH_COMMAND_WORDS)
#define HANDS_OFF (VH_IS(NOT) | VH_IS(LEAVE))

void vh_mentions_add(vh_mentions *mentions, const vh_token *token)
{
    if (token->meaning == VH_W_ROOM) {
        mentions->rooms = vh_set_union(mentions->rooms, vh_token_rooms(token));
    } else if (vh_token_is(token, VH_NAMING_WORDS)) {
        mentions->devices = vh_set_union(mentions->devices, *token->devices);
    }
}

vh_set vh_mentions_devices(const vh_layout *layout, const vh_mentions *mentions)
{
    if (vh_set_is_empty(mentions->rooms)) {
        return mentions->devices;
    }
    vh_set there = vh_devices_in(layout, &mentions->rooms);
    return vh_set_is_empty(mentions->devices) ? there
                                              : vh_set_intersection(there, mentions->devices);
}

const vh_token *vh_clause_find(const vh_clause *clause, vh_meaning meaning)
{
    for (const vh_token *token = clause->first; token < clause->end; token++) {
        if (token->meaning == meaning) {
            return token;
        }
    }
    return NULL;
}

static bool is_question(const vh_clause *clause)
{
    const vh_token *head = clause->first;
    if (clause->has & VH_IS(REASON)) {
        return false;
    }
    while (head + 1 < clause->end && head->meaning == VH_W_REQUEST && head->value == 0) {
        head++;
    }
    const vh_token *wish = vh_clause_find(clause, VH_W_REQUEST); /* 要开灯吗 only asks */
    return (clause->has & VH_IS(QUESTION)) || head->meaning == VH_W_AUXILIARY ||
           ((clause->has & VH_IS(QUERY_MARK)) && (wish ? wish->value : !(clause->has & VH_ASKING)));
}

/* Whether the clause so far tells or explains, rather than commands. */
static bool is_telling(const vh_clause *clause)
{
    if (clause->has & VH_IS(ENSURE)) {
        return false;
    }
    if (clause->has & TELLING) {
        return true;
    }
    /* "I want to read" */
    const vh_token *wish = vh_clause_find(clause, VH_W_REQUEST);
    return wish && wish->value && (clause->has & VH_IS(UNKNOWN)) &&
           !(clause->has & (VH_IS(ROOM) | VH_DEVICE_WORDS | VH_IS(VERB) | VH_IS(POWER)));
}

static bool is_complete(const vh_clause *clause)
{
    return (clause->has & (VH_COMMAND_WORDS | VH_VALUE_WORDS | VH_IS(MORE))) &&
           (clause->has & (VH_TARGET_WORDS | VH_IS(TOPIC)));
}

/* Whether a joint stands inside a clause, as in "the kitchen and bedroom lights". */
static bool joint_is_inner(const vh_clause *clause, const vh_token *joint)
{
    const vh_token *next = joint + 1, *after = next + 1;
    if (clause->first == clause->end) {
        return false;
    }
    if (joint[-1].meaning == VH_W_ROOM && next->meaning == VH_W_ROOM) {
        return !vh_has_device(clause) || !vh_token_is(after, VH_DEVICE_WORDS | VH_ACTION_WORDS) ||
               !(clause->has & VH_ACTION_WORDS);
    }
    if (vh_token_is(joint - 1, VH_DEVICE_WORDS) && vh_token_is(next, VH_DEVICE_WORDS)) {
        bool apart = vh_set_count(*joint[-1].devices) == 1 || vh_set_count(*next->devices) == 1;
        return !apart && (!vh_has_room(clause) || after->meaning != VH_W_ROOM);
    }
    if (joint->meaning != VH_W_BREAK) {
        return false;
    }
    if (!(clause->has & ~(VH_TARGET_WORDS | VH_IS(TOPIC) | VH_IS(VERB) | VH_ASKING | VH_JOINTS))) {
        bool has_own_verb = clause->language == VH_ENGLISH && next->meaning == VH_W_VERB &&
                            (clause->has & VH_IS(VERB)) && vh_has_device(clause);
        return !has_own_verb && !vh_token_is(next, TELLING); /* "in the kitchen, lights on" */
    }
    return !vh_has_room(clause) && !(clause->has & (TELLING | VH_IS(NOT))) &&
           next->meaning == VH_W_ROOM &&
           vh_token_is(after, VH_JOINTS | VH_ASKING); /* "lights on, in the kitchen" */
}

/* Whether a command begins after something told, with no punctuation between them. */
static bool ends_telling(const vh_clause *clause, const vh_token *token)
{
    if (vh_token_is(token, VH_ASKING)) {
        /* Not "he wants", nor "it doesn't need". */
        bool reported = token->value && (token[-1].meaning == VH_W_NOT ||
                                         (token[-1].meaning == VH_W_SUBJECT && !token[-1].value));
        return !reported && !(clause->has & (VH_IS(REASON) | VH_IS(PAST)));
    }
    /* Not "I'm going to turn", nor "I set", nor "the light is off". */
    if (token->mark == VH_MARK_TO || vh_token_is(token - 1, TELLING | HANDS_OFF | VH_IS(VERB))) {
        return false;
    }
    if ((clause->has & (VH_IS(SUBJECT) | VH_IS(REASON) | VH_IS(PARTICIPLE) | VH_IS(PAST))) &&
        !(clause->has & VH_IS(TOO))) {
        return false;
    }
    /* In Chinese, a word that we lack may be who did it, or a verb such as "forget". */
    if (clause->language == VH_CHINESE && (clause->has & VH_IS(UNKNOWN)) &&
        (!(clause->has & VH_IS(TOO)) || (clause->has & VH_IS(STATEMENT)))) {
        return false;
    }
    return vh_token_is(token, VH_IS(VERB) | VH_IS(ILLUMINATE)) ||
           (vh_token_is(token, VERBS & ~VH_IS(ON)) &&
            (clause->language == VH_CHINESE ||
             vh_token_is(token + 1, VH_TARGET_WORDS | VH_IS(TOPIC))));
}

/* Whether a new clause begins at `token` although no joint stands before it. */
static bool begins_clause(const vh_clause *clause, const vh_token *token)
{
    if (clause->first == clause->end || is_question(clause)) {
        return false;
    }
    if (token[-1].meaning == VH_W_DONE || token->meaning == VH_W_REASON) {
        return !vh_token_is(token, VH_IS(QUERY_MARK) | VH_VALUE_WORDS); /* not 调到了十六度 */
    }
    if (is_telling(clause)) {
        return ends_telling(clause, token);
    }
    if (token->meaning == VH_W_ROOM && vh_has_room(clause)) {
        return token[-1].meaning != VH_W_ROOM && !vh_token_is(token - 1, VH_JOINTS | VH_IS(ALL));
    }
    if (vh_token_is(token, VH_NAMING_WORDS) && vh_has_device(clause) &&
        !vh_sets_overlap(token->devices, &clause->named.devices)) {
        return !vh_token_is(token - 1, VH_NAMING_WORDS | VH_IS(AND)) ||
               (token[-1].meaning == VH_W_ILLUMINATE && clause->language == VH_CHINESE);
    }
    if (!is_complete(clause)) {
        return token->meaning == VH_W_VERB && token->value < 0 && (clause->has & VH_IS(UNKNOWN));
    }
    if (vh_token_is(token, VH_IS(SUBJECT) | VH_IS(STATEMENT) | VH_IS(TOO))) {
        bool is_about_the_action = vh_text_is(token->text, "是"); /* 关灯是个好习惯 */
        return !is_about_the_action && !vh_token_is(token + 1, VH_IS(QUERY_MARK) | VH_JOINTS);
    }
    if (token->meaning == VH_W_POWER) { /* not "shut the AC off in the kitchen" */
        const vh_token *power = vh_clause_find(clause, VH_W_POWER);
        return !power || power->value != token->value || clause->language == VH_CHINESE;
    }
    if (token->meaning == VH_W_VERB) { /* not 开灯亮度调到70, nor 往下调调 */
        return token[-1].meaning != VH_W_TOPIC && !vh_token_is(token + 1, VH_JOINTS);
    }
    return token->meaning == VH_W_LEAVE || (token->meaning == VH_W_REQUEST && token->value);
}

/* Whether "…了" reports what happened, as in 客厅灯开了, rather than asks, as in 把客厅灯关了. */
static bool reports_done(const vh_clause *clause)
{
    const vh_token *head = clause->first;
    return (clause->has & VH_IS(DONE)) && !(clause->has & VH_ASKING) &&
           (!vh_token_is(head, VERBS) || (clause->has & VH_IS(UNKNOWN) && !vh_has_device(clause)));
}

static vh_mood mood_of(const vh_clause *clause)
{
    vh_meanings has = clause->has;
    const vh_token *head = clause->first;
    if (is_question(clause)) {
        return VH_MOOD_QUESTION;
    }
    if (has & (VH_IS(TOO) | VH_IS(NEED)) && !(has & (VH_IS(NOT) | VH_IS(PARTICIPLE)))) {
        return VH_MOOD_COMPLAINT;
    }
    bool bare_wish = vh_token_is(head, VH_IS(SUBJECT) | VH_IS(STATEMENT) | VH_IS(REASON));
    if (has & HANDS_OFF && !bare_wish) {
        bool keeps_level = !(has & VH_IS(NOT)) && (has & (VH_VALUE_WORDS | VH_IS(THERMAL)));
        return keeps_level ? VH_MOOD_COMMAND : VH_MOOD_HANDS_OFF;
    }
    bool describes = head->meaning == VH_W_ROOM && (has & VH_ACTION_WORDS) && /* "bedroom's cold" */
                     !(has & ~(VH_IS(ROOM) | VH_IS(SHADE) | VH_IS(THERMAL)));
    if (is_telling(clause) || reports_done(clause) || describes ||
        (has & VH_IS(PARTICIPLE) && !(has & VH_ASKING))) {
        return VH_MOOD_ASIDE;
    }
    return has & (VH_ACTION_WORDS | VH_IS(PARTICIPLE)) ? VH_MOOD_COMMAND : VH_MOOD_FRAGMENT;
}

static void add_token(vh_clause *clause, const vh_token *token)
{
    clause->has |= vh_token_meaning(token);
    vh_mentions_add(&clause->named, token);
    if (token->meaning == VH_W_TOPIC) {
        clause->topics |= VH_BIT(token->value);
    }
    if (token->meaning == VH_W_QUESTION && token->value == VH_QUESTION_DEGREES) {
        clause->topics |= VH_BIT(VH_TOPIC_TEMPERATURE);
    }
    clause->end++;
}

/* Keeps a clause that says anything. One that is only "okay?" or "please" belongs to the last. */
static bool close_clause(vh_clauses *clauses, vh_clause *clause)
{
    if (!(clause->has & ~(VH_ASKING | VH_JOINTS | VH_IS(QUERY_MARK) | VH_IS(DONE)))) {
        return true;
    }
    if (clauses->end == clauses->at + VH_MAX_CLAUSES) {
        return false;
    }
    clause->mood = mood_of(clause);
    *clauses->end++ = *clause;
    return true;
}

static vh_clause open_clause(const vh_sentence *sentence, const vh_token *first, vh_meaning joint)
{
    return (vh_clause){
        .first = first, .end = first, .joint = joint, .language = sentence->language};
}

bool vh_split_clauses(vh_sentence *sentence, vh_clauses *clauses)
{
    clauses->end = clauses->at;
    clauses->except = (vh_mentions){0};
    clauses->has_exception = vh_settle_idioms(sentence, &clauses->except);
    const vh_token *first = vh_first_token(sentence), *last = sentence->end;
    vh_clause clause = open_clause(sentence, first, VH_W_BREAK);
    bool asking = false; /* "could you ... and ...?" asks for both */
    for (const vh_token *token = first; token <= last; token++) {
        bool is_joint = vh_token_is(token, VH_JOINTS);
        bool after_mark = token > clause.first && token[-1].meaning == VH_W_QUERY_MARK &&
                          token->meaning != VH_W_QUERY_MARK;
        if (is_joint ? token == last || !joint_is_inner(&clause, token)
                     : after_mark || begins_clause(&clause, token)) {
            if (!close_clause(clauses, &clause)) {
                return false;
            }
            asking = !after_mark && (asking || (clause.has & VH_IS(REQUEST)));
            if (is_joint) {
                clause = open_clause(sentence, token + 1, token->meaning);
                continue;
            }
            clause = open_clause(sentence, token, after_mark ? VH_W_BREAK : VH_W_UNKNOWN);
        }
        if (asking && token->meaning == VH_W_QUERY_MARK) {
            clause.has |= VH_IS(REQUEST);
        }
        add_token(&clause, token);
    }
    return true;
}
