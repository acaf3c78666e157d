#include "agent/agent.h"

#include "agent/calls.h"
#include "agent/offline.h"
#include "agent/turn.h"
#include "tools/lists.h"

#define ANSWER "[Agent]: "
#define FULL_WIDTH_QUESTION_MARK 0xFF1F

void vh_agent_init(vh_agent *agent, vh_home *home, vh_intent *intent, vh_out *out, vh_link link)
{
    vh_wipe(agent, sizeof *agent);
    agent->home = home;
    agent->intent = intent;
    agent->out = out;
    agent->link = link;
}

void vh_agent_forget(vh_agent *agent)
{
    vh_idle_task idle_task = agent->idle_task;
    const vh_skills *skills = agent->skills;
    vh_agent_init(agent, agent->home, agent->intent, agent->out, agent->link);
    agent->idle_task = idle_task;
    agent->skills = skills;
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

static void print_changed(vh_out *out, const vh_layout *layout, vh_set changed)
{
    vh_set shown = vh_list_shown(layout, changed);
    const char *separator = "Already changed: ";
    VH_EACH (index, &shown) {
        const vh_device *device = &layout->devices[index];
        vh_emit(out, "%s%s %s", separator, vh_layout_room_id(layout, device->room),
                device->label.id);
        separator = ", ";
    }
    if (vh_list_is_cut(layout, changed)) {
        vh_emit(out, " and %u more", vh_set_count(changed) - vh_set_count(shown));
    }
}

static void print_failure(vh_agent *agent, const vh_chat *chat)
{
    vh_out *out = agent->out;
    vh_refusal(out, chat->error, chat->detail);
    vh_emit(out, "\n" ANSWER "I could not finish (%s). ", vh_error_message(chat->error));
    if (vh_set_is_empty(agent->changed)) {
        vh_emit(out, "Nothing was changed");
    } else {
        print_changed(out, &agent->home->layout, agent->changed);
    }
    vh_emit(out, ".\n");
}

static vh_intent_claim claim_of(vh_agent *agent, vh_text request)
{
    vh_transaction transaction = vh_begin(agent->home, VH_FROM_LANGUAGE);
    vh_intent_claim claim = vh_intent_try(agent->intent, &transaction, request);
    vh_end(&transaction);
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
    vh_home_tick(agent->home, out);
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
    vh_transaction transaction = vh_begin(agent->home, VH_FROM_MODEL);
    bool nothing_since = agent->seq == agent->home->audit.last;
    vh_end(&transaction);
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
    vh_chat_fail(chat, agent->history.full ? VH_ERROR_TURN_TOO_LONG : VH_ERROR_TOO_MANY_ROUNDS,
                 "ask for less at a time");
}

static bool is_a_question(vh_text words)
{
    uint32_t last = 0;
    while (words.len) {
        last = vh_utf8_next(&words);
    }
    return last == '?' || last == FULL_WIDTH_QUESTION_MARK;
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
    if (!chat.failed) {
        vh_turn_end(agent, chat.words);
        agent->asked_back = is_a_question(chat.words);
        print_answer(agent->out, &chat);
        return;
    }
    if (!agent->ran) {
        vh_history_drop_turn(&agent->history);
    }
    if (chat.error == VH_ERROR_MODEL_UNREACHABLE && !agent->ran) {
        fall_back(agent, request, chat.detail);
    } else {
        print_failure(agent, &chat);
    }
}

/* Whether there is a request, a model for it, and room in the budget. */
static bool start_wake(const vh_agent *agent, vh_wake *wake)
{
    vh_transaction transaction = vh_begin_tick(agent->home);
    bool starts = vh_waking_take(agent->home, wake);
    if (starts && !agent->endpoint.model[0]) {
        vh_wake_emit_failure(agent->out, wake->id, VH_ERROR_MODEL_UNREACHABLE, VH_NO_MODEL);
        starts = false;
    }
    starts = starts && vh_waking_start(agent->home, wake, agent->out);
    vh_end(&transaction);
    return starts;
}

void vh_agent_wake(const vh_agent *agent, vh_agent *spare, vh_idle_task idle_task)
{
    vh_wake wake;
    if (!start_wake(agent, &wake)) {
        return;
    }
    vh_agent_init(spare, agent->home, NULL, agent->out, agent->link);
    spare->endpoint = agent->endpoint;
    spare->skills = agent->skills;
    spare->idle_task = idle_task;
    spare->wake = &wake;
    vh_turn_begin(spare, vh_text_of(wake.request));
    vh_chat chat;
    converse(spare, &chat);
    if (chat.failed) {
        vh_wake_emit_failure(agent->out, wake.id, chat.error, chat.detail);
    } else {
        vh_emit(agent->out, "{'event':'wake answer','id':'%s','text':'%.*s'}\n", wake.id,
                VH_TEXT_ARGS(chat.words));
    }
    vh_agent_forget(spare);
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
    vh_home_tick(agent->home, agent->out);
    print_line(agent->out, ANSWER, words);
}

void vh_agent_run_offline(vh_agent *agent, vh_text sentence)
{
    vh_offline_run(agent, sentence);
    vh_home_tick(agent->home, agent->out);
}
