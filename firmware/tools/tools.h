/* The registry: one tool for each kind that the home has and can write, and one query. */
#ifndef VH_TOOLS_TOOLS_H
#define VH_TOOLS_TOOLS_H

#include "home/home.h"

#define VH_QUERY_TOOL "smart_env_query"

typedef enum {
    VH_TOOL_OK,
    VH_TOOL_REFUSED, /* the output is a JSON object that says why */
    VH_TOOL_UNKNOWN, /* not one of ours: nothing was written to the output or the audit */
} vh_tool_status;

/*
 * One more tool, which a layer above may put in `home->extra_tool`. The default home offers it
 * only if it is `hosted`. It takes one text, "command", and writes one JSON object.
 */
typedef struct vh_extra_tool {
    const char *name;
    const char *description;
    const char *usage; /* the description of "command" */
    vh_outcome (*run)(vh_home *home, vh_out *out, vh_text command);
} vh_extra_tool;

/* The name of the index-th tool; NULL past the last. */
const char *vh_tools_name(const vh_home *home, unsigned index);

/* Writes {"name","description",`schema_key`} for the index-th tool. */
void vh_tools_describe(vh_out *out, const vh_home *home, unsigned index, const char *schema_key);

/*
 * Runs one call as a transaction of its own, from any thread, and writes one JSON object.
 *
 * A buffer never ends up with part of an object. If a write's result does not fit, it is replaced
 * by {"ok":true,"truncated":true}; with no room even for that, the call is refused unrun. A query
 * or a refusal that does not fit becomes the longest refusal that does, down to no text at all;
 * but a failure that left a device changed becomes {"ok":false,"changed":true}.
 */
vh_tool_status vh_tools_call(vh_home *home, vh_origin origin, const vh_call *call, vh_out *out);

/* The same inside the caller's transaction, for calls that succeed or fail together. */
vh_tool_status vh_tools_run(vh_home *home, const vh_call *call, vh_out *out);

/* Writes the words with which upstream's agent answers a call to a tool that nobody has. */
void vh_tools_emit_unknown(vh_out *out, vh_text name);

#endif
