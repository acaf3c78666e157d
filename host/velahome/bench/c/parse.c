/*
 * For `bench parse`. Standard input holds console lines that define a home, an empty line, and
 * lines of the form "room;sentence", where the speaker's room may be empty. This prints what the
 * console answers, and then the nanoseconds of processor time that parsing all sentences takes.
 */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "console/console.h"
#include "console/system.h"
#include "intent/plan.h"

#define LEAST_TICKS (CLOCKS_PER_SEC / 100)

typedef struct {
    unsigned here;
    vh_text text;
} sentence;

static char input[5 << 20]; /* a home, and as much as a file of sentences may hold */

static vh_system bench;
static vh_console console;

static void no_lock(void *context)
{
    (void)context;
}

static uint32_t no_time(void *context)
{
    (void)context;
    return 0;
}

static void print(void *context, const char *bytes, size_t len)
{
    (void)context;
    fwrite(bytes, 1, len, stdout);
}

static sentence read_sentence(vh_text line)
{
    vh_text room = vh_text_until(&line, ';');
    return (sentence){room.len ? vh_layout_room(&bench.home.layout, room) : VH_NONE, line};
}

static clock_t time_passes(const sentence *lines, size_t count, unsigned long passes)
{
    clock_t start = clock();
    while (passes--) {
        for (size_t i = 0; i < count; i++) {
            vh_plan plan;
            vh_plan_parse(&plan, &bench.home, VH_NONE, lines[i].here, lines[i].text);
        }
    }
    return clock() - start;
}

int main(void)
{
    vh_text rest = {input, fread(input, 1, sizeof input, stdin)};
    sentence *lines = calloc(rest.len, sizeof *lines);
    if (!rest.len || !lines) {
        return EXIT_FAILURE;
    }
    vh_system_init(&bench, (vh_platform){no_lock, no_lock, no_time, NULL});
    vh_console_init(&console, &bench.home, "bench", vh_out_sink(print, NULL));
    for (vh_text line; (line = vh_text_until(&rest, '\n')).len;) {
        vh_console_run(&console, line);
    }
    size_t count = 0;
    while (rest.len) {
        lines[count++] = read_sentence(vh_text_until(&rest, '\n'));
    }
    time_passes(lines, count, 1); /* the first parse builds the home's index of names */
    unsigned long passes = 1;
    clock_t ticks;
    while ((ticks = time_passes(lines, count, passes)) < LEAST_TICKS) {
        passes *= 2;
    }
    printf("%llu\n", ticks * (1000000000ull / CLOCKS_PER_SEC) / passes);
    free(lines);
    return EXIT_SUCCESS;
}
