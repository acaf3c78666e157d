/* Runs the tools. tools/catalog.c lists and describes them. */
#include "tools/tools.h"

#include "tools/args.h"
#include "tools/automation_tool.h"
#include "tools/gate.h"
#include "tools/history_tool.h"
#include "tools/query.h"
#include "tools/results.h"
#include "tools/search.h"
#include "tools/served.h"

static const char brief_success[] = "{\"ok\":true,\"truncated\":true}";
static const char brief_damage[] = "{\"ok\":false,\"changed\":true}";
static const char *const brief_refusals[] = {
    "{\"ok\":false,\"error\":\"result too large; ask for less\",\"code\":\"result_too_large\"}",
    "{\"ok\":false,\"truncated\":true}",
    "{\"ok\":false}",
    "{}",
    "",
};

_Static_assert(sizeof brief_damage <= sizeof brief_success, "has_room() reserves room for either");

static bool has_room(const vh_out *out)
{
    return !out->overflow && out->size - out->len >= sizeof brief_success;
}

static void replace(vh_out *out, size_t start, const char *answer)
{
    vh_out_rewind(out, start);
    vh_out_raw(out, vh_text_of(answer));
}

static void replace_with_refusal(vh_out *out, size_t start, const vh_home *home)
{
    if (!vh_set_is_empty(home->changed)) {
        replace(out, start, brief_damage);
    }
    for (size_t i = 0; out->overflow; i++) {
        replace(out, start, brief_refusals[i]);
    }
}

/* Ends a call whose answer began at `start`. One that did not fit becomes a brief one. */
static vh_tool_status finish(const vh_home *home, bool ok, size_t start, vh_out *out)
{
    if (out->overflow && ok) {
        replace(out, start, brief_success);
    } else if (out->overflow) {
        replace_with_refusal(out, start, home);
    }
    return ok ? VH_TOOL_OK : VH_TOOL_REFUSED;
}

/* Nobody could be told of a change, so none may happen. The caller's own overflow stays visible. */
static vh_tool_status refuse_unrun(const vh_transaction *transaction, const vh_call *call,
                                   vh_out *out)
{
    vh_audit_call(transaction, call, VH_OUTCOME_REFUSED);
    if (out->overflow) {
        return VH_TOOL_REFUSED;
    }
    out->overflow = true;
    return finish(transaction->home, false, out->len, out);
}

/* Audits a call that wrote to no device itself, and returns whether it has succeeded. */
static bool note(const vh_transaction *transaction, const vh_call *call, vh_outcome outcome)
{
    vh_audit_call(transaction, call, outcome);
    return outcome == VH_OUTCOME_READ || outcome == VH_OUTCOME_DONE;
}

static bool write_request(const vh_transaction *transaction, const vh_call *call,
                          const vh_request *request, vh_out *out)
{
    vh_outcome outcome = vh_gate_one(transaction, request, out);
    if (outcome != VH_OUTCOME_DONE) {
        return note(transaction, call, outcome);
    }
    vh_result result = vh_write(transaction, call, request);
    vh_result_emit(out, transaction->home, request, &result);
    return vh_outcome_is_written(result.outcome);
}

/* `kind` is that of a tool which sets devices, and NULL for the others. */
static bool run(const vh_transaction *transaction, const vh_kind *kind, const vh_call *call,
                vh_out *out)
{
    if (kind) {
        vh_request request;
        if (!vh_args_parse(transaction, kind, call->input, &request, out)) {
            return note(transaction, call, VH_OUTCOME_REFUSED);
        }
        return write_request(transaction, call, &request, out);
    }
    if (vh_text_is(call->tool, VH_QUERY_TOOL)) {
        return note(transaction, call, vh_query_run(transaction->home, call->input, out));
    }
    if (vh_search_is_offered(transaction->home) && vh_text_is(call->tool, VH_SEARCH_TOOL)) {
        return note(transaction, call, vh_search_run(transaction->home, call->input, out));
    }
    if (vh_history_tool_is_offered(transaction->home) && vh_text_is(call->tool, VH_HISTORY_TOOL)) {
        return note(transaction, call, vh_history_tool_run(transaction->home, call->input, out));
    }
    return note(transaction, call, vh_commands_run(transaction, call->input, out));
}

static bool is_general_tool(const vh_home *home, vh_text name)
{
    return vh_text_is(name, VH_QUERY_TOOL) ||
           (vh_text_is(name, VH_SEARCH_TOOL) && vh_search_is_offered(home)) ||
           (vh_text_is(name, VH_HISTORY_TOOL) && vh_history_tool_is_offered(home)) ||
           (vh_text_is(name, VH_AUTOMATION_TOOL) && vh_commands_are_offered(home));
}

vh_tool_status vh_tools_run(const vh_transaction *transaction, const vh_call *call, vh_out *out)
{
    const vh_home *home = transaction->home;
    const vh_kind *kind = vh_served_kind(&home->layout, call->tool);
    if (!kind && !is_general_tool(home, call->tool)) {
        return VH_TOOL_UNKNOWN;
    }
    if (!has_room(out)) {
        return refuse_unrun(transaction, call, out);
    }
    size_t start = out->len;
    return finish(home, run(transaction, kind, call, out), start, out);
}

vh_tool_status vh_tools_write(const vh_transaction *transaction, const vh_request *request,
                              vh_out *out)
{
    char buffer[VH_ARGS_SIZE];
    vh_out input = vh_out_buffer(buffer, sizeof buffer);
    vh_args_emit(&input, &transaction->home->layout, request);
    vh_call call = {vh_text_of(request->kind->tool), vh_out_text(&input)};
    if (!has_room(out)) {
        return refuse_unrun(transaction, &call, out);
    }
    size_t start = out->len;
    return finish(transaction->home, write_request(transaction, &call, request, out), start, out);
}

vh_tool_status vh_tools_call(vh_home *home, vh_origin origin, const vh_call *call, vh_out *out)
{
    vh_transaction transaction = vh_begin(home, origin);
    vh_tool_status status = vh_tools_run(&transaction, call, out);
    vh_end(&transaction);
    return status;
}

void vh_tools_emit_unknown(vh_out *out, vh_text name)
{
    vh_emit(out, "Error: unknown tool %s%.*s%s", "'", VH_TEXT_ARGS(name), "'");
}
