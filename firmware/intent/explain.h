/* Shows how a sentence is read, or where the reading stops. It changes nothing. */
#ifndef VH_INTENT_EXPLAIN_H
#define VH_INTENT_EXPLAIN_H

#include "intent/intent.h"

/* Prints one JSON object a line: each clause with its tokens, then each step or the refusal. */
void vh_explain(const vh_intent *intent, vh_home *home, vh_text text, vh_out *out);

#endif
