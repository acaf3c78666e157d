/* The line commands. They print to one output, one JSON object a line. */
#ifndef VH_CONSOLE_CONSOLE_H
#define VH_CONSOLE_CONSOLE_H

#include "console/long_line.h"
#include "home/home.h"
#include "intent/intent.h"

#define VH_PROMPT "vela> "

/* The commands that vh_console_run() takes, and how this firmware talks; a host checks it. */
#define VH_PROTOCOL 1

/* It is too large for most stacks. */
typedef struct {
    vh_out out;
    vh_home *home;
    const char *port;  /* what home_version reports: "posix", "nuttx", "virt" or "openvela" */
    bool takes_asides; /* see console/shell_loop.h; home_version reports it */
    vh_intent intent;
    vh_long_line long_line;
} vh_console;

void vh_console_init(vh_console *console, vh_home *home, const char *port, vh_out out);

/* Runs a line of the home's, then the rules it set off. False, printing nothing, for others. */
bool vh_console_run_whole(vh_console *console, vh_text line);

/* The same for a line as it was typed, which may be `more` or `last`. Give it every line. */
bool vh_console_run(vh_console *console, vh_text line);

/* Prints a line of help for each of those commands. */
void vh_console_help(vh_console *console);

/* Prints one such line. */
void vh_console_help_line(vh_out *out, const char *name, const char *arguments,
                          const char *purpose);

/* Prints the refusal of a line that is longer than VH_MAX_LINE. */
void vh_console_refuse_long_line(vh_console *console);

#endif
