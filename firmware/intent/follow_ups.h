/* Sentences that lean on the one before: "the bedroom too", "again", "turn them off". */
#ifndef VH_INTENT_FOLLOW_UPS_H
#define VH_INTENT_FOLLOW_UPS_H

#include "intent/plan.h"
#include "intent/tokens.h"

/*
 * Writes the whole sentence that a follow-up stands for into `whole`, which is an empty buffer.
 * Returns false if `text` is no follow-up to `last`. Call it with the home locked.
 */
bool vh_follow_up_expand(const vh_exchange *last, vh_home *home, vh_text text, vh_out *whole);

/* Makes "them" a word for these devices, unless the sentence names others. */
void vh_follow_up_bind_them(vh_sentence *sentence, const vh_set *them);

/* Notes what `last->sentence` did when it was carried out, for the next one to lean on. */
void vh_follow_up_remember(vh_exchange *last, const vh_home *home, const vh_plan *plan);

#endif
