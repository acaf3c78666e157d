/* Private to the agent: the start and the end of one turn of the conversation. */
#ifndef VH_AGENT_TURN_H
#define VH_AGENT_TURN_H

#include "agent/agent.h"

#define VH_OWN_CALL_ID "vh_call_" /* starts the ids that the firmware gives to calls */

/* Adds the user's request. A turn that a failure left open is ended first. */
void vh_turn_begin(vh_agent *agent, vh_text request);

/* Adds the answer. */
void vh_turn_end(vh_agent *agent, vh_text answer);

#endif
