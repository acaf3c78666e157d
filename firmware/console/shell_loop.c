#include "console/shell_loop.h"

#define REST_OF_LINE_MS 5 /* a UART delivers a line in pieces */

/* A request waits this long, so that a script's next `clock_advance` is the one to run it. */
#define WAKE_DELAY_MS 400

static uint32_t now_ms(const vh_shell_loop *loop)
{
    const vh_platform *platform = &loop->shell->console.home->platform;
    return platform->now_ms(platform->context);
}

static bool is_tick_due(vh_shell_loop *loop)
{
    bool is_due = now_ms(loop) - loop->ticked_ms >= VH_TICK_MS;
    if (is_due) {
        loop->ticked_ms = now_ms(loop);
    }
    return is_due;
}

static int next_input(vh_shell_loop *loop, uint32_t wait_ms)
{
    int input = loop->ahead;
    loop->ahead = VH_INPUT_NONE;
    return input == VH_INPUT_NONE ? loop->input(loop->context, wait_ms) : input;
}

static bool is_line_end(int input)
{
    return input == '\r' || input == '\n';
}

static void run_aside(vh_shell_loop *loop)
{
    vh_console *console = &loop->shell->console;
    bool is_too_long = loop->aside_len > sizeof loop->aside;
    vh_text line = {loop->aside + 1, (is_too_long ? sizeof loop->aside : loop->aside_len) - 1};
    vh_text word = vh_text_word(&line);
    loop->aside_len = 0;
    vh_emit(&console->out, "{'event':'aside','begin':'%.*s'}\n", VH_TEXT_ARGS(word));
    if (is_too_long) {
        vh_console_refuse_long_line(console);
    } else if (!vh_console_run_whole(console, line)) {
        vh_shell_refuse_command(loop->shell, vh_text_word(&line));
    }
    vh_emit(&console->out, "{'event':'aside','end':'%.*s'}\n", VH_TEXT_ARGS(word));
    vh_wipe(loop->aside, sizeof loop->aside); /* it may have held a token */
}

/* Takes the input if it belongs to an aside, and runs that at the end of its line. */
static bool take_for_aside(vh_shell_loop *loop, int input, bool may_start)
{
    bool belongs = loop->aside_len > 0 ? input >= 0 : may_start && input == VH_ASIDE;
    if (!VH_WITH_POLICY || !belongs) {
        return false;
    }
    if (is_line_end(input)) {
        run_aside(loop);
    } else if (loop->aside_len++ < sizeof loop->aside) {
        loop->aside[loop->aside_len - 1] = (char)input;
    }
    return true;
}

/* The work that goes on while a command waits for the model. */
static bool serve_asides(void *context)
{
    vh_shell_loop *loop = context;
    vh_console *console = &loop->shell->console;
    if (is_tick_due(loop)) {
        vh_home_tick(console->home, &console->out);
    }
    int input;
    do {
        input = next_input(loop, loop->aside_len > 0 ? REST_OF_LINE_MS : 0);
    } while (take_for_aside(loop, input, true));
    loop->ahead = input;
    return true;
}

#if VH_WITH_WAKING
static void feed(vh_shell_loop *loop, int input);

/* The work that goes on while a woken model thinks in the background. */
static bool serve_console(void *context)
{
    vh_shell_loop *loop = context;
    if (is_tick_due(loop)) {
        vh_shell_idle(loop->shell);
    }
    int input = 0;
    while (input != VH_INPUT_NONE && !is_line_end(input) && !loop->has_ended) {
        input = next_input(loop, loop->shell->len > 0 ? REST_OF_LINE_MS : 0);
        feed(loop, input);
    }
    return !loop->has_ended;
}

static void wake_model(vh_shell_loop *loop, bool (*idle_task)(void *))
{
    loop->is_awake = true;
    vh_agent_wake(&loop->shell->agent, &loop->woken, (vh_idle_task){idle_task, loop});
    loop->is_awake = false;
}

static void wake_model_at_once(void *loop)
{
    wake_model(loop, serve_asides);
}

static void wake_model_if_due(vh_shell_loop *loop)
{
    const vh_waking *waking = vh_waking_of(loop->shell->console.home);
    bool is_due = waking->count > 0 && now_ms(loop) - waking->queue[0].queued_ms >= WAKE_DELAY_MS;
    if (is_due && loop->shell->len == 0 && !loop->has_ended) {
        wake_model(loop, serve_console);
    }
}

static bool feed_shell(vh_shell_loop *loop, char byte)
{
    vh_waking *waking = vh_waking_of(loop->shell->console.home);
    vh_text line = {loop->shell->line, loop->shell->len};
    if (is_line_end(byte) && !loop->is_awake &&
        vh_list_find("clock_advance|sim_set", vh_text_word(&line)) >= 0) {
        waking->run_at_once = wake_model_at_once;
        waking->context = loop;
    }
    bool is_running = vh_shell_feed(loop->shell, byte);
    waking->run_at_once = NULL;
    return is_running;
}
#else
static void wake_model_if_due(vh_shell_loop *loop)
{
    (void)loop;
}

static bool feed_shell(vh_shell_loop *loop, char byte)
{
    return vh_shell_feed(loop->shell, byte);
}
#endif

static void feed(vh_shell_loop *loop, int input)
{
    if (input == VH_INPUT_NONE || take_for_aside(loop, input, loop->shell->len == 0)) {
        return;
    }
    loop->has_ended = input == VH_INPUT_ENDED || !feed_shell(loop, (char)input);
}

void vh_shell_loop_run(vh_shell_loop *loop, vh_shell *shell, vh_input *input, void *context)
{
    vh_wipe(loop, sizeof *loop);
    loop->shell = shell;
    loop->input = input;
    loop->context = context;
    loop->ahead = VH_INPUT_NONE;
    shell->console.takes_asides = true;
    shell->agent.idle_task = (vh_idle_task){serve_asides, loop};
    while (!loop->has_ended) {
        /* In the middle of a line, watching the devices for each byte would slow the input. */
        bool is_in_line = shell->len > 0 || loop->aside_len > 0;
        int next = next_input(loop, is_in_line ? VH_TICK_MS : VH_IDLE_WAIT);
        if (next == VH_INPUT_NONE) {
            vh_shell_idle(shell);
        }
        feed(loop, next);
        wake_model_if_due(loop);
    }
}
