/*
 * For `bench scale`. Standard input holds console lines that set a home up, an empty line, and the
 * lines to measure. This prints what the console answers to all of them, and then one JSON object:
 * the processor time of a measured line with the tick after it, that of an idle tick, and how often
 * a driver is called in an idle minute.
 */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "console/console.h"
#include "console/system.h"

#define LEAST_TIME (CLOCKS_PER_SEC / 50)
#define TICKS_IN_A_MINUTE (60000 / VH_TICK_MS)

static char input[1 << 20];
static vh_system bench;
static vh_console console;
static uint32_t now_ms;
static bool is_quiet;

static const vh_driver *drivers[VH_MAX_DEVICES]; /* behind the one that counts */
static unsigned driver_calls;

static void no_rival(void *context)
{
    (void)context;
}

static uint32_t read_clock(void *context)
{
    (void)context;
    return now_ms;
}

static void print(void *context, const char *bytes, size_t len)
{
    (void)context;
    if (!is_quiet) {
        fwrite(bytes, 1, len, stdout);
    }
}

static void tick(void)
{
    now_ms += VH_TICK_MS;
    vh_home_tick(&bench.home, &console.out);
}

/* Runs lines up to an empty one or the end; the console ticks after each. Returns how many. */
static unsigned run_lines(vh_text *rest)
{
    unsigned count = 0;
    for (vh_text line; (line = vh_text_until(rest, '\n')).len; count++) {
        if (!vh_console_run(&console, line)) {
            exit(EXIT_FAILURE);
        }
        now_ms += VH_TICK_MS;
    }
    return count;
}

static unsigned run_measured_lines(vh_text lines)
{
    return run_lines(&lines);
}

static unsigned run_idle_tick(vh_text lines)
{
    (void)lines;
    tick();
    return 1;
}

/* The nanoseconds that one unit of the work takes. `work` returns how many units it did. */
static unsigned long long time_each(unsigned (*work)(vh_text), vh_text lines)
{
    for (unsigned long passes = 16;; passes *= 2) {
        unsigned long units = 0;
        clock_t start = clock();
        for (unsigned long pass = 0; pass < passes; pass++) {
            units += work(lines);
        }
        clock_t spent = clock() - start;
        if (spent >= LEAST_TIME) {
            return spent * (1000000000ull / CLOCKS_PER_SEC) / units;
        }
    }
}

static const char *count_open(vh_binding *binding)
{
    driver_calls++;
    return drivers[binding->index]->open(binding);
}

static vh_write_result count_write(vh_binding *binding, const vh_state *wanted, vh_bits fields)
{
    driver_calls++;
    return drivers[binding->index]->write(binding, wanted, fields);
}

static void count_poll(vh_binding *binding)
{
    driver_calls++;
    if (drivers[binding->index]->poll) {
        drivers[binding->index]->poll(binding);
    }
}

static unsigned count_idle_calls(void)
{
    static const vh_driver counting = {.name = "counting",
                                       .simulated = true,
                                       .open = count_open,
                                       .write = count_write,
                                       .poll = count_poll};
    for (unsigned device = 0; device < bench.home.layout.device_count; device++) {
        drivers[device] = bench.home.status[device].binding.driver;
        bench.home.status[device].binding.driver = &counting;
    }
    for (unsigned i = 0; i < TICKS_IN_A_MINUTE; i++) {
        tick();
    }
    return driver_calls;
}

int main(void)
{
    vh_text rest = {input, fread(input, 1, sizeof input, stdin)};
    vh_system_init(&bench, (vh_platform){no_rival, no_rival, read_clock, NULL});
    vh_console_init(&console, &bench.home, "bench", vh_out_sink(print, NULL));
    run_lines(&rest);
    if (!run_measured_lines(rest)) {
        return EXIT_FAILURE;
    }
    is_quiet = true;
    printf("{\"line_ns\":%llu", time_each(run_measured_lines, rest));
    printf(",\"idle_tick_ns\":%llu", time_each(run_idle_tick, rest));
    printf(",\"idle_driver_calls\":%u}\n", count_idle_calls());
    return EXIT_SUCCESS;
}
