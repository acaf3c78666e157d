/* Looks words up in the tables that are generated from words/. */
#ifndef VH_INTENT_LEXICON_H
#define VH_INTENT_LEXICON_H

#include "intent/words.h"

typedef struct {
    vh_meaning meaning;
    int16_t value;
    const char *id; /* or NULL; words.h says what it is for each meaning */
} vh_word;

/* The simplified form of a traditional character that the words use; else the character itself. */
uint32_t vh_lexicon_simplify(uint32_t character);

/* A '|' list of the words that may be misspelt. */
extern const char vh_lexicon_typos[];

/* Whether the first `len` bytes of NUL-terminated `text` end with a whole word. `len` > 0. */
bool vh_ends_word(const char *text, size_t len);

/* The length of the first word, character or number of NUL-terminated `text`, which is not empty.
 */
size_t vh_word_length(const char *text);

/*
 * The length of the longest phrase that starts NUL-terminated, normalised `text`; 0 if none does.
 * With `for_later`, the words of timers, rules and preferences count too, and come first.
 */
size_t vh_lexicon_match(const char *text, bool for_later, vh_word *word);

/* Looks in operations.txt for a phrase of at least `len` bytes. Else returns `len`. */
size_t vh_lexicon_match_operation(const char *text, size_t len, vh_word *word);

#endif
