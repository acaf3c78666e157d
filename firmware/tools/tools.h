/*
 * The registry. A home offers, in this order:
 *
 *   - a tool for each kind that it has and can set; kinds with the same `tool` share one;
 *   - smart_env_query, which reads rooms;
 *   - smart_device_query, which finds devices, unless it is the default home;
 *   - smart_history_query, which tells of their changes, unless it is the default or is `hosted`;
 *   - smart_automation, which gives the commands that are `for_agents`, if there are any. The
 *     default home offers it only if it is `hosted`. Its description joins the `usage` of each
 *     such command with " | ", in the order in which their parts were added.
 */
#ifndef VH_TOOLS_TOOLS_H
#define VH_TOOLS_TOOLS_H

#include "home/home.h"

#define VH_QUERY_TOOL "smart_env_query"
#define VH_SEARCH_TOOL "smart_device_query"
#define VH_HISTORY_TOOL "smart_history_query"
#define VH_AUTOMATION_TOOL "smart_automation"

/*
 * The most bytes that the tools of a `hosted` home take as a JSON array. A home that would need
 * more has its rooms and devices left out of the schemas. If that is not enough, its last tools
 * that set devices are not listed. They can still be called, also through smart_automation.
 */
#ifndef VH_HOSTED_TOOLS_SIZE
#define VH_HOSTED_TOOLS_SIZE 8192
#endif

typedef enum {
    VH_TOOL_OK,
    VH_TOOL_REFUSED, /* the output is a JSON object that says why */
    VH_TOOL_UNKNOWN, /* not one of ours: nothing was written to the output or the audit */
} vh_tool_status;

/* The name of the index-th tool; NULL past the last. */
const char *vh_tools_name(const vh_home *home, unsigned index);

/* Writes {"name","description",`schema_key`} for each tool, as items of an open JSON array. */
void vh_tools_describe_all(vh_out *out, const vh_home *home, const char *schema_key);

/* The same for the index-th tool alone. */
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
vh_tool_status vh_tools_run(const vh_transaction *transaction, const vh_call *call, vh_out *out);

/*
 * The same for a request that needs no parsing, and whose devices may be any of one kind. It passes
 * the gate, and is audited as a call of that kind's tool with the arguments of vh_args_emit().
 */
vh_tool_status vh_tools_write(const vh_transaction *transaction, const vh_request *request,
                              vh_out *out);

/* Writes the words with which upstream's agent answers a call to a tool that nobody has. */
void vh_tools_emit_unknown(vh_out *out, vh_text name);

#endif
