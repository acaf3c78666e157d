/* The agent's console: a 256-byte line, eight words, and an `ask` that does not wait. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "standin.h"
#include "tools/tool_registry.h"

#define LINE_LEN 256
#define MAX_ARGS 8

static int tokenise(char *text, char **words, int limit)
{
    int count = 0;
    while (count < limit && (words[count] = strtok(count ? NULL : text, " \t\r\n"))) {
        count++;
    }
    return count;
}

static void ask(int count, char **words)
{
    char text[LINE_LEN] = "";
    for (int i = 1; i < count; i++) {
        strcat(strcat(text, i > 1 ? " " : ""), words[i]);
    }
    message_bus_push_inbound(&(agent_msg_t){"cli", "console", strdup(text)});
    if (getenv("STANDIN_ANSWER_FIRST")) {
        agent_loop_wait();
    }
    printf("Sent to agent: %s\n", text);
}

/* Not one of upstream's commands: it calls a tool as a cron job does, and shows the result. */
static void fire_cron(const char *tool, const char *input)
{
    char output[512];
    tool_registry_execute(tool, input, output, sizeof output);
    puts(output);
}

/* Nor is this: a message arrives on a channel and is answered. Each '+' stands for a space. */
static void receive(const char *channel, const char *chat_id, const char *text)
{
    agent_msg_t message = {.content = strdup(text)};
    snprintf(message.channel, sizeof message.channel, "%s", channel);
    snprintf(message.chat_id, sizeof message.chat_id, "%s", chat_id);
    for (char *plus; (plus = strchr(message.content, '+'));) {
        *plus = ' ';
    }
    message_bus_push_inbound(&message);
    agent_loop_wait();
}

/* Nor this: for two seconds, the agent is in the middle of printing a line. */
static void print_slowly(void)
{
    pthread_mutex_lock(&g_stdout_lock);
    fputs("first half, ", stdout);
    fflush(stdout);
    sleep(2);
    puts("second half");
    pthread_mutex_unlock(&g_stdout_lock);
}

static bool network_up(void)
{
    bool up = network_is_up();
    if (up) {
        agent_loop_start();
    }
    return up;
}

static void dispatch(int count, char **words)
{
    const char *cmd = words[0];
    if (strcmp(cmd, "help") == 0) {
        puts("The stand-in knows: ask set_llm net_status session_clear_all config_reset quit");
    } else if (strcmp(cmd, "ask") == 0 && count > 1) {
        ask(count, words);
    } else if (strcmp(cmd, "set_llm") == 0 && count == 4) {
        llm_configure(words[1], words[2], words[3]);
    } else if (strcmp(cmd, "net_status") == 0) {
        printf("Network connected: %s\n", network_up() ? "yes\nIP: 10.0.2.15" : "no\nIP: 0.0.0.0");
    } else if (strcmp(cmd, "session_clear_all") == 0) {
        remove(SESSION_FILE);
        puts("All sessions cleared.");
    } else if (strcmp(cmd, "config_reset") == 0) {
        remove(CONFIG_FILE);
        puts("All runtime config cleared.");
    } else if (strcmp(cmd, "standin_cron") == 0 && count > 1) {
        fire_cron(words[1], count > 2 ? words[2] : NULL);
    } else if (strcmp(cmd, "standin_message") == 0 && count == 4) {
        receive(words[1], words[2], words[3]);
    } else if (strcmp(cmd, "standin_print") == 0) {
        print_slowly();
    } else if (strcmp(cmd, "set_gateway") == 0 && count > 1) {
        printf("The agent's gateway is %s\n", words[1]);
    } else {
        printf("Unknown command: %s (type 'help')\n", cmd);
    }
}

static bool read_line(char *line)
{
    fputs("vela> ", stdout);
    fflush(stdout);
    if (!fgets(line, LINE_LEN, stdin)) {
        return false;
    }
    line[strcspn(line, "\r\n")] = '\0';
    return true;
}

void nsh_commands_run(void)
{
    char line[LINE_LEN];
    char *argv[MAX_ARGS];
    network_up();
    while (read_line(line)) {
        int count = tokenise(line, argv, MAX_ARGS);
        if (count && strcmp(argv[0], "quit") == 0) {
            fputs("Exiting agent...\nvela> ", stdout); /* NSH's prompt follows on this line */
            return;
        }
        if (count) {
            dispatch(count, argv);
        }
    }
}

int nsh_commands_init(void)
{
    return OK;
}
