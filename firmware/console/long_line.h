/*
 * A line that is sent in pieces: any number of "more <text>|", and then "last <text>|". The '|'
 * marks where the text ends, so that a piece may end with a blank.
 */
#ifndef VH_CONSOLE_LONG_LINE_H
#define VH_CONSOLE_LONG_LINE_H

#include "base/limits.h"
#include "base/out.h"

#define VH_MAX_LINE 254 /* bytes: with its newline, what NuttX's UART buffer is sure to hold */

typedef struct {
    bool broken; /* a piece was refused, so the pieces after it must not run as a line */
    size_t len;
    char text[VH_LONG_LINE];
} vh_long_line;

typedef enum {
    VH_LINE_PLAIN,    /* it is no piece, and what was kept is of no more use */
    VH_LINE_JOINED,   /* it was the last piece, and has been replaced by the whole line */
    VH_LINE_ANSWERED, /* it was kept or refused, and there is nothing to run */
} vh_line_status;

void vh_long_line_init(vh_long_line *kept);

/* Looks at a line. Unless it has been answered, run it and then call vh_long_line_drop(). */
vh_line_status vh_long_line_take(vh_long_line *kept, vh_text *line, vh_out *out);

/* Wipes what was kept, which may have held a key. */
void vh_long_line_drop(vh_long_line *kept);

/* The same after a line that was lost, and may have been a piece: the rest is then refused. */
void vh_long_line_break(vh_long_line *kept);

#endif
