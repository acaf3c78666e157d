/* What every harness needs: a check that is never compiled out, and the default home. */
#ifndef HARNESS_FIXTURE_H
#define HARNESS_FIXTURE_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "console/system.h"

#define CHECK(condition)                                                                           \
    ((condition)                                                                                   \
         ? (void)0                                                                                 \
         : (fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition), abort()))

/* A simulated home for one thread, whose lock aborts unless it is taken and released in turn. */
typedef struct {
    vh_system system;
    bool locked;
    uint32_t now_ms; /* stands still until a harness moves it */
} fixture;

static inline void fixture_lock(void *context)
{
    fixture *f = context;
    CHECK(!f->locked);
    f->locked = true;
}

static inline void fixture_unlock(void *context)
{
    fixture *f = context;
    CHECK(f->locked);
    f->locked = false;
}

static inline uint32_t fixture_now_ms(void *context)
{
    const fixture *f = context;
    return f->now_ms;
}

/* Starts the default home with every part, at the time that the fixture's clock shows. */
static inline void fixture_start(fixture *f)
{
    vh_platform platform = {
        .lock = fixture_lock, .unlock = fixture_unlock, .now_ms = fixture_now_ms, .context = f};
    f->locked = false;
    vh_system_init(&f->system, platform);
}

/* The index of the one device that "room.device" names. */
static inline unsigned fixture_device(const fixture *f, vh_text path)
{
    unsigned device = vh_set_single(vh_layout_find(&f->system.home.layout, path));
    CHECK(device != VH_NONE);
    return device;
}

static inline void fixture_write(void *stream, const char *bytes, size_t len)
{
    CHECK(fwrite(bytes, 1, len, stream) == len);
}

static inline vh_out fixture_stdout(void)
{
    return vh_out_sink(fixture_write, stdout);
}

/* Whether text is valid UTF-8 with nothing that a terminal obeys or a reader splits lines at. */
static inline bool is_one_line(vh_text text)
{
    while (text.len) {
        uint32_t c = vh_utf8_next(&text);
        if (c < 0x20 || (c >= 0x7F && c <= 0x9F) || c == 0x2028 || c == 0x2029 ||
            c == VH_UTF8_BAD) {
            return false;
        }
    }
    return true;
}

#endif
