/*
 * Example requests with the right calls, in the rooms of the present home. A small model needs
 * them: without them, it often names the room and leaves out what to change.
 *
 * Their wording and order were tuned on a real model. After an edit, measure it again with
 * `velahome bench intents --ask`.
 */
#ifndef VH_TOOLS_EXAMPLES_H
#define VH_TOOLS_EXAMPLES_H

#include "home/layout.h"

/* Both write inside an open JSON string. */

/* Writes the examples that end the description of a tool. Some tools have none. */
void vh_examples_emit_for_tool(vh_out *out, const vh_layout *layout, const char *tool);

/* Writes the examples of the system prompt, two lines for each. */
void vh_examples_emit_for_prompt(vh_out *out, const vh_layout *layout);

#endif
