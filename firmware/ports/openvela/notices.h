/* Tells people on the agent's channels what has come of the things that they asked for. */
#ifndef VH_PORTS_OPENVELA_NOTICES_H
#define VH_PORTS_OPENVELA_NOTICES_H

#include "home/home.h"

/* Has the home report to this module. */
void vh_notices_attach(vh_home *home);

/* Queues a message for the owner's channel, if one is named. Call it with the home locked. */
void vh_notices_tell_owner(const char *english, const char *chinese, const char *detail);

/* Sends what is queued. It may wait for the agent's bus, so call it with no lock held. */
void vh_notices_send(void);

#endif
