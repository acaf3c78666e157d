#include "intent/precheck.h"

/* The words that a clause of this mood may not hold. */
static vh_meanings forbidden_in(const vh_clause *clause, bool opens)
{
    vh_meanings never = VH_IS(TIME) | VH_IS(CONDITION) | VH_IS(TALK) | (opens ? 0 : VH_IS(PAST));
    switch (clause->mood) {
    case VH_MOOD_ASIDE:
    case VH_MOOD_COMPLAINT: {
        /* People explain themselves in any words, but a plain number there may be an hour. */
        const vh_token *number = vh_clause_find(clause, VH_W_NUMBER);
        bool hour =
            number && number->unit == VH_UNIT_NONE && (number->value != VH_ONE || number->mark);
        return never | (hour ? VH_IS(NUMBER) : 0);
    }
    case VH_MOOD_QUESTION: {
        /* A stray word does no harm once it is clear what is asked about. */
        bool clear = vh_has_room(clause) && (vh_has_device(clause) || clause->topics ||
                                             (clause->has & (VH_ADJECTIVE_WORDS | VH_IS(NUMBER))));
        return VH_IS(TIME) | VH_IS(TALK) | (VH_FOREIGN_WORDS & ~(clear ? VH_IS(UNKNOWN) : 0));
    }
    default:
        return never | VH_IS(PAST) | VH_FOREIGN_WORDS;
    }
}

vh_verdict vh_precheck_words(parser *p, const vh_clause *clause, vh_meanings forbidden)
{
    static const struct {
        vh_meaning meaning;
        vh_verdict verdict;
    } reasons[] = {
        {VH_W_OTHER_DEVICE, VH_NO_SUCH_DEVICE}, {VH_W_OTHER_ROOM, VH_NO_SUCH_ROOM},
        {VH_W_COLOUR, VH_NO_COLOURS},           {VH_W_TALK, VH_NOT_A_COMMAND},
        {VH_W_PAST, VH_NOT_A_COMMAND},          {VH_W_TIME, VH_NO_SCHEDULES},
        {VH_W_CONDITION, VH_NO_SCHEDULES},      {VH_W_UNKNOWN, VH_UNKNOWN_WORD},
        {VH_W_NUMBER, VH_NO_SCHEDULES},
    };
    for (size_t i = 0; i < VH_COUNT(reasons) && (clause->has & forbidden); i++) {
        p->faulty_word = vh_clause_find(clause, reasons[i].meaning);
        if (p->faulty_word && vh_token_is(p->faulty_word, forbidden)) {
            /* A word about something else altogether is not about a room of ours. */
            bool at_home =
                vh_has_device(clause) || clause->topics || (clause->has & VH_COMMAND_WORDS);
            return at_home ? reasons[i].verdict : VH_NOT_UNDERSTOOD;
        }
    }
    return VH_UNDERSTOOD;
}

/* "leave the bedroom alone": nothing else in the sentence may touch what this clause names. */
static bool spare(parser *p, const vh_clause *clause)
{
    const vh_clause *next = clause + 1;
    bool scope_is_clear = next == p->clauses->end || next->joint == VH_W_BREAK ||
                          next->joint == VH_W_BUT || !(clause->has & VH_IS(NOT));
    if (!scope_is_clear || !(vh_has_room(clause) || vh_has_device(clause))) {
        return false;
    }
    p->spared = vh_set_union(p->spared, vh_mentions_devices(p->layout, &clause->named));
    return true;
}

/*
 * Whether a clause before a command only sets the scene, in words that we lack: "movie's starting",
 * 卧室的灯晃眼睛. It must look like a statement, since a request that we lack refuses the whole.
 */
