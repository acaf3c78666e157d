#include "intent/tokens.h"

#include "intent/frames.h"
#include "intent/lexicon.h"
#include "intent/lookup.h"
#include "intent/narrowing.h"
#include "intent/normalize.h"
#include "intent/roles.h"

#define SHORTEST_MISSPELT 5 /* bytes */

typedef enum { COMPARES_NOTHING, COMPARES_SECOND_ROOM, COMPARES_ANY_ROOM } comparison;

/* What skipped words leave for the next token. */
typedef struct {
    vh_mark mark;
    vh_unit unit;
    bool hailed;
    comparison compares;
} pending;

vh_meanings vh_token_meaning(const vh_token *token)
{
    return (vh_meanings)1 << token->meaning;
}

bool vh_token_is(const vh_token *token, vh_meanings meanings)
{
    return token->meaning < VH_W_FILLER && (vh_token_meaning(token) & meanings);
}

const vh_token *vh_tokens_find(const vh_token *token, const vh_token *end, vh_meanings meanings)
{
    for (; token < end; token++) {
        if (vh_token_is(token, meanings)) {
            return token;
        }
    }
    return NULL;
}

void vh_sentence_end_at(vh_sentence *sentence, vh_token *end)
{
    *end = sentence->slots[0];
    sentence->end = end;
}

/* Whether two words differ by one slip, or in a long word by one syllable. */
static bool is_near(vh_text a, vh_text b)
{
    size_t start = 0, slack = b.len > 9 ? 3 : 1;
    while (start < a.len && start < b.len && a.at[start] == b.at[start]) {
        start++;
    }
    while (start < a.len && start < b.len && a.at[a.len - 1] == b.at[b.len - 1]) {
        a.len--;
        b.len--;
    }
    if (start < 2) {
        return false;
    }
    return (a.len <= start + slack && b.len <= start + slack) ||
           (a.len == start + 2 && b.len == a.len && a.at[start] == b.at[start + 1] &&
            a.at[start + 1] == b.at[start]); /* swapped */
}

/* Reads an unknown word as the item of a '|' list that it nearly spells, if there is one. */
static bool respell_from(vh_sentence *sentence, const char *list, vh_token *token)
{
    vh_text word = token->text;
    for (vh_text rest = vh_text_of(list); rest.len;) {
        vh_text known = vh_text_until(&rest, '|');
        if (is_near(word, known)) {
            vh_look_up(sentence, known.at, VH_MARK_NONE, token);
            token->text = word;
            return true;
        }
    }
    return false;
}

static void respell(vh_sentence *sentence, vh_token *token)
{
    const vh_layout *layout = sentence->layout;
    bool found = respell_from(sentence, vh_lexicon_typos, token);
    for (unsigned i = 0; !found && i < layout->room_count; i++) {
        found = respell_from(sentence, layout->rooms[i].label.names[VH_ENGLISH], token);
    }
}

/* "not warm enough" complains as "too cold" does. */
static void fold_enough(vh_sentence *sentence, vh_token *adjective)
{
    if (adjective > sentence->slots && adjective[-1].meaning == VH_W_NOT) {
        adjective[-1].meaning = VH_W_TOO;
        adjective[-1].value = 1;
    }
}

/* 我卧室 is "my bedroom", but "the baby bedroom", "the other bedroom" and 小卧室 are not. */
static void fold_qualifier(vh_sentence *sentence, vh_token *word)
{
    if (word->meaning == VH_W_SUBJECT && word->value) {
        sentence->end--;
    } else if (vh_token_is(word, VH_IS(SUBJECT) | VH_IS(OTHERS) | VH_IS(SPEED))) {
        word->meaning = VH_W_OTHER_ROOM;
    }
}

static bool may_be_listed_without_and(const vh_layout *layout, const vh_token *token)
{
    const vh_kind *kind = layout->devices[vh_set_first(*token->devices)].kind;
    return vh_is_lamp(kind) || vh_is_thermostat(kind);
}

/* Two device words in a row name one thing: "the strip light". 灯空调 names two. */
static void join_names(vh_sentence *sentence, vh_token *first, vh_token *second)
{
    vh_set both = vh_set_intersection(*first->devices, *second->devices);
    if (!vh_set_is_empty(both)) {
        sentence->set_count--; /* the last set is that of `second` */
        sentence->sets[first->devices - sentence->sets] = both;
        second->devices = first->devices;
    } else if (!may_be_listed_without_and(sentence->layout, first) ||
               !may_be_listed_without_and(sentence->layout, second)) {
        first->meaning = VH_W_OTHER_DEVICE;
        second->meaning = VH_W_OTHER_DEVICE;
    }
}

/* Notes what a word leaves for the next token. Returns false if it is no such word. */
static bool fold_forward(vh_sentence *sentence, const vh_token *token, pending *next)
{
    switch (token->meaning) {
    case VH_W_FILLER:
        sentence->says_here = sentence->says_here || token->value == 1;
        sentence->says_back = sentence->says_back || token->value == 2;
        return true;
    case VH_W_MARK:
        next->mark = (vh_mark)token->value;
        if (next->mark == VH_MARK_FROM && next->compares == COMPARES_NOTHING) {
            next->compares = COMPARES_SECOND_ROOM;
        }
        return true;
    case VH_W_LIKENESS:
        next->compares = token->value ? COMPARES_ANY_ROOM : COMPARES_SECOND_ROOM;
        return true;
    case VH_W_UNIT:
        next->unit = (vh_unit)token->value;
        if (next->unit == VH_UNIT_CELSIUS || next->unit == VH_UNIT_FAHRENHEIT) {
            sentence->scale = next->unit;
        }
        return true;
    default:
        return token->meaning == VH_W_HAIL;
    }
}

