/*
 * Wakes the agent's model for timers and rules, through its message bus. Each request is a message
 * on the channel "system", in a chat that no user is in. The chat id carries its authority.
 */
#ifndef VH_PORTS_OPENVELA_WAKES_H
#define VH_PORTS_OPENVELA_WAKES_H

#include "automation/waking.h"

/* Posts the requests that wait. It may wait for the agent's bus, so call it with no lock held. */
void vh_wakes_post(vh_home *home);

/* Notes which message the agent is now answering. Call it with the home locked. */
void vh_wakes_note_message(const char *channel, const char *chat_id);

/* The id and the authority of that message, if it is such a request; else NULL. */
const vh_wake *vh_wakes_current(void);

#endif