static bool is_remark(const vh_clause *clause)
{
    const vh_token *word = vh_clause_find(clause, VH_W_UNKNOWN);
    const vh_meanings barred = VH_IS(POWER) | VH_IS(ON) | VH_IS(MODE) | VH_IS(CHOICE) |
                               VH_IS(MUTE) | VH_IS(OPERATION) | VH_DIRECTION_WORDS | VH_ASKING |
                               (VH_FOREIGN_WORDS & ~VH_IS(UNKNOWN));
    if (!word || !vh_may_command(clause) || (clause->has & barred) || clause->first->mark ||
        clause->first->meaning == VH_W_VERB ||
        vh_token_is(word + 1, VH_DEVICE_WORDS | VH_IS(ROOM))) {
        return false;
    }
    if (clause[1].joint == VH_W_UNKNOWN && (clause[1].has & VH_IS(DONE))) {
        return false; /* with no pause, it says who did it: 厨房阿姨把灯关了 */
    }
    vh_text text = word->text;
    return (clause->has & (VH_IS(SHADE) | VH_IS(THERMAL))) ||
           (clause->first->meaning == VH_W_ROOM && text.len > 3) ||
           (text.len > 5 && vh_text_is(vh_text_skip(text, text.len - 3), "ing"));
}

/* 空调关了 alone may be a report. Among other clauses, or of every room, it asks. */
static bool asks_for_off(const parser *p, const vh_clause *clause)
{
    const vh_token *power = vh_clause_find(clause, VH_W_POWER);
    const vh_meanings plain = VH_TARGET_WORDS | VH_JOINTS | VH_IS(POWER) | VH_IS(DONE) |
                              (clause->topics ? 0 : VH_IS(TOPIC)); /* 风扇, read as a device */
    const vh_clause *next = clause + 1;
    bool is_last = next == p->clauses->end;
    return power && power->value == VH_POWER_OFF && !(clause->has & ~plain) &&
           (is_last ? clause > p->clauses->at || (clause->has & VH_EVERY_ROOM_WORDS)
                    : (vh_has_room(next) || vh_has_device(next)) && (next->has & VH_IS(POWER)) &&
                          next->mood != VH_MOOD_QUESTION);
}

vh_verdict vh_precheck(parser *p)
{
    bool asked = false, asked_of_an_operation = false;
    for (vh_clause *clause = p->clauses->at; clause < p->clauses->end; clause++) {
        const vh_clause *next = clause + 1;
        if (next < p->clauses->end && next->mood == VH_MOOD_COMMAND && next->joint != VH_W_AND &&
            is_remark(clause)) {
            clause->mood = VH_MOOD_ASIDE;
        } else if (clause->mood == VH_MOOD_ASIDE && asks_for_off(p, clause)) {
            clause->mood = VH_MOOD_COMMAND;
        }
        bool acts = clause->mood == VH_MOOD_COMMAND;
        /* "is the light on and the AC off", "did you open this and close that" */
        if (asked && clause->mood != VH_MOOD_HANDS_OFF && clause->joint != VH_W_BREAK &&
            (asked_of_an_operation || !(clause->has & (VH_IS(VERB) | VH_IS(REQUEST))))) {
            clause->mood = VH_MOOD_QUESTION;
        } else if (acts && clause > p->clauses->at && clause[-1].mood == VH_MOOD_ASIDE &&
                   clause->joint == VH_W_AND && (clause[-1].has & VH_COMMAND_WORDS) &&
                   !(clause->has & VH_IS(REQUEST))) {
            clause->mood = VH_MOOD_ASIDE; /* "I turned this on and set that to 20" */
        }
        asked = clause->mood == VH_MOOD_QUESTION;
        asked_of_an_operation = asked && (clause->has & (VH_IS(VERB) | VH_IS(PARTICIPLE)));
        p->has_command = p->has_command || clause->mood == VH_MOOD_COMMAND;
        vh_verdict verdict =
            vh_precheck_words(p, clause, forbidden_in(clause, clause == p->clauses->at));
        if (verdict) {
            return verdict;
        }
        if (clause->mood == VH_MOOD_HANDS_OFF && !spare(p, clause)) {
            return VH_NEGATED;
        }
    }
    return VH_UNDERSTOOD;
}
