#include "agent/agent_commands.h"

/* Takes a base URL as well as the endpoint's own. */
static bool parse_url(vh_url *url, vh_text text)
{
    if (!vh_url_parse(url, text)) {
        return false;
    }
    size_t len = vh_text_of(url->path).len;
    vh_out path = vh_out_buffer(url->path + len, sizeof url->path - len);
    if (len == 0) {
        vh_emit(&path, "/v1/chat/completions");
    } else if (len >= 3 && vh_text_is((vh_text){path.buffer - 3, 3}, "/v1")) {
        vh_emit(&path, "/chat/completions");
    }
    return !path.overflow;
}

/* A refused line leaves the endpoint as it was. */
static void set_llm(vh_agent *agent, vh_text arguments)
{
    vh_endpoint *endpoint = &agent->endpoint;
    vh_text address = vh_text_word(&arguments);
    vh_text model = vh_text_word(&arguments), key = arguments;
    vh_url url;
    if (!model.len || model.len >= sizeof endpoint->model || key.len >= sizeof endpoint->key ||
        !vh_is_header_safe(key)) {
        vh_refuse_usage(agent->out, "set_llm <url> <model: 63 bytes> <key: 127 of plain ASCII>");
    } else if (!parse_url(&url, address)) {
        vh_emit(agent->out, "Invalid URL: %.*s\n", VH_TEXT_ARGS(address));
        vh_refuse(agent->out, VH_ERROR_INVALID_URL,
                  "use http://host:port/path; for https, run velahome bridge");
    } else {
        *endpoint = (vh_endpoint){0}; /* nothing of the old key may stay */
        endpoint->url = url;
        vh_text_copy(model, endpoint->model, sizeof endpoint->model);
        vh_text_copy(key, endpoint->key, sizeof endpoint->key);
        vh_emit(agent->out, "LLM backend: %s:%u%s (model: %s) [router slot 0]", url.host,
                (unsigned)url.port, url.path, endpoint->model);
        if (key.len) {
            vh_emit(agent->out, "\nAPI key saved.");
        }
    }
}

static void run_request(vh_agent *agent, void (*run)(vh_agent *, vh_text), vh_text request,
                        const char *usage)
{
    if (request.len) {
        run(agent, request);
    } else {
        vh_refuse_usage(agent->out, usage);
        vh_emit_newline(agent->out);
    }
}

bool vh_agent_run(vh_agent *agent, vh_text line)
{
    if (vh_text_take(&line, "set_llm")) {
        set_llm(agent, line);
        vh_emit_newline(agent->out);
    } else if (vh_text_take(&line, "config_reset")) {
        vh_agent_forget(agent);
        vh_emit(agent->out, "All runtime config cleared.\n");
    } else if (vh_text_take(&line, "smarthome_nl")) {
        vh_agent_run_offline(agent, line);
    } else if (vh_text_take(&line, "ask")) {
        run_request(agent, vh_agent_ask, line, "ask <text>");
    } else if (vh_text_take(&line, "say")) {
        run_request(agent, vh_agent_say, line, "say <text>");
    } else {
        return false;
    }
    return true;
}
