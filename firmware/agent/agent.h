/* The model loop: a request goes to a chat-completions endpoint, whose tool calls run here. */
#ifndef VH_AGENT_AGENT_H
#define VH_AGENT_AGENT_H

#include "agent/history.h"
#include "agent/http.h"
#include "agent/skills.h"
#include "automation/waking.h"
#include "home/home.h"
#include "intent/intent.h"

#ifndef VH_AGENT_REPLY_SIZE
#define VH_AGENT_REPLY_SIZE 16384
#endif
#ifndef VH_AGENT_INPUT_SIZE
#define VH_AGENT_INPUT_SIZE (VH_PROFILE_FULL ? 8192 : 512) /* one call's arguments */
#endif
#ifndef VH_AGENT_RESULT_SIZE
#define VH_AGENT_RESULT_SIZE 2048 /* one call's result */
#endif
#ifndef VH_AGENT_TIMEOUT_MS
#define VH_AGENT_TIMEOUT_MS 60000 /* for each model call */
#endif
#ifndef VH_AGENT_MAX_ROUNDS
#define VH_AGENT_MAX_ROUNDS 8 /* model calls for each request */
#endif

typedef struct {
    vh_url url;
    char model[64]; /* empty until an endpoint is set */
    char key[128];
} vh_endpoint;

typedef struct {
    vh_home *home;
    vh_intent *intent; /* the offline conversation to fall back on */
    vh_out *out;
    vh_link link;
    vh_idle_task idle_task;  /* for its owner to set */
    const vh_skills *skills; /* the same; NULL if it has none */
    const vh_wake *wake;     /* what it has been woken for; NULL in the user's conversation */

    uint32_t calls; /* so far, to number those that need an id */

    bool asked_back; /* the latest turn ended with a question from the model */

    /* The open turn. It outlasts vh_agent_ask() if the model fails after a tool has run. */
    bool ran;
    vh_set changed; /* the devices */
    uint32_t seq;   /* the audit's position when the model failed */
    char request[VH_MAX_SENTENCE + 1];

    vh_endpoint endpoint;
    vh_history history;
    char input[VH_AGENT_INPUT_SIZE];
    char result[VH_AGENT_RESULT_SIZE];
    char reply[VH_AGENT_REPLY_SIZE];
} vh_agent;

void vh_agent_init(vh_agent *agent, vh_home *home, vh_intent *intent, vh_out *out, vh_link link);

/* Wipes the endpoint, its key and the conversation from memory. The skills stay. */
void vh_agent_forget(vh_agent *agent);

/*
 * Carries out a request of at most VH_MAX_SENTENCE bytes, printing each call and its result, and
 * last the answer. The home is locked only while a tool runs, never while the model is awaited.
 *
 * If the model failed after a tool had run, the same request straight afterwards resumes that turn
 * rather than starting another, so that a retry repeats no change.
 */
void vh_agent_ask(vh_agent *agent, vh_text request);

/*
 * Carries out the oldest request of a timer or a rule, if there is one, and prints only notices.
 * The turn runs in `spare` with the model and skills of `agent`, whose conversation it neither sees
 * nor changes.
 */
void vh_agent_wake(const vh_agent *agent, vh_agent *spare, vh_idle_task idle_task);

/* Gives a request to the offline language if that understands it or no model is set; else asks. */
void vh_agent_say(vh_agent *agent, vh_text request);

/* Runs a sentence in the offline language alone. The model hears of it with the next request. */
void vh_agent_run_offline(vh_agent *agent, vh_text sentence);

#endif
