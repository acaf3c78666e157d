#include "agent/agent.h"

#include "agent/calls.h"
#include "agent/offline.h"
#include "agent/turn.h"
#include "automation/automation.h"
#include "tools/args.h"

#define ANSWER "[Agent]: "

void vh_agent_init(vh_agent *agent, vh_home *home, vh_intent *intent, vh_out *out, vh_link link)
{
    agent->home = home;
    agent->intent = intent;
    agent->out = out;
    agent->link = link;
    vh_agent_forget(agent);
}

void vh_agent_forget(vh_agent *agent)
{
    vh_wipe(&agent->calls, sizeof *agent - offsetof(vh_agent, calls));
}

/* Prints untrusted words so that no line of them can pass for a prompt or a result. */
static void print_words(vh_out *out, vh_text words)
{
    while (words.len) {
        uint32_t c = vh_utf8_next(&words);
        if (c == '\n') {
            vh_emit(out, "\n  ");
        } else if (c == '\t') {
            vh_out_char(out, ' ');
        } else if (c != VH_UTF8_BAD && !vh_is_control(c)) {
            vh_out_char(out, c);
        }
    }
}

static void print_line(vh_out *out, const char *prefix, vh_text words)
{
    vh_emit(out, "%s", prefix);
    print_words(out, words);
    vh_emit_newline(out);
}

static void print_failure(vh_agent *agent, const vh_chat *chat)
{
    vh_out *out = agent->out;
    uint32_t rest = agent->changed;
    vh_refuse(out, chat->error, chat->detail);
    vh_emit(out, "\n" ANSWER "I could not finish (%s). %s", chat->error,
            rest ? "Already changed: " : "Nothing was changed");
    for (; rest; rest &= rest - 1) {
        vh_layout_emit(out, vh_is_single(rest) ? "%s %s" : "%s %s, ", agent->home->layout,
                       VH_BIT(vh_first(rest)));
    }
    vh_emit(out, ".\n");
}

static vh_intent_claim claim_of(vh_agent *agent, vh_text request)
{
    vh_home_begin(agent->home, VH_FROM_LANGUAGE);
    vh_intent_claim claim = vh_intent_try(agent->intent, agent->home, request);
    vh_home_end(agent->home);
    return claim;
}

/* A request that only a model could have met is answered with the outage, and its cause. */
static void fall_back(vh_agent *agent, vh_text request, const char *reason)
{
    vh_out *out = agent->out;
    bool needed_the_model = claim_of(agent, request) == VH_INTENT_FOREIGN;
    bool chinese = vh_has_chinese(request);
    vh_emit(out, "{'stage':'fallback','message':'using the offline language: %s'}\n", reason);
    vh_text words = vh_offline_run(agent, request);
    vh_automation_tick(agent->home, out);
    if (!needed_the_model) {
        print_line(out, ANSWER, words);
        return;
    }
    vh_emit(out, chinese ? ANSWER "模型暂时不可用（" : ANSWER "The model is not available (");
    print_words(out, vh_text_of(reason));
    vh_emit(out, chinese ? "）。没有模型，我无法理解这句话。\n"
                         : "). Without it, I do not understand that request.\n");
}

static bool is_retry(vh_agent *agent, vh_text request)
{
    vh_home_begin(agent->home, VH_FROM_MODEL);
    bool nothing_since = agent->seq == agent->home->audit.last;
    vh_home_end(agent->home);
    return agent->ran && nothing_since && vh_text_is(request, agent->request);
}

/* Goes on until the model answers in words, or something fails. */
static void converse(vh_agent *agent, vh_chat *chat)
{
    for (unsigned round = 0; round < VH_AGENT_MAX_ROUNDS && !agent->history.full; round++) {
        vh_chat_call(agent, chat);
        if (!chat->calls.len) {
            return;
        }
        vh_calls_run(agent, chat);
    }
    chat->error = agent->history.full ? "turn too long" : "too many rounds";
    chat->detail = "ask for less at a time";
    chat->unreachable = false;
}

static bool is_a_question(vh_text words)
{
    uint32_t last = 0;
    while (words.len) {
        last = vh_utf8_next(&words);
    }
    return last == '?' || last == 0xFF1F;
}

static void print_answer(vh_out *out, const vh_chat *chat)
{
    if (chat->cut) {
        vh_emit(out, "{'stage':'cut','message':'the model reached its length limit'}\n");
    }
    vh_emit(out, ANSWER);
    print_words(out, chat->words);
    vh_emit(out, chat->cut ? " [cut short]\n" : "\n");
}

void vh_agent_ask(vh_agent *agent, vh_text request)
{
    print_line(agent->out, "Sent to agent: ", request);
    if (!is_retry(agent, request)) {
        vh_turn_begin(agent, request);
    }
    vh_chat chat;
    converse(agent, &chat);
    if (!chat.error) {
        vh_turn_end(agent, chat.words);
        agent->asked_back = is_a_question(chat.words);
        print_answer(agent->out, &chat);
        return;
    }
    if (!agent->ran) {
        vh_history_drop_turn(&agent->history);
    }
    if (chat.unreachable && !agent->ran) {
        fall_back(agent, request, chat.detail);
    } else {
        print_failure(agent, &chat);
    }
}

void vh_agent_say(vh_agent *agent, vh_text request)
{
    vh_intent_claim claim = claim_of(agent, request);
    bool answers_the_model = claim == VH_INTENT_FRAGMENT && agent->asked_back;
    if (agent->endpoint.model[0] && (claim == VH_INTENT_FOREIGN || answers_the_model)) {
        vh_emit(agent->out, VH_ROUTE("model"));
        vh_agent_ask(agent, request);
        return;
    }
    vh_emit(agent->out, VH_ROUTE("offline"));
    vh_text words = vh_offline_run(agent, request);
    vh_automation_tick(agent->home, agent->out);
    print_line(agent->out, ANSWER, words);
}

void vh_agent_run_offline(vh_agent *agent, vh_text sentence)
{
    vh_offline_run(agent, sentence);
    vh_automation_tick(agent->home, agent->out);
}
