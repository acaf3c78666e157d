/* The commands that concern the conversation: ask, say, smarthome_nl, set_llm and config_reset. */
#ifndef VH_AGENT_COMMANDS_H
#define VH_AGENT_COMMANDS_H

#include "agent/agent.h"

/* Runs a line if its command is one of these; else prints nothing and returns false. */
bool vh_agent_run(vh_agent *agent, vh_text line);

#endif
