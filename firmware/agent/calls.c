#include "agent/calls.h"

#include "agent/turn.h"
#include "tools/tools.h"

static bool is_same(vh_text a, vh_text b)
{
    if (a.len != b.len) {
        return false;
    }
    while (a.len && a.at[a.len - 1] == b.at[a.len - 1]) {
        a.len--;
    }
    return a.len == 0;
}

static vh_text id_of(vh_json call)
{
    return vh_json_body(vh_json_get(call, "id"));
}

/* Writes the call's id; or one of ours, if it has none or one that another call has or may get. */
static void emit_id(vh_out *out, vh_json calls, vh_json call, uint32_t number)
{
    vh_text id = id_of(call);
    bool keep = id.len && !vh_list_prefix(VH_OWN_CALL_ID, id);
    for (vh_json key, other; keep && vh_json_next(&calls, &key, &other) && other.at != call.at;) {
        keep = !is_same(id, id_of(other));
    }
    if (keep) {
        vh_out_raw(out, id);
    } else {
        vh_emit(out, VH_OWN_CALL_ID "%u", (unsigned)number);
    }
}

/* The arguments may be an object, or a string that spells one. */
static vh_call read_call(vh_agent *agent, vh_json call)
{
    vh_json function = vh_json_get(call, "function");
    vh_text input = vh_json_get(function, "arguments");
    if (vh_json_type_of(input) == VH_JSON_STRING) {
        /* If it is too long it stays a string, which every tool refuses. */
        vh_json_unquote(&input, agent->input, sizeof agent->input);
    }
    return (vh_call){vh_json_body(vh_json_get(function, "name")), input};
}

/* Copies a member of the message, if it is a string. */
static bool echo_member(vh_out *history, vh_json message, const char *name)
{
    vh_json value = vh_json_get(message, name);
    if (vh_json_type_of(value) != VH_JSON_STRING) {
        return false;
    }
    vh_emit(history, ",'%s':", name);
    vh_out_raw(history, value);
    return true;
}

static void remember_message(vh_agent *agent, const vh_chat *chat, vh_out *history)
{
    vh_emit(history, ",{'role':'assistant'");
    if (!echo_member(history, chat->message, "content")) {
        vh_emit(history, ",'content':''"); /* some providers refuse null */
    }
    echo_member(history, chat->message, "reasoning_content");
    vh_emit(history, ",'tool_calls':[");
    uint32_t number = agent->calls;
    for (vh_json rest = chat->calls, key, item; vh_json_next(&rest, &key, &item);) {
        vh_call call = read_call(agent, item);
        if (!vh_json_is_object(call.input)) {
            call.input = VH_TEXT("{}"); /* servers refuse a history that holds anything else */
        }
        vh_emit(history, ",{'id':'");
        emit_id(history, chat->calls, item, ++number);
        vh_emit(history, "','type':'function','function':{'name':'%.*s','arguments':'%.*s'}}",
                VH_TEXT_ARGS(call.tool), VH_TEXT_ARGS(call.input));
    }
    vh_emit_close_list(history);
}

static void print_selection(vh_out *out, const vh_call *call)
{
    vh_emit(out, "{'stage':'tool_selection','tool':'%.*s','input':", VH_TEXT_ARGS(call->tool));
    if (vh_json_is_object(call->input)) {
        vh_json_compact(call->input, out);
    } else {
        vh_emit(out, "'%.*s'", VH_TEXT_ARGS(call->input));
    }
    vh_emit(out, "}\n");
}

/* Returns the result, which is one JSON object. */
static vh_text run(vh_agent *agent, const vh_transaction *transaction, const vh_call *call)
{
    vh_out result = vh_out_buffer(agent->result, sizeof agent->result);
    if (vh_tools_run(transaction, call, &result) == VH_TOOL_UNKNOWN) {
        vh_audit_call(transaction, call, VH_OUTCOME_REFUSED);
        vh_refusal_open(&result, VH_ERROR_UNKNOWN_TOOL);
        vh_emit(&result, ",'tools':[");
        for (unsigned i = 0; vh_tools_name(agent->home, i); i++) {
            vh_emit(&result, ",'%s'", vh_tools_name(agent->home, i));
        }
        vh_emit_close_list(&result);
    }
    agent->ran = true;
    agent->changed = vh_set_union(agent->changed, agent->home->changed);
    return vh_out_text(&result);
}

static vh_text run_for_user(vh_agent *agent, const vh_call *call)
{
    print_selection(agent->out, call);
    const vh_transaction transaction = vh_begin(agent->home, VH_FROM_MODEL);
    vh_text result = run(agent, &transaction, call);
    vh_end(&transaction);
    vh_out_raw(agent->out, result);
    vh_emit_newline(agent->out);
    return result;
}

static vh_text run_woken(vh_agent *agent, const vh_call *call)
{
    vh_home *home = agent->home;
    const vh_transaction transaction = vh_begin(home, VH_FROM_MODEL);
    const vh_transaction woken = vh_begin_next(home, agent->wake->authority);
    unsigned addressed = home->last_device;
    vh_text result = run(agent, &woken, call);
    home->last_device = addressed; /* "it" stays what the user last spoke of */
    vh_end(&transaction);
    vh_wake_emit_call(agent->out, agent->wake->id, call, result);
    return result;
}

void vh_calls_run(vh_agent *agent, const vh_chat *chat)
{
    vh_out history = vh_history_writer(&agent->history);
    remember_message(agent, chat, &history);
    vh_json rest = chat->calls, key, item;
    while (!agent->history.full && vh_json_next(&rest, &key, &item)) {
        vh_call call = read_call(agent, item);
        vh_text result =
            VH_WITH_WAKING && agent->wake ? run_woken(agent, &call) : run_for_user(agent, &call);
        vh_home_tick(agent->home, agent->out);
        agent->seq = agent->home->audit.last;
        vh_emit(&history, ",{'role':'tool','tool_call_id':'");
        emit_id(&history, chat->calls, item, ++agent->calls);
        vh_emit(&history, "','content':'%.*s'}", VH_TEXT_ARGS(result));
    }
}
