/*
 * The wall clock, and where the home is. The clock is unset until `clock_set`, or until a board's
 * own clock shows a time that can be believed. It then runs with the home's clock. A build without
 * timers has none.
 */
#ifndef VH_HOME_CALENDAR_H
#define VH_HOME_CALENDAR_H

#include "base/sun.h"

/* A board's own clock, in seconds since 1970 in UTC. */
typedef int64_t vh_board_clock(void);

typedef struct {
    uint32_t now;      /* as of the open transaction; 0 while the clock is unset */
    uint32_t start;    /* the moment at which the home's clock was 0 */
    uint32_t saved;    /* the time in the save that was loaded; or 0 */
    uint32_t revision; /* goes up whenever the clock jumps, or the location changes */
    uint32_t planned;  /* the revision for which the timers have been planned */
    vh_zone zone;
    vh_position position;
    bool has_zone, has_position; /* from the home's definition */
    vh_board_clock *board;       /* for the port to set; NULL once the clock is set by hand */
} vh_calendar;

struct vh_home;

/* False while the clock is unset. */
bool vh_calendar_now(const struct vh_home *home, int64_t *utc_seconds);

vh_local_time vh_calendar_local(const struct vh_home *home, int64_t utc_seconds);

/* Writes a moment as local time in ISO 8601, without quotes: 2027-03-13T22:00:00-05:00. */
void vh_calendar_emit_time(vh_out *out, const struct vh_home *home, int64_t utc_seconds);

/* The same as a member of an open JSON object. It writes nothing for the moment 0. */
void vh_calendar_emit_member(vh_out *out, const vh_calendar *calendar, const char *name,
                             int64_t utc_seconds);

void vh_calendar_set(struct vh_home *home, int64_t utc_seconds);

/* Brings `now` up to the home's clock, and follows the board's. Every transaction does this. */
void vh_calendar_update(struct vh_home *home);

/* Takes a POSIX rule, and degrees or two empty texts. False if one of them is invalid. */
bool vh_calendar_locate(vh_calendar *calendar, vh_text rule, vh_text latitude, vh_text longitude);

void vh_calendar_forget_location(vh_calendar *calendar);

#endif
