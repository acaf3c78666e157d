#include "ports/openvela/output.h"

#include <pthread.h>
#include <stdio.h>

#define PRINTED_LINE 4096 /* bytes; a longer line goes out in pieces */

extern pthread_mutex_t g_stdout_lock; /* the agent prints its messages under it */

static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;

/* The agent's other threads print at any time, so each line goes out in one write. */
static void write_lines(void *context, const char *bytes, size_t len)
{
    static char line[PRINTED_LINE];
    static size_t used;
    (void)context;
    for (size_t i = 0; i < len; i++) {
        line[used++] = bytes[i];
        if (bytes[i] == '\n' || used == sizeof line) {
            pthread_mutex_lock(&g_stdout_lock);
            fwrite(line, 1, used, stdout);
            fflush(stdout);
            pthread_mutex_unlock(&g_stdout_lock);
            used = 0;
        }
    }
}

vh_out vh_output(void)
{
    return vh_out_sink(write_lines, NULL);
}

void vh_output_begin(void)
{
    pthread_mutex_lock(&turn);
}

void vh_output_end(void)
{
    pthread_mutex_unlock(&turn);
}
