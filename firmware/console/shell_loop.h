/*
 * The main loop of a shell. It keeps the home running while the firmware waits for a model.
 *
 * While a command waits for the model, the loop fires timers and rules, and runs asides. All other
 * input waits for the next prompt. An aside is a line with the byte VH_ASIDE, any word, and a
 * command of the home. It has no echo and no prompt. Its reply is printed between two notices that
 * repeat the word:
 *
 *   {"event":"aside","begin":"<word>"}
 *   {"event":"aside","end":"<word>"}
 *
 * If a timer or a rule asks the model, that request runs in the background, and the console works
 * as usual. Only `clock_advance` and `sim_set` wait for the requests that they cause, so that their
 * results are deterministic.
 */
#ifndef VH_CONSOLE_SHELL_LOOP_H
#define VH_CONSOLE_SHELL_LOOP_H

#include "console/shell.h"
#include "console/system.h"

#define VH_ASIDE '\x1f'

enum { VH_INPUT_NONE = -1, VH_INPUT_ENDED = -2 };

/*
 * The port's input function. It flushes the output, and waits at most `wait_ms` for a byte. It
 * returns that byte (0 to 255), VH_INPUT_NONE if none came, or VH_INPUT_ENDED if none will ever
 * come. `wait_ms` may be VH_IDLE_WAIT, so pass it to vh_system_input_wait() to get the real time.
 */
typedef int vh_input(void *context, uint32_t wait_ms);

/* Make it static, because it is too large for a stack. */
typedef struct {
    vh_shell *shell;
    vh_input *input;
    void *context;
    int ahead; /* input that has been read, and waits for the prompt */
    bool has_ended;
    uint32_t ticked_ms;
    size_t aside_len; /* with its first byte; 0 unless one is being read */
    char aside[VH_MAX_LINE];
#if VH_WITH_WAKING
    bool is_awake;
    vh_agent woken;
#endif
} vh_shell_loop;

/* Runs a shell that has been started, until `quit` or the end of the input. */
void vh_shell_loop_run(vh_shell_loop *loop, vh_shell *shell, vh_input *input, void *context);

#endif
