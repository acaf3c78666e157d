/* Settles what the names in a sentence mean, once all of its tokens are known. */
#ifndef VH_INTENT_NARROWING_H
#define VH_INTENT_NARROWING_H

#include "intent/tokens.h"

/*
 * Joins words that stand apart and name one thing. The answer to a question back is such a word,
 * since it is read after the request: "open the curtain" and "the left one".
 */
void vh_narrow_names(vh_sentence *sentence);

/* The devices that a word for a fan may mean, if it is not about the fan of an AC. */
vh_set vh_fans(const vh_sentence *sentence);

#endif
