#include "console/shell.h"

#include "agent/agent_commands.h"

#define BACKSPACE '\b'
#define DELETE '\x7f'

static const struct {
    const char *name, *arguments, *purpose;
} own_help[] = {
    {"say", "<text>", "Try the offline language, and then the model"},
    {"ask", "<text>", "Ask the model"},
    {"set_llm", "<url> <model> <key>", "Choose the model"},
    {"skill", "[add <string> | clear]", "Instruct the model"},
    {"config_reset", "", "Forget model, key and talk"},
    {"help", "", "Show this list"},
    {"quit", "", "Leave"},
};

static void print(vh_shell *shell, const char *text)
{
    vh_out_raw(&shell->console.out, vh_text_of(text));
}

static void print_help(vh_shell *shell)
{
    print(shell, "Commands:\n");
    vh_console_help(&shell->console);
    for (size_t i = 0; i < VH_COUNT(own_help); i++) {
        vh_console_help_line(&shell->console.out, own_help[i].name, own_help[i].arguments,
                             own_help[i].purpose);
    }
}

void vh_shell_refuse_command(vh_shell *shell, vh_text name)
{
    vh_emit(&shell->console.out, "Unknown command: %.*s", VH_TEXT_ARGS(name));
    print(shell, " (type 'help')\n");
}

/* Returns false for `quit`. */
static bool run_line(vh_shell *shell, vh_text line)
{
    vh_text arguments = line;
    vh_text name = vh_text_word(&arguments);
    if (name.len == 0 || vh_agent_run(&shell->agent, line) ||
        vh_console_run_whole(&shell->console, line)) {
        return true;
    }
    if (vh_text_is(name, "quit")) {
        print(shell, "Exiting agent...\n");
        return false;
    }
    if (vh_text_is(name, "help")) {
        print_help(shell);
    } else if (vh_text_is(name, "skill")) {
        vh_skills_run(&shell->skills, arguments, &shell->console.out);
        print(shell, "\n");
    } else {
        vh_shell_refuse_command(shell, name);
    }
    return true;
}

/* The same for a line as it was typed, which may be a piece of a longer one. */
static bool run_typed_line(vh_shell *shell, vh_text line)
{
    vh_console *console = &shell->console;
    if (vh_long_line_take(&console->long_line, &line, &console->out) == VH_LINE_ANSWERED) {
        return true;
    }
    bool running = run_line(shell, line);
    vh_long_line_drop(&console->long_line);
    return running;
}

/* A line may have held a key. */
static void wipe_line(vh_shell *shell)
{
    vh_wipe(shell->line, sizeof shell->line);
    shell->len = 0;
    shell->too_long = false;
}

static bool end_line(vh_shell *shell)
{
    bool running = true;
    if (shell->echo) {
        print(shell, "\n");
    }
    if (shell->too_long) {
        vh_console_refuse_long_line(&shell->console);
    } else {
        running = run_typed_line(shell, (vh_text){shell->line, shell->len});
    }
    wipe_line(shell);
    if (running) {
        print(shell, VH_PROMPT);
    }
    return running;
}

static void erase_character(vh_shell *shell)
{
    if (shell->len == 0 || shell->too_long) {
        return;
    }
    do {
        shell->len--;
    } while (shell->len && ((uint8_t)shell->line[shell->len] & 0xC0) == 0x80);
    bool wide = (uint8_t)shell->line[shell->len] >= 0xE3; /* from U+3000 on */
    if (shell->echo) {
        print(shell, wide ? "\b\b  \b\b" : "\b \b");
    }
}

void vh_shell_start(vh_shell *shell, vh_home *home, const char *port, vh_out out, vh_link link,
                    bool echo)
{
    shell->echo = echo;
    shell->previous = '\0';
    wipe_line(shell);
    vh_console_init(&shell->console, home, port, out);
    vh_agent_init(&shell->agent, home, &shell->console.intent, &shell->console.out, link);
    shell->skills.len = 0;
    shell->agent.skills = &shell->skills;
    vh_emit(&shell->console.out, "velahome firmware (%s). ", port);
    print(shell, "Type 'help' for commands.\n" VH_PROMPT);
}

void vh_shell_idle(vh_shell *shell)
{
    /* A notice must not cut into a half-typed line. The audit has the event all the same. */
    vh_home_tick(shell->console.home, shell->len ? &vh_nowhere : &shell->console.out);
}

bool vh_shell_feed(vh_shell *shell, char byte)
{
    bool after_cr = shell->previous == '\r';
    shell->previous = byte;
    if (byte == '\r' || byte == '\n') {
        return (byte == '\n' && after_cr) || end_line(shell);
    }
    if (byte == BACKSPACE || byte == DELETE) {
        erase_character(shell);
        return true;
    }
    if (shell->len < VH_MAX_LINE) {
        shell->line[shell->len++] = byte;
    } else {
        shell->too_long = true;
    }
    if (shell->echo && (uint8_t)byte >= ' ') {
        vh_out_raw(&shell->console.out, (vh_text){&byte, 1});
    }
    return true;
}
