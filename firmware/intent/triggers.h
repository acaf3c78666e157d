/* Reads the condition of a rule: "when someone is in the hall", 卧室湿度低于40%就. */
#ifndef VH_INTENT_TRIGGERS_H
#define VH_INTENT_TRIGGERS_H

#include "intent/parser.h"

/* Takes the condition out of the tokens, into p->trigger. False if there is none that is clear. */
bool vh_take_trigger(parser *p);

/* Picks the one reading that a rule for these devices watches. False if there is not just one. */
bool vh_place_trigger(parser *p, vh_set devices);

#endif
