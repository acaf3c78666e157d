#include "tools/tools.h"

#include "base/json.h"
#include "tools/args.h"
#include "tools/examples.h"
#include "tools/gate.h"
#include "tools/results.h"
#include "tools/schema.h"

static const char brief_success[] = "{\"ok\":true,\"truncated\":true}";
static const char brief_damage[] = "{\"ok\":false,\"changed\":true}";
static const char brief_refusals[] = "{\"ok\":false,\"error\":\"result too large; ask for less\"}|"
                                     "{\"ok\":false,\"truncated\":true}|{\"ok\":false}|{}";

_Static_assert(sizeof brief_damage <= sizeof brief_success, "run() reserves room for either");

enum { NO_TOOL = -1, EXTRA_TOOL = VH_NO_KIND + 1 };

static const vh_extra_tool *extra_tool(const vh_home *home)
{
#if VH_WITH_POLICY
    return home->layout != &vh_default_layout || home->hosted ? home->extra_tool : NULL;
#else
    return (void)home, NULL;
#endif
}

/* The kind behind the index-th tool. Then come VH_NO_KIND for the query, and EXTRA_TOOL. */
static int kind_of(const vh_home *home, unsigned index)
{
    for (unsigned kind = 0; kind < VH_KIND_COUNT && !vh_is_safety_kind(kind - 1); kind++) {
        if (vh_kinds[kind].tool && vh_args_served(home->layout, VH_ALL_ROOMS, kind) &&
            index-- == 0) {
            return (int)kind;
        }
    }
    return index == 0 ? VH_NO_KIND : index == 1 && extra_tool(home) ? EXTRA_TOOL : NO_TOOL;
}

const char *vh_tools_name(const vh_home *home, unsigned index)
{
    int kind = kind_of(home, index);
    if (VH_WITH_POLICY && kind == EXTRA_TOOL) {
        return extra_tool(home)->name;
    }
    return kind == NO_TOOL ? NULL : kind == VH_NO_KIND ? VH_QUERY_TOOL : vh_kinds[kind].tool;
}

void vh_tools_describe(vh_out *out, const vh_home *home, unsigned index, const char *schema_key)
{
    int kind = kind_of(home, index);
    const char *name = vh_tools_name(home, index);
    bool is_extra = VH_WITH_POLICY && kind == EXTRA_TOOL;
    vh_emit(out, "{'name':'%s','description':'", name);
    if (is_extra) {
        vh_emit(out, "%s", extra_tool(home)->description);
    } else if (kind == VH_NO_KIND) {
        vh_emit(out, "Answers every question about a room and changes nothing.");
    } else {
        vh_emit(out, "%s Give the room and what to change.", vh_kinds[kind].description);
    }
    if (!home->hosted) {
        vh_examples_emit_for_tool(out, home->layout, name);
    }
    vh_emit(out, "','%s':{'type':'object','properties':{", schema_key);
    if (is_extra) {
        vh_emit(out, "'command':{'type':'string','description':'%s'}", extra_tool(home)->usage);
    } else {
        vh_schema_emit_properties(out, home->layout, (unsigned)kind, home->hosted);
    }
    vh_emit(out, "},'required':['%s']}}", is_extra ? "command" : "room");
}

/* Replaces whatever stands after `start` with the first text of a '|' list that fits. */
static void shorten(vh_out *out, size_t start, const char *list)
{
    vh_text rest = vh_text_of(list);
    do {
        vh_out_rewind(out, start);
        vh_out_raw(out, vh_text_until(&rest, '|'));
    } while (out->overflow);
}

static vh_outcome run_query(vh_home *home, unsigned room, vh_out *out)
{
    vh_emit(out, VH_OK ",'tool':'%s'", VH_QUERY_TOOL);
    vh_result_emit_rooms(out, home, room);
#if VH_WITH_MEMORY
    if (vh_items_next(&home->items, VH_BIT(VH_ITEM_PREFERENCE), NULL)) {
        vh_emit(out, ",'preferences':'");
        vh_result_emit_preferences(out, home);
        vh_out_char(out, '"');
    }
#endif
    vh_emit_close(out);
    return out->overflow ? VH_OUTCOME_REFUSED : VH_OUTCOME_READ;
}

static vh_outcome run_extra(vh_home *home, vh_text input, vh_out *out)
{
    char buffer[VH_HEAD_SIZE + VH_STEPS_SIZE];
    vh_text command = vh_json_get(vh_json_parse(input), "command");
    if (!vh_json_unquote(&command, buffer, sizeof buffer)) {
        return vh_refuse(out, "too long", "give fewer steps");
    }
    vh_outcome outcome = extra_tool(home)->run(home, out, command);
    return outcome == VH_OUTCOME_READ && out->overflow ? VH_OUTCOME_REFUSED : outcome;
}

/* A write audits itself, device by device; any other outcome is noted here. */
static bool run(vh_home *home, int kind, const vh_call *call, vh_out *out)
{
    vh_request request;
    vh_outcome outcome = VH_OUTCOME_REFUSED;
    if (out->overflow || (!out->sink && out->size - out->len < sizeof brief_success)) {
        out->overflow = true; /* nobody could be told of a change, so none may happen */
    } else if (VH_WITH_POLICY && kind == EXTRA_TOOL) {
        outcome = run_extra(home, call->input, out);
    } else if (vh_args_parse(home, (unsigned)kind, call->input, &request, out)) {
        outcome = kind == VH_NO_KIND ? run_query(home, request.room, out)
                                     : vh_gate_one(home, &request, out);
        if (outcome == VH_OUTCOME_DONE) {
            vh_result result = vh_home_write(home, call, &request);
            vh_result_emit(out, home, &request, &result);
            return result.outcome <= VH_OUTCOME_UNCHANGED;
        }
    }
    vh_home_note(home, call, outcome);
    return outcome == VH_OUTCOME_READ || outcome == VH_OUTCOME_DONE;
}

vh_tool_status vh_tools_run(vh_home *home, const vh_call *call, vh_out *out)
{
    const char *name;
    for (unsigned i = 0; (name = vh_tools_name(home, i)) != NULL; i++) {
        if (vh_text_is(call->tool, name)) {
            size_t start = out->len;
            bool was_cut = out->overflow; /* the caller's own overflow must stay visible */
            bool ok = run(home, kind_of(home, i), call, out);
            if (out->overflow && !was_cut) {
                shorten(out, start,
                        ok              ? brief_success
                        : home->changed ? brief_damage
                                        : brief_refusals);
            }
            return ok ? VH_TOOL_OK : VH_TOOL_REFUSED;
        }
    }
    return VH_TOOL_UNKNOWN;
}

vh_tool_status vh_tools_call(vh_home *home, vh_origin origin, const vh_call *call, vh_out *out)
{
    vh_home_begin(home, origin);
    vh_tool_status status = vh_tools_run(home, call, out);
    vh_home_end(home);
    return status;
}

void vh_tools_emit_unknown(vh_out *out, vh_text name)
{
    vh_emit(out, "Error: unknown tool %s%.*s%s", "'", VH_TEXT_ARGS(name), "'");
}
