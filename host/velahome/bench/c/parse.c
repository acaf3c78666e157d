/*
 * For `bench parse`: parses the lines of stdin in turn, over and over, and prints the nanoseconds
 * of processor time that one pass over them takes.
 */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "intent/plan.h"

#define LEAST_TICKS (CLOCKS_PER_SEC / 100)

static char input[4 << 20]; /* as much as a file of sentences may hold */

static vh_home home;

static void no_lock(void *context)
{
    (void)context;
}

static uint32_t no_time(void *context)
{
    (void)context;
    return 0;
}

static clock_t time_passes(const vh_text *lines, size_t count, unsigned long passes)
{
    clock_t start = clock();
    while (passes--) {
        for (size_t i = 0; i < count; i++) {
            vh_plan plan;
            vh_plan_parse(&plan, &home, VH_NONE, VH_NONE, lines[i]);
        }
    }
    return clock() - start;
}

int main(void)
{
    vh_text rest = {input, fread(input, 1, sizeof input, stdin)};
    vh_text *lines = calloc(rest.len, sizeof *lines);
    if (!rest.len || !lines) {
        return EXIT_FAILURE;
    }
    vh_home_init(&home, (vh_platform){no_lock, no_lock, no_time, NULL});
    size_t count = 0;
    while (rest.len) {
        lines[count++] = vh_text_until(&rest, '\n');
    }
    unsigned long passes = 1;
    clock_t ticks;
    while ((ticks = time_passes(lines, count, passes)) < LEAST_TICKS) {
        passes *= 2;
    }
    printf("%llu\n", ticks * (1000000000ull / CLOCKS_PER_SEC) / passes);
    free(lines);
    return EXIT_SUCCESS;
}
