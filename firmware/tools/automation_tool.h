/* Private to the tools: smart_automation, which gives the commands that are `for_agents`. */
#ifndef VH_TOOLS_AUTOMATION_TOOL_H
#define VH_TOOLS_AUTOMATION_TOOL_H

#include "home/home.h"

/* Whether the home offers the tool. */
bool vh_commands_are_offered(const vh_home *home);

/* Writes the description of its one argument, "command", inside an open JSON string. */
void vh_commands_emit_usage(vh_out *out, const vh_home *home);

/* Writes one JSON object. */
vh_outcome vh_commands_run(const vh_transaction *transaction, vh_text input, vh_out *out);

#endif
