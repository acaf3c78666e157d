/* Verbs that are an operation only if the sentence has no other verb: "skip", "go back". */
#ifndef VH_INTENT_LOOSE_VERBS_H
#define VH_INTENT_LOOSE_VERBS_H

#include "intent/tokens.h"

/* Gives such a verb the meaning that the rest of the sentence leaves for it. */
void vh_settle_loose_verbs(vh_sentence *sentence);

#endif
