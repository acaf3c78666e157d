/* The part of a sentence that makes it a timer, a rule or a preference. */
#ifndef VH_INTENT_DEFERRAL_H
#define VH_INTENT_DEFERRAL_H

#include "intent/parser.h"

/* Takes that part out of the tokens, into p->deferral. False if there is none that is clear. */
bool vh_take_deferral(parser *p);

/* The command that keeps the steps; NULL if this firmware lacks it. */
const vh_command *vh_deferral_command(const vh_home *home, const vh_deferral *deferral);

/* Once the rest is planned: whether all of it can be kept, and was meant to be. */
bool vh_check_deferral(parser *p);

#endif
