#include "agent/chat.h"

#include "agent/prompt.h"
#include "tools/tools.h"

#define MAX_DETAIL 300

static void write_request(const void *context, vh_out *out)
{
    const vh_agent *agent = context;
    vh_emit(out, "{'model':'%s','messages':[{'role':'system','content':'", agent->endpoint.model);
    vh_prompt_emit(out, agent->home);
    vh_skills_emit(agent->skills, out);
    vh_emit(out, "'}");
    vh_history_emit(&agent->history, out);
    vh_emit(out, "],'tools':[");
    for (unsigned i = 0; vh_tools_name(agent->home, i); i++) {
        vh_emit(out, ",{'type':'function','function':");
        vh_tools_describe(out, agent->home, i, "parameters");
        vh_emit_close(out);
    }
    vh_emit_close_list(out);
}

vh_text vh_chat_decode(vh_agent *agent, vh_json string)
{
    /* No character grows by decoding, so the writing never overtakes the reading. */
    vh_json_unquote(&string, agent->reply, sizeof agent->reply);
    return string;
}

static vh_json first_item(vh_json array)
{
    vh_json key, item = VH_TEXT("");
    if (vh_json_type_of(array) == VH_JSON_ARRAY) {
        vh_json_next(&array, &key, &item);
    }
    return item;
}

void vh_chat_fail(vh_chat *chat, vh_error error, const char *detail)
{
    chat->failed = true;
    chat->error = error;
    chat->detail = detail;
}

/* The status with the endpoint's own message, or else with the start of whatever it sent. */
static const char *explain(vh_agent *agent, int status, vh_text body)
{
    if (status < 0) {
        return vh_http_failure(status);
    }
    vh_json message = vh_json_get(vh_json_get(vh_json_parse(body), "error"), "message");
    vh_text cause = vh_json_body(message).len ? vh_chat_decode(agent, message) : body;
    vh_out out = vh_out_buffer(agent->result, sizeof agent->result);
    vh_emit(&out, "HTTP %d: ", status);
    vh_text_copy(vh_text_trim(cause), agent->result + out.len, MAX_DETAIL);
    return agent->result;
}

_Static_assert(VH_AGENT_RESULT_SIZE >= sizeof "HTTP 599: " + MAX_DETAIL, "explain() needs this");

/* A model may write a call out as text, which its server then fails to recognise. */
static bool holds_markup(vh_text words)
{
    for (; words.len; words = vh_text_skip(words, 1)) {
        if (vh_list_prefix("<tool_call|<function|DSML|[TOOL_CALLS]|tool▁call", words)) {
            return true;
        }
    }
    return false;
}

/* Some servers leave the model's thinking in front of its answer, perhaps without the first tag. */
static vh_text without_thinking(vh_text words)
{
    for (vh_text rest = words; rest.len; rest = vh_text_skip(rest, 1)) {
        size_t tag = vh_list_prefix("</think>", rest);
        if (tag) {
            return vh_text_trim(vh_text_skip(rest, tag));
        }
    }
    return vh_list_prefix("<think>", words) ? VH_TEXT("") : words;
}

static void read_message(vh_agent *agent, vh_chat *chat, vh_json choice)
{
    vh_json calls = vh_json_get(chat->message, "tool_calls");
    if (first_item(calls).len) {
        chat->calls = calls;
        return;
    }
    vh_json refusal = vh_json_get(chat->message, "refusal");
    chat->cut = vh_text_is(vh_json_body(vh_json_get(choice, "finish_reason")), "length");
    chat->words = without_thinking(vh_chat_decode(
        agent, vh_json_body(refusal).len ? refusal : vh_json_get(chat->message, "content")));
    if (chat->words.len == 0) {
        vh_chat_fail(chat, VH_ERROR_BAD_MODEL_REPLY,
                     chat->cut ? "the model reached its length limit before it answered"
                               : "no words and no tool call");
    } else if (holds_markup(chat->words)) {
        vh_chat_fail(chat, VH_ERROR_BAD_MODEL_REPLY, "tool markup in place of a call");
    }
}

static vh_error error_of(int status)
{
    if (status == 200 || status == VH_HTTP_MALFORMED || status == VH_HTTP_TOO_LARGE) {
        return VH_ERROR_BAD_MODEL_REPLY;
    }
    bool is_from_a_gateway = status >= 502 && status <= 504;
    return status < 0 || is_from_a_gateway ? VH_ERROR_MODEL_UNREACHABLE : VH_ERROR_MODEL_ERROR;
}

void vh_chat_call(vh_agent *agent, vh_chat *chat)
{
    const vh_endpoint *endpoint = &agent->endpoint;
    *chat = (vh_chat){.calls = VH_TEXT("")};
    if (!endpoint->model[0]) {
        vh_chat_fail(chat, VH_ERROR_MODEL_UNREACHABLE, VH_NO_MODEL);
        return;
    }
    vh_http_request request = {
        &endpoint->url, endpoint->key, write_request, agent, VH_AGENT_TIMEOUT_MS, agent->idle_task,
    };
    vh_out reply = vh_out_buffer(agent->reply, sizeof agent->reply);
    int status = vh_http_exchange(&agent->link, &agent->home->platform, &request, &reply);
    vh_text body = vh_out_text(&reply);
    vh_json choice = first_item(vh_json_get(vh_json_parse(body), "choices"));
    chat->message = vh_json_get(choice, "message");
    if (status == 200 && vh_json_type_of(chat->message) == VH_JSON_OBJECT) {
        read_message(agent, chat, choice);
        return;
    }
    vh_chat_fail(chat, error_of(status), explain(agent, status, body));
}
