/* Takes fixed phrases off normalised text. A list is separated by '|'; the longest item wins. */
#ifndef VH_INTENT_FRAMES_H
#define VH_INTENT_FRAMES_H

#include "home/home.h"

/* These take a phrase off the start, or off the end. False if none stands there. */
bool vh_take_opening(vh_text *text, const char *list);
bool vh_take_closing(vh_text *text, const char *list);

/* Splits `text` at the first phrase: gives what is before it, and keeps what is after. */
bool vh_split_at(vh_text *text, const char *list, vh_text *before);

/* Takes one of the home's wake words off the start. */
bool vh_take_wake_word(vh_text *text, const vh_layout *layout, const vh_name_index *names);

#endif
