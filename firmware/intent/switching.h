/* On and off, open and close, lock and unlock, and the choices that a home names itself. */
#ifndef VH_INTENT_SWITCHING_H
#define VH_INTENT_SWITCHING_H

#include "intent/reader.h"

/* `power` is a VH_POWER_*. Refuses a verb that is unclear for the kind: "turn on the lock". */
void vh_read_switching(reader *r, int power, vh_verb_class verb_class);

/* The choice of the kind that a token names in the home's own words; or NULL. */
const vh_name *vh_named_choice(const reader *r, const vh_token *token);

#endif
