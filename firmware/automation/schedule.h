/*
 * When a timer of the calendar fires.
 *
 *   schedule = ( "07:00" | ( "sunrise" | "sunset" ) [ "+30m" | "-30m" ] ) [ days ]
 *   days     = "daily" | "weekdays" | "weekends" | day { "," day }
 */
#ifndef VH_AUTOMATION_SCHEDULE_H
#define VH_AUTOMATION_SCHEDULE_H

#include "home/calendar.h"

typedef struct {
    bool follows_sun;
    vh_sun_event event;
    int32_t seconds; /* after midnight, or after the event */
    vh_bits days;    /* bit 0 is Monday; empty for a timer that fires once */
} vh_schedule;

/* Takes a schedule off the start of `rest`. */
bool vh_schedule_read(vh_text *rest, vh_schedule *schedule);

/* Its first turn after that moment; or 0 if it has none, as without a position for the sun. */
uint32_t vh_schedule_next(const vh_schedule *schedule, const vh_calendar *calendar, uint32_t after);

#endif
