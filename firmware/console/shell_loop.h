/*
 * The main loop of a shell. It keeps the home going while a model is thinking.
 *
 * While a command waits for the model, the home is ticked and asides are run; any other input waits
 * for the prompt. An aside is a line of the byte VH_ASIDE, a word, and a command of the home. It
 * has no echo and no prompt. Its reply stands between two notices that repeat the word:
 *
 *   {"event":"aside","begin":"<word>"}
 *   {"event":"aside","end":"<word>"}
 *
 * A model that a timer or a rule has woken thinks in the background, and the console works as
 * usual. Only `clock_advance` and `sim_set` wait for the turns that they cause, to be
 * deterministic.
 */
#ifndef VH_CONSOLE_SHELL_LOOP_H
#define VH_CONSOLE_SHELL_LOOP_H

#include "console/shell.h"
#include "console/system.h"

#define VH_ASIDE '\x1f'

enum { VH_INPUT_NONE = -1, VH_INPUT_ENDED = -2 };

/* Flushes the output, and returns a byte from 0 to 255. It waits at most that long for one;
 * or, for VH_IDLE_WAIT, until the home needs a tick. */
typedef int vh_input(void *context, uint32_t wait_ms);

/* It is too large for a stack. */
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
