/* Takes fixed phrases off normalised text. A list is separated by '|'; the longest item wins. */
#ifndef VH_INTENT_FRAMES_H
#define VH_INTENT_FRAMES_H

#include "home/home.h"
#include "intent/phrase_lists.inc"

/* These take a phrase off the start, or off the end. False if none stands there. */
bool vh_take_opening(vh_text *text, const char *list);
bool vh_take_closing(vh_text *text, const char *list);

/* Whether the text starts, or ends, with such a phrase. */
static inline bool vh_opens_with(vh_text text, const char *list)
{
    return vh_take_opening(&text, list);
}

static inline bool vh_closes_with(vh_text text, const char *list)
{
    return vh_take_closing(&text, list);
}

/* Whether a word may start at this byte. One may start at any Chinese character. */
bool vh_is_word_start(vh_text text, size_t at);

/* Splits `text` at the first phrase: gives what is before it, and keeps what is after. */
bool vh_split_at(vh_text *text, const char *list, vh_text *before);

/* Takes one of the home's wake words off the start. */
bool vh_take_wake_word(vh_text *text, const vh_layout *layout, const vh_name_index *names);

#endif
