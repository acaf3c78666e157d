#include "intent/idioms.h"

#include "intent/lexicon.h"
#include "intent/loose_verbs.h"

#define NAMES (VH_IS(ROOM) | VH_DEVICE_WORDS)

/* Reads the rooms and devices after an "except"; returns the token after them. */
static const vh_token *read_exception(const vh_token *token, vh_mentions *except)
{
    while (
        vh_token_is(token, NAMES) || (token->meaning == VH_W_EXCEPT && token->value) ||
        (token->meaning == VH_W_AND && vh_token_is(token + 1, NAMES) &&
         !vh_token_is(token + 2, VH_VALUE_WORDS)) ||
        (token->meaning == VH_W_NUMBER && token->value == VH_ONE && !token->mark && !token->unit)) {
        vh_mentions_add(except, token++);
    }
    return token;
}

/* "all lights but the kitchen" and "the kitchen, not the bedroom"; not "but the kitchen off". */
static bool excepts(const vh_token *token, vh_meanings before)
{
    if (token->meaning == VH_W_NOT
            ? !(before & VH_IS(ROOM)) || token[1].meaning != VH_W_ROOM
            : token->meaning != VH_W_BUT || !(before & VH_EVERY_ROOM_WORDS)) {
        return token->meaning == VH_W_EXCEPT;
    }
    const vh_token *after = read_exception(token + 1, &(vh_mentions){0});
    return after > token + 1 &&
           (vh_token_is(after, VH_JOINTS | VH_IS(REQUEST)) || !(before & VH_COMMAND_WORDS));
}

static bool is_extreme(const vh_token *adjective)
{
    return adjective->value > 1 || adjective->value < -1;
}

/* After the action is said, "out here" and "up here" only say where: "lights on out here". */
static bool points_here(const vh_token *token, vh_meanings before)
{
    return (before &
            (VH_IS(POWER) | VH_IS(ON) | VH_DIRECTION_WORDS | VH_IS(SHADE) | VH_IS(THERMAL))) &&
           vh_list_prefix("out here|up here|down here", vh_text_of(token->text.at));
}

/* "For the dog walker" is a purpose once a room is said, or a name that only one device has. */
static bool follows_full_name(const vh_token *last)
{
    const vh_token *name = vh_token_is(last, VH_IS(POWER) | VH_IS(ON)) ? last - 1 : last;
    return vh_token_is(name, VH_DEVICE_WORDS) && vh_set_count(*name->devices) == 1 &&
           !vh_has_chinese(name->text) && vh_word_length(name->text.at) < name->text.len;
}

/* Settles the words for light. "It's pitch black" complains, and "would you mind dimming" asks. */
static void settle_shade(vh_token *token, const vh_token *next, vh_meanings before)
{
    bool is_copula =
        token->meaning == VH_W_STATEMENT || (token->meaning == VH_W_AUXILIARY && (before & NAMES));
    if (is_copula && next->meaning == VH_W_SHADE && is_extreme(next)) {
        token->meaning = VH_W_TOO;
        token->value = -1;
    } else if (token->meaning == VH_W_SHADE && is_extreme(token)) {
        token->value /= 2;
    } else if ((before & VH_IS(REQUEST)) && vh_list_find("dimming|brightening", token->text) >= 0) {
        token->meaning = VH_W_BRIGHTER;
    }
}

/* Returns false for a word that adds nothing. */
static bool settle(vh_token *token, const vh_token *last, const vh_token *next, vh_meanings before,
                   bool english)
{
    if (points_here(token, before)) {
        return false;
    }
    settle_shade(token, next, before);
    bool describes = vh_token_is(next, VH_IS(SHADE) | VH_IS(THERMAL)) ||
                     (next->meaning == VH_W_SPEED && next->id);
    bool understates = token->meaning == VH_W_STEP && english && describes &&
                       !(before & (VH_IS(VERB) | VH_ASKING)); /* "the kitchen's a bit dark" */
    if (token->meaning == VH_W_SO || understates) {
        token->meaning = describes ? VH_W_TOO : VH_W_BREAK;
        token->value = -1;
    }
    if (token->meaning == VH_W_STEP && vh_text_is(token->text, "一点") &&
        !(before & VH_ACTION_WORDS) && vh_token_is(next, VH_COMMAND_WORDS)) {
        token->meaning = VH_W_TIME; /* before its verb, it is one o'clock */
        token->value = 0;
    }
    bool is_copula = token->meaning == VH_W_STATEMENT ||
                     (token->meaning == VH_W_AUXILIARY && (before & VH_IS(ROOM)));
    /* "It's freezing" complains without a "too". */
    if (is_copula && next->meaning == VH_W_THERMAL && is_extreme(next)) {
        token->meaning = VH_W_TOO;
        token->value = -1;
    }
    if (token->meaning == VH_W_TOO) {
        return vh_token_is(next, VH_ACTION_WORDS | VH_IS(TOO)); /* else it means "also" */
    }
    if (token->meaning == VH_W_STATEMENT && next->meaning == VH_W_LIMIT) {
        return !(before &
                 (VH_IS(VERB) | VH_ASKING | VH_DIRECTION_WORDS)); /* "on its highest setting" */
    }
    if (token->meaning == VH_W_UNKNOWN && token->mark == VH_MARK_FOR) {
        return !((before & VH_IS(ROOM)) || follows_full_name(last)) ||
               !vh_token_is(next, VH_JOINTS & ~VH_IS(AND)); /* a purpose */
    }
    /* "from 24 to 21" needs only its end, but "on from 6 to 9" names hours. */
    return token->mark != VH_MARK_FROM || next->mark != VH_MARK_TO ||
           !vh_token_is(token, VH_VALUE_WORDS | VH_ADJECTIVE_WORDS) ||
           (before & (VH_IS(POWER) | VH_IS(ON))) || !(before & (VH_IS(VERB) | VH_DIRECTION_WORDS));
}

bool vh_settle_idioms(vh_sentence *sentence, vh_mentions *except)
{
    vh_token *to = vh_first_token(sentence);
    vh_meanings before = 0;
    bool has_exception = false;
    for (const vh_token *from = to; from < sentence->end;) {
        vh_token token = *from++;
        if (excepts(from - 1, before)) {
            while (token.value && to[-1].meaning == VH_W_ROOM) {
                vh_mentions_add(except, --to); /* 厨房除外 */
            }
            from = token.value ? from : read_exception(from, except);
            has_exception = !vh_set_is_empty(except->rooms) || !vh_set_is_empty(except->devices);
            if (has_exception) {
                continue;
            }
            token.meaning = VH_W_UNKNOWN; /* it excepts nothing that we know */
        }
        if (settle(&token, to - 1, from, before, sentence->language == VH_ENGLISH)) {
            before |= vh_token_meaning(&token);
            *to++ = token;
        }
    }
    vh_sentence_end_at(sentence, to);
    vh_settle_loose_verbs(sentence);
    return has_exception;
}
