/* A console for a port that has none of its own. It takes bytes, and prints prompts and replies. */
#ifndef VH_CONSOLE_SHELL_H
#define VH_CONSOLE_SHELL_H

#include "agent/agent.h"
#include "console/console.h"

typedef struct {
    vh_console console;
    vh_agent agent;
    vh_skills skills;
    bool echo; /* false if a terminal driver echoes and edits the line */
    char previous;
    bool too_long;
    size_t len;
    char line[VH_MAX_LINE];
} vh_shell;

/*
 * Prints the banner and the first prompt. `port` is the name that `home_version` reports. The agent
 * reaches the model through `link`, which is required. Pass true for `echo` unless a terminal
 * driver echoes the input. Make `shell` static, because it is too large for most stacks.
 */
void vh_shell_start(vh_shell *shell, vh_home *home, const char *port, vh_out out, vh_link link,
                    bool echo);

/* A port that uses the main loop in console/shell_loop.h does not call the next two functions. */

/* Call this every VH_TICK_MS while no input comes, so that timers and rules fire. */
void vh_shell_idle(vh_shell *shell);

/* Takes one byte of input. CR, LF or CRLF ends a line. Returns false after `quit`. */
bool vh_shell_feed(vh_shell *shell, char byte);

/* Prints the answer to a command that nothing knows. */
void vh_shell_refuse_command(vh_shell *shell, vh_text name);

#endif
