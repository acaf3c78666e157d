/* Private to the tools: smart_history_query, which tells when and why devices last changed. */
#ifndef VH_TOOLS_HISTORY_TOOL_H
#define VH_TOOLS_HISTORY_TOOL_H

#include "home/changes.h"
#include "tools/search.h"

/* A hosted home has no room for it. It is inline, so that a build with no homes drops the tool. */
static inline bool vh_history_tool_is_offered(const vh_home *home)
{
    return vh_search_is_offered(home) && !home->hosted && vh_changes_are_kept(home);
}

/*
 * Takes the arguments of smart_device_query, and writes one JSON object with a page of the changes
 * of those devices, the newest first.
 */
vh_outcome vh_history_tool_run(const vh_home *home, vh_text input, vh_out *out);

#endif
