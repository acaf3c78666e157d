/* Private to the agent: the system prompt. */
#ifndef VH_AGENT_PROMPT_H
#define VH_AGENT_PROMPT_H

#include "home/home.h"

/*
 * Writes it inside an open JSON string. It holds no clock and no state of a device, so that a
 * server can keep it cached from one request to the next. Call it without the home's lock.
 */
void vh_prompt_emit(vh_out *out, vh_home *home);

#endif
