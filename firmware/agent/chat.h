/* Private to the agent: one call to the chat-completions endpoint. */
#ifndef VH_AGENT_CHAT_H
#define VH_AGENT_CHAT_H

#include "agent/agent.h"
#include "base/json.h"

#define VH_NO_MODEL "no model is set; use set_llm"

/* Its texts last until the agent's next call. */
typedef struct {
    bool failed;
    vh_error error; /* and its detail, after a failure */
    const char *detail;

    /* On success, there are calls or else words. */
    vh_json message;
    vh_json calls; /* an array that is not empty, or absent */
    bool cut;      /* the model was stopped before the end of its words */
    vh_text words; /* decoded; `message` is then no longer readable */
} vh_chat;

/* Sends the history and the tools, and reads the model's next message. */
void vh_chat_call(vh_agent *agent, vh_chat *chat);

/* Marks the call as failed. */
void vh_chat_fail(vh_chat *chat, vh_error error, const char *detail);

/* Decodes a string that lies in the reply buffer, after its first byte, over that buffer. */
vh_text vh_chat_decode(vh_agent *agent, vh_json string);

#endif
