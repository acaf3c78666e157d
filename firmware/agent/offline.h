/* Private to the agent: sentences that the offline language takes, and what a model hears of them.
 */
#ifndef VH_AGENT_OFFLINE_H
#define VH_AGENT_OFFLINE_H

#include "agent/agent.h"

/*
 * Runs a sentence, and returns the reply, which lasts until the agent's next call. A sentence that
 * called a tool joins the conversation as if the model had made those calls, so that "turn it off"
 * means the same to the model as to the user.
 */
vh_text vh_offline_run(vh_agent *agent, vh_text sentence);

#endif
