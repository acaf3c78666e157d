/* velahome inside the openvela AI Agent, which brings its own console and model loop. */
#include "ports/openvela/hooks.h"

#include <pthread.h>
#include <stdio.h>

#include "console/console.h"
#include "console/system.h"
#include "ports/nuttx/drivers.h"
#include "ports/openvela/channels.h"
#include "ports/openvela/link.h"
#include "ports/openvela/notices.h"
#include "ports/openvela/output.h"
#include "ports/openvela/saves.h"
#include "ports/openvela/skill.h"
#include "ports/openvela/ticker.h"
#include "ports/openvela/tool_provider.h"
#include "ports/posix/platform.h"

#define ASK_WORDS 7 /* the agent drops any further ones without a word */

static vh_console console;

void velahome_openvela_init(void)
{
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    static vh_system system;

    /* Statics outlive the program in a flat build, and so do the registry's providers. */
    if (!console.home) {
        vh_system_init(&system, vh_posix_platform(&mutex));
        system.home.hosted = true;
        system.home.calendar.board = vh_posix_wall_clock;
        vh_nuttx_add_drivers(&system.home);
        vh_saves_attach(&system);
        vh_notices_attach(&system.home);
        vh_console_init(&console, &system.home, "openvela", vh_output());
        vh_tool_provider_register(&system.home);
    }
    vh_transaction transaction = vh_begin(&system.home, VH_FROM_CONSOLE);
    vh_system_set_link(&system, *vh_shared_link());
    vh_end(&transaction);
    vh_tool_provider_announce();
    vh_skill_install();
    vh_ticker_start(&system.home);
}

/* The agent has read only as much as its buffer holds, and would run the rest as a command. */
static void drop_rest_of_line(void)
{
    int byte;
    do {
        byte = getchar();
    } while (byte != '\n' && byte != EOF);
}

static unsigned count_words(vh_text text)
{
    unsigned count = 0;
    while (vh_text_word(&text).len) {
        count++;
    }
    return count;
}

/* Returns whether the line has been dealt with. */
static bool take(vh_text line)
{
    if (line.len > VH_MAX_LINE) {
        vh_console_refuse_long_line(&console);
        return true;
    }
    vh_text arguments = line;
    vh_text name = vh_text_word(&arguments);
    if (vh_list_find("ask|say|set_gateway|home_skills", name) >= 0) {
        vh_long_line_drop(&console.long_line); /* the console may never see these lines */
    }
    if (vh_text_is(name, "ask") && count_words(arguments) > ASK_WORDS) {
        vh_refusal_open(&console.out, VH_ERROR_TOO_MANY_WORDS);
        vh_emit(
            &console.out,
            VH_DETAIL(
                "nothing was asked; the agent keeps %d words, so join the others with hyphens") "}\n",
            ASK_WORDS);
        return true;
    }
    if (vh_text_is(name, "set_gateway")) {
        return false; /* the agent has a command of that name; ours is home_gateway */
    }
    if (vh_text_is(name, "say") && arguments.len) {
        vh_channels_say(&console, arguments);
        return true;
    }
    if (vh_text_is(name, "home_skills")) {
        vh_skill_list(&console.out);
        return true;
    }
    if (vh_text_is(name, "help")) {
        vh_emit(&console.out, "Home commands:\n");
        vh_console_help_line(&console.out, "say", "<text>",
                             "Try the offline language, and then the model");
        vh_console_help(&console);
    }
    return vh_console_run(&console, line);
}

void velahome_openvela_line(char *line)
{
    vh_text text = vh_text_of(line);
    if (text.len > VH_MAX_LINE) {
        drop_rest_of_line();
    }
    vh_output_begin();
    bool taken = take(text);
    vh_output_end();
    if (taken) {
        vh_tool_provider_announce(); /* the line may have defined or loaded another home */
        line[0] = '\0';
    }
}

char *velahome_openvela_message(const char *channel, const char *chat_id, const char *text)
{
    return vh_channels_receive(console.home, channel, chat_id, vh_text_of(text));
}
