/* Sentences for the user, in the language that they used, written inside an open JSON string. */
#ifndef VH_INTENT_REPLY_H
#define VH_INTENT_REPLY_H

#include "intent/plan.h"

/*
 * Why a plan does nothing, or the question that would settle it; else how things stand now with
 * everything that it asked about or changed. In a transaction.
 */
void vh_reply(vh_out *out, const vh_home *home, const vh_plan *plan);

#endif