static void become_power(vh_token *token, vh_verb_class verb_class)
{
    token->meaning = VH_W_POWER;
    token->verb_class = verb_class;
}

void vh_token_simplify(vh_token *token)
{
    switch (token->meaning) {
    case VH_W_POINT: /* away from a number, 点 is "a little" */
        token->meaning = VH_W_STEP;
        token->value = -1;
        break;
    case VH_W_PLUS_HALF:
        token->meaning = VH_W_UNKNOWN;
        break;
    case VH_W_OPENS:
        become_power(token, VH_VERB_OPENS);
        break;
    case VH_W_STOPS:
        become_power(token, VH_VERB_STOPS);
        break;
    case VH_W_LOCKS:
        become_power(token, VH_VERB_LOCKS);
        break;
    case VH_W_ARMS:
        become_power(token, VH_VERB_ARMS);
        break;
    default:
        break;
    }
}

/* Returns whether the token stands for itself, rather than adding to a neighbour. */
static bool fold(vh_sentence *sentence, vh_token *token, pending *next)
{
    vh_token *last = sentence->end - 1;
    bool hailed = next->hailed;
    next->hailed = token->meaning == VH_W_HAIL;
    bool after_wake_word = last->meaning == VH_W_UNKNOWN && last->value;
    if (after_wake_word && !vh_token_is(token, VH_TARGET_WORDS | VH_IS(EXCEPT) | VH_IS(TOPIC))) {
        sentence->end = last--; /* "hey robot, turn" calls a name; "hey, shed lights" does not */
    }
    if (fold_forward(sentence, token, next)) {
        return false;
    }
    bool touches = token->text.at - (last->text.at + last->text.len) <= 1;
    if (token->meaning == VH_W_ENOUGH) {
        fold_enough(sentence, last);
        return false;
    }
    bool ends_compound = token->meaning == VH_W_OTHER_DEVICE && sentence->language == VH_CHINESE;
    if (touches && last->meaning == VH_W_UNKNOWN &&
        (token->meaning == VH_W_UNKNOWN || ends_compound)) {
        last->text.len = (size_t)(token->text.at - last->text.at) + token->text.len;
        last->meaning = token->meaning; /* 燃气阀 is one device */
        return false;
    }
    if (token->meaning == VH_W_UNKNOWN) {
        token->value = hailed && last == sentence->slots && token->text.len > 3;
    } else if (token->meaning == VH_W_STATEMENT) {
        if (touches && last->meaning == VH_W_VERB && sentence->language == VH_ENGLISH) {
            token->meaning = VH_W_PRONOUN; /* "set its fan" */
        }
    } else if (touches && vh_token_is(token, VH_IS(ROOM) | VH_IS(HOUSE))) {
        fold_qualifier(sentence, last);
    } else if (vh_token_is(last, VH_DEVICE_WORDS) && vh_token_is(token, VH_DEVICE_WORDS)) {
        join_names(sentence, last, token);
    }
    vh_token_simplify(token);
    return true;
}

/* Gives a token what the words before it have left. */
static void finish(vh_token *token, const pending *next, bool after_a_room)
{
    bool is_compared = next->compares == COMPARES_ANY_ROOM ||
                       (next->compares == COMPARES_SECOND_ROOM && after_a_room);
    if (token->meaning == VH_W_ROOM && is_compared) {
        token->meaning = VH_W_TALK; /* "as bright as the bedroom", "... from the kitchen" */
    }
    token->mark = next->mark;
    if (next->unit == VH_UNIT_CELSIUS || next->unit == VH_UNIT_FAHRENHEIT) {
        token->unit = next->unit; /* 华氏七十度 */
    }
}

/* A wake word stands before everything else, or after a pause. */
static bool skip_wake_word(const vh_sentence *sentence, const char **at)
{
    if (sentence->end[-1].meaning != VH_W_BREAK) {
        return false;
    }
    vh_text rest = vh_text_of(*at);
    bool is_called = vh_take_wake_word(&rest, sentence->layout, sentence->names);
    *at = rest.at;
    return is_called;
}

bool vh_tokenize(vh_sentence *sentence, vh_text text)
{
    sentence->language = VH_ENGLISH;
    sentence->says_here = false;
    sentence->scale = VH_UNIT_NONE;
    sentence->says_back = false;
    sentence->says_each = false;
    sentence->set_count = 0;
    sentence->slots[0] = (vh_token){.meaning = VH_W_BREAK, .text = {sentence->text, 0}};
    sentence->end = vh_first_token(sentence);
    if (text.len > VH_MAX_SENTENCE) {
        return false;
    }
    sentence->language = vh_normalize(text, sentence->text);
    pending next = {0};
    bool has_room = false;
    for (const char *at = sentence->text; *at;) {
        if (skip_wake_word(sentence, &at)) {
            continue;
        }
        vh_token token;
        vh_look_up(sentence, at, next.mark, &token);
        if (token.meaning == VH_W_UNKNOWN && token.text.len >= SHORTEST_MISSPELT) {
            respell(sentence, &token);
        }
        at += token.text.len;
        if (*at == ' ') {
            at++;
        }
        if (!fold(sentence, &token, &next)) {
            continue;
        }
        if (sentence->end == vh_first_token(sentence) + VH_MAX_TOKENS) {
            return false;
        }
        bool is_room = token.meaning == VH_W_ROOM;
        finish(&token, &next, has_room);
        has_room = has_room || is_room;
        next = (pending){0};
        *sentence->end++ = token;
    }
    vh_sentence_end_at(sentence, sentence->end);
    if (!vh_layout_is_default(sentence->layout)) {
        vh_narrow_names(sentence);
    }
    return true;
}
