/* Bounded output: into a caller's buffer, or streamed to a sink. */
#ifndef VH_BASE_OUT_H
#define VH_BASE_OUT_H

#include "base/text.h"

typedef void vh_sink(void *context, const char *bytes, size_t len);

typedef struct {
    vh_sink *sink; /* NULL when writing to `buffer` */
    void *context;
    char *buffer;  /* always NUL-terminated */
    size_t size;   /* of the buffer, with the NUL; SIZE_MAX for a sink */
    size_t len;    /* bytes written so far */
    char last;     /* the last of them */
    bool overflow; /* something did not fit: the buffer holds a prefix, and stays as it is */
} vh_out;

/* For output that nobody reads: it has no room. Write to it only with the home locked. */
extern vh_out vh_nowhere;

/* `size` must be at least 1. */
vh_out vh_out_buffer(char *buffer, size_t size);
vh_out vh_out_sink(vh_sink *sink, void *context);

/* Keeps nothing, and only counts the bytes in `len`. It never overflows. */
vh_out vh_out_counter(void);

/* What a buffer holds. */
static inline vh_text vh_out_text(const vh_out *out)
{
    return (vh_text){out->buffer, out->len};
}

/* Shortens a buffer to `len` bytes and forgets an overflow. */
void vh_out_rewind(vh_out *out, size_t len);

/* Writes bytes as they are: all of them, or none. */
void vh_out_raw(vh_out *out, vh_text text);

/* The same for one character, in UTF-8. */
void vh_out_char(vh_out *out, uint32_t character);

/*
 * Writes JSON from a template, in which ' stands for ". It knows %d, %u, %s and %.*s. Strings are
 * always escaped, with bad UTF-8 replaced, so no argument can end its JSON string or its line.
 * A comma that starts the template is left out where an array or object has just been opened.
 */
void vh_emit(vh_out *out, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Opens the answer to a command that has succeeded. base/errors.h opens a refusal. */
#define VH_OK "{'ok':true"

/* These write "}", "]}" and the end of a line. */
void vh_emit_close(vh_out *out);
void vh_emit_close_list(vh_out *out);
void vh_emit_newline(vh_out *out);

/* Writes an item of a '|' list through a template that has one %.*s. */
void vh_emit_item(vh_out *out, const char *format, const char *list, unsigned index);

/* Writes a '|' list as a JSON array of strings. */
void vh_emit_list(vh_out *out, const char *list);

/* "true" or "false", for %s. */
const char *vh_bool(bool value);

#endif
