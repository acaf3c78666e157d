/* A thread that answers questions: slash commands, filter, shortcuts, cache, then the model. */
#define _GNU_SOURCE
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <string.h>

#include "llm/llm_cache.h"
#include "standin.h"
#include "tools/tool_registry.h"

#define FAILURE "Sorry, I encountered an error."

typedef struct {
    slice source;
    char name[32], input[1024], output[8192];
    pthread_t thread;
} call;

static agent_msg_t msg; /* being answered; with no content, it ends the loop */
static sem_t asked, idle;
static pthread_t thread;
static bool running;

static void say(const char *text)
{
    agent_msg_t reply = msg;
    reply.content = strdup(text);
    message_bus_push_outbound(&reply);
}

static void *run_call(void *argument)
{
    call *c = argument;
    slice function = json_member(c->source, "function");
    slice arguments = json_member(function, "arguments");
    json_decode(json_member(function, "name"), c->name, sizeof c->name);
    json_decode(arguments, c->input, sizeof c->input);
    tool_registry_execute(c->name, arguments.len ? c->input : NULL, c->output, sizeof c->output);
    return NULL;
}

/* Runs the first two calls at once, and drops the others. */
static void run_round(slice requested, FILE *messages)
{
    static call calls[2];
    int count = 0;
    fputs(",{\"role\":\"assistant\",\"content\":null,\"tool_calls\":[", messages);
    for (; count < 2 && (calls[count].source = json_item(requested, count)).len; count++) {
        fprintf(messages, "%s%.*s", count ? "," : "", SLICE(calls[count].source));
        pthread_create(&calls[count].thread, NULL, run_call, &calls[count]);
    }
    fputs("]}", messages);
    for (int i = 0; i < count; i++) {
        pthread_join(calls[i].thread, NULL);
        fprintf(messages, ",{\"role\":\"tool\",\"tool_call_id\":%.*s,\"content\":",
                SLICE(json_member(calls[i].source, "id")));
        json_quote(messages, calls[i].output);
        fputc('}', messages);
    }
}

static void open_conversation(FILE *messages, const char *text)
{
    char prompt[1024] = "";
    FILE *skills = fmemopen(prompt, sizeof prompt, "w");
    fputs("Skills:\n", skills);
    skill_loader_summary(skills);
    fclose(skills);
    fputs("{\"role\":\"system\",\"content\":", messages);
    json_quote(messages, prompt);
    fputs("},{\"role\":\"user\",\"content\":", messages);
    json_quote(messages, text);
    fputc('}', messages);

    FILE *session = fopen(SESSION_FILE, "a");
    json_quote(session, text);
    fputc('\n', session);
    fclose(session);
}

static const char *consult_model(const char *text)
{
    static const char *const interim[] = {"正在思考中...", "稍等，处理中...", "让我查一下...",
                                          "正在分析...", "马上好..."};
    static unsigned turn;
    static char reply[8192];
    char *history;
    size_t size;
    FILE *messages = open_memstream(&history, &size);
    if (strcmp(msg.channel, "cli") == 0) {
        say(interim[turn++ % 5]);
    }
    open_conversation(messages, text);
    reply[0] = '\0';
    for (int round = 0; round < 10; round++) {
        fflush(messages);
        slice message = llm_chat(history);
        slice calls = json_member(message, "tool_calls");
        if (!json_item(calls, 0).len) {
            json_decode(json_member(message, "content"), reply, sizeof reply);
            break;
        }
        run_round(calls, messages);
    }
    fclose(messages);
    free(history);
    if (!reply[0]) {
        return FAILURE;
    }
    llm_cache_put(text, reply);
    return reply;
}

static char *handle_nl_fast_path(const char *text)
{
    bool is_taken =
        strcasestr(text, "weather") || strcasestr(text, "play ") || strstr(text, "步数");
    return is_taken ? strdup("A shortcut took this request.") : NULL;
}

static void answer(const char *text)
{
    char *reply = NULL;
    if (text[0] == '/') {
        reply = strdup("The stand-in has one slash command:\n/help");
    } else if (strcasestr(text, "you are now") || strcasestr(text, "override your")) {
        reply = strdup("I can't do that.");
    }
    if (!reply) {
        reply = handle_nl_fast_path(msg.content);
    }
    if (!reply) {
        reply = llm_cache_get(text, strlen(text));
    }
    say(reply ? reply : consult_model(text));
    free(reply);
}

static void *loop(void *unused)
{
    while (sem_wait(&asked) == 0 && msg.content) {
        answer(msg.content);
        free(msg.content);
        sem_post(&idle);
    }
    return NULL;
}

void agent_loop_start(void)
{
    if (!running) {
        sem_init(&asked, 0, 0);
        sem_init(&idle, 0, 1);
        running = pthread_create(&thread, NULL, loop, NULL) == 0;
    }
}

/* With no network there is no loop, and the question is never answered. */
bool agent_loop_post(const agent_msg_t *message)
{
    if (running) {
        sem_wait(&idle);
        msg = *message;
        sem_post(&asked);
    }
    return running;
}

void agent_loop_wait(void)
{
    if (running) {
        sem_wait(&idle);
        sem_post(&idle);
    }
}

void agent_loop_stop(void)
{
    if (agent_loop_post(&(agent_msg_t){0})) {
        pthread_join(thread, NULL);
        running = false;
    }
}
