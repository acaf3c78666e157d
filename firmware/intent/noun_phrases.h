/* Reads a name that is said in part, in another order, or with everyday words. */
#ifndef VH_INTENT_NOUN_PHRASES_H
#define VH_INTENT_NOUN_PHRASES_H

#include "intent/tokens.h"

/*
 * `token` is what the lexicon and the whole names make of the start of `text`. If a phrase says
 * more, it takes that token's place. "The kitchen light" stays two tokens: a room and a kind.
 */
void vh_read_noun_phrase(vh_sentence *sentence, const char *text, vh_token *token);

#endif
