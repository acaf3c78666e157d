/* A whole console for a port that does not bring its own: bytes in, prompts and answers out. */
#ifndef VH_CONSOLE_SHELL_H
#define VH_CONSOLE_SHELL_H

#include "agent/agent.h"
#include "console/console.h"

typedef struct {
    vh_console console;
    vh_agent agent;
    vh_skills skills;
    bool echo; /* false where a terminal driver echoes and edits for us */
    char previous;
    bool too_long;
    size_t len;
    char line[VH_MAX_LINE];
} vh_shell;

/*
 * Prints the banner and the first prompt. `link` leads to the model. A shell is too large for most
 * stacks.
 */
void vh_shell_start(vh_shell *shell, vh_home *home, const char *port, vh_out out, vh_link link,
                    bool echo);

/* A port may leave the next two to console/shell_loop.h, which also serves a model's turns. */

/* Call this every VH_TICK_MS while no input comes, so that timers and rules fire. */
void vh_shell_idle(vh_shell *shell);

/* Takes one byte of input. CR, LF or CRLF ends a line. Returns false after `quit`. */
bool vh_shell_feed(vh_shell *shell, char byte);

/* Prints the answer to a command that nothing knows. */
void vh_shell_refuse_command(vh_shell *shell, vh_text name);

#endif
