/* Reads the time of a timer. There is no calendar: a time is always counted from now. */
#ifndef VH_INTENT_TIMES_H
#define VH_INTENT_TIMES_H

#include "intent/parser.h"

/* Takes the time around `unit` out of the tokens, into p->deferral. False if it is not clear. */
bool vh_take_time(parser *p, vh_token *unit);

/* Why a sentence with a time or a condition cannot be kept. */
vh_verdict vh_why_not_timed(const vh_sentence *sentence);

#endif
