/* First pass: a sentence becomes tokens. Fillers are gone, and a number is one token. */
#ifndef VH_INTENT_TOKENS_H
#define VH_INTENT_TOKENS_H

#include "intent/intent.h"
#include "intent/names.h"
#include "intent/words.h"

#define VH_MAX_TOKENS 64
#define VH_MAX_DEVICE_WORDS VH_BY_PROFILE(16, 48, 48) /* sets; a phrase may need three */

/* What a token was read as. See uses.h. */
typedef enum {
    VH_UNUSED,
    VH_USED_AS_GRAMMAR,  /* it joins clauses, or gives their mood */
    VH_USED_AS_TARGET,   /* it says which devices */
    VH_USED_AS_ACTION,   /* it sets a field, or says which field or how far */
    VH_USED_AS_QUESTION, /* it is part of a question */
    VH_USED_AS_ASIDE,    /* it is part of a remark or a reason */
    VH_USED_TO_SPARE,    /* it is part of a clause that says what to leave alone */
} vh_use;

typedef struct {
    vh_key key;            /* its name in the home's index, whatever its meaning; or 0 */
    vh_text text;          /* within the normalised sentence */
    const char *id;        /* from the lexicon; or NULL */
    const vh_set *devices; /* that it may mean, if it is one of VH_NAMING_WORDS */
    const vh_set *by_name; /* those of them whose own names say so; NULL if that is all or none */
    const vh_set *rooms;   /* that a ROOM may mean, if there are several; else NULL */
    bool is_plural;        /* of a ROOM: it means all of its rooms, as a floor does */
    bool is_partial;       /* it names devices with no word for a thing: "the left one" */
    bool is_specific;      /* as a vh_thing is */
    int32_t value;
    vh_meaning meaning;
    vh_mark mark;
    vh_unit unit;
    vh_verb_class verb_class;
    vh_use use;
} vh_token;

typedef struct {
    /* For the caller to set. */
    const vh_layout *layout;
    const vh_name_index *names;
    unsigned here;  /* the speaker's room, or VH_NONE */
    bool for_later; /* the words of timers, rules and preferences count */

    vh_language language;
    bool says_here; /* "in this room": then "all" is not the whole home */
    vh_unit scale;  /* Celsius or Fahrenheit, if one is named with no number; else VH_UNIT_NONE */
    bool says_back; /* "send it back", "go back a song" */
    bool says_each; /* it ends with "both" or "all of them" */
    vh_token *end;
    vh_token slots[VH_MAX_TOKENS + 2]; /* a BREAK of no length stands on each side of the tokens */
    unsigned set_count;
    vh_set sets[VH_MAX_DEVICE_WORDS]; /* what the tokens' `devices` point to */
    char text[VH_MAX_SENTENCE + 1];   /* lower case, half width, simplified, single spaces */
} vh_sentence;

static inline vh_token *vh_first_token(vh_sentence *sentence)
{
    return sentence->slots + 1;
}

/* The rooms that a ROOM may mean. */
static inline vh_set vh_token_rooms(const vh_token *token)
{
    return token->rooms ? *token->rooms : vh_set_of((unsigned)token->value);
}

/* Fills in the rest of a sentence. False if it is too long. */
bool vh_tokenize(vh_sentence *sentence, vh_text text);

/* Makes `end` the end of the tokens. */
void vh_sentence_end_at(vh_sentence *sentence, vh_token *end);

/* Gives a word that the grammar never sees a meaning that it knows. */
void vh_token_simplify(vh_token *token);

bool vh_token_is(const vh_token *token, vh_meanings meanings);

/* Its meaning, as a set of one. It must be one that the grammar sees. */
vh_meanings vh_token_meaning(const vh_token *token);

/* The first token with such a meaning, or NULL. */
const vh_token *vh_tokens_find(const vh_token *token, const vh_token *end, vh_meanings meanings);

/* Of a temperature. A plain number from 55 up is not Celsius in any room. */
static inline bool vh_may_be_fahrenheit(const vh_token *number)
{
    return number->unit == VH_UNIT_FAHRENHEIT ||
           (number->unit != VH_UNIT_CELSIUS && number->value >= VH_WHOLE(55));
}

/* Of a light, for which a plain number from 1000 up is a white. */
static inline bool vh_may_be_kelvin(const vh_token *number)
{
    bool is_plain = number->unit == VH_UNIT_NONE || number->unit == VH_UNIT_DEGREES;
    return number->unit == VH_UNIT_KELVIN || (is_plain && number->value >= VH_WHOLE(1000));
}

/* A temperature in Fahrenheit or, with `is_difference`, a difference of two, in Celsius. */
static inline int32_t vh_to_celsius(int32_t fahrenheit, bool is_difference)
{
    int32_t degrees = is_difference ? fahrenheit : fahrenheit - VH_WHOLE(32);
    return degrees / 9 * 5 + degrees % 9 * 5 / 9;
}

#endif
