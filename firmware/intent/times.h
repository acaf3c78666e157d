/* Reads lengths of time: a delay, a period, how long to act, and how long a condition must hold. */
#ifndef VH_INTENT_TIMES_H
#define VH_INTENT_TIMES_H

#include "intent/parser.h"

/* These take "in ten minutes" and "for ten minutes" out of the tokens, into p->deferral. */
bool vh_take_time(parser *p);
void vh_take_duration(parser *p);

/* Reads "for ten minutes" at a token of a condition. Returns the token after it, or NULL. */
vh_token *vh_read_hold(const vh_sentence *sentence, vh_token *token, uint32_t *seconds);

/* Why a sentence with a time or a condition cannot be kept. */
vh_verdict vh_why_not_timed(const vh_sentence *sentence);

#endif
