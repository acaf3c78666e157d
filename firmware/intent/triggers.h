/* Reads the condition of a rule: "when someone is in the hall", 卧室湿度低于40%就. */
#ifndef VH_INTENT_TRIGGERS_H
#define VH_INTENT_TRIGGERS_H

#include "intent/parser.h"

/* Takes the condition out of the tokens, into p->trigger. False if there is none that is clear. */
bool vh_take_trigger(parser *p);

/* Picks the one reading that a rule for these devices watches. False if there is not just one. */
bool vh_place_trigger(parser *p, vh_set devices);

/* Reads all of the tokens as a state, such as "the door open". Returns the devices that it fits. */
vh_set vh_read_event(parser *p);

/* Makes the condition on one device. False if the words that were read do not suit it. */
bool vh_condition_on(const parser *p, unsigned device, vh_condition *condition);

#endif
