/* Reads one token, from the lexicon and from the home's own names. */
#ifndef VH_INTENT_LOOKUP_H
#define VH_INTENT_LOOKUP_H

#include "intent/tokens.h"

/*
 * Reads the token that starts normalised `text`, which is not empty. `mark` is the preposition
 * before it. A word for something that the home lacks becomes one of VH_FOREIGN_WORDS.
 */
void vh_look_up(vh_sentence *sentence, const char *text, vh_mark mark, vh_token *token);

/* The devices of the kinds in a '|' list of ids. */
vh_set vh_devices_of_kinds(const vh_layout *layout, const char *ids);

/*
 * Makes a token a word for these devices, and keeps its meaning if it is such a word already. If
 * there are none, or the sentence names too many, it names a device that we cannot control.
 */
void vh_token_name_devices(vh_sentence *sentence, vh_token *token, vh_set devices);

/* Reads a verb from the word files alone, whatever the home's names are. */
void vh_look_up_verb(vh_sentence *sentence, const char *verb, vh_token *token);

#endif
