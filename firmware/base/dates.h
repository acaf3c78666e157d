/*
 * Dates and time zones. A moment is the seconds since 1970 in UTC, and a day is the days since
 * then. Both must lie between 1971 and 2105.
 */
#ifndef VH_BASE_DATES_H
#define VH_BASE_DATES_H

#include "base/out.h"

#define VH_MINUTE 60
#define VH_HOUR 3600
#define VH_DAY 86400

/* When the clocks change in each year. */
typedef struct {
    uint8_t month;   /* from 1; 0 if they never do */
    uint8_t week;    /* of that month, from 1; 5 is the last */
    uint8_t weekday; /* 0 is Monday */
    int32_t time;    /* seconds after midnight, by the clock before the change */
} vh_clock_change;

/* Zeroed, it is UTC. Offsets are seconds ahead of UTC. */
typedef struct {
    int32_t standard, summer;
    vh_clock_change to_summer, to_standard;
} vh_zone;

typedef struct {
    unsigned year, month, day; /* as they are written */
    unsigned weekday;          /* 0 is Monday */
    unsigned hour, minute, second;
    int32_t offset;
} vh_local_time;

/* Reads a POSIX rule, such as "CST-8" or "EST5EDT,M3.2.0,M11.1.0". */
bool vh_zone_read(vh_text rule, vh_zone *zone);

vh_local_time vh_zone_local(const vh_zone *zone, int64_t moment);

/* The local day in which a moment lies. */
uint32_t vh_zone_day(const vh_zone *zone, int64_t moment);

/*
 * The moment of a local time. Of a time that comes twice, it is the first. A time that the clocks
 * skip is as much later as they skip: 02:30 becomes 03:30.
 */
int64_t vh_zone_moment(const vh_zone *zone, uint32_t day, int32_t seconds);

/* Writes "2027-03-13T22:00:00-05:00". */
void vh_zone_emit(vh_out *out, const vh_zone *zone, int64_t moment);

/* Writes seconds in the largest unit that is exact: "90s", "20m", "2h" or "7d". */
void vh_duration_emit(vh_out *out, uint32_t seconds);

/* 0 is Monday. */
unsigned vh_weekday(uint32_t day);

/* Reads "2027-03-13". False for a date that does not exist. */
bool vh_date_read(vh_text text, uint32_t *day);

/* Reads "7:00", "07:00" or "07:00:30" as seconds after midnight. */
bool vh_time_of_day_read(vh_text text, int32_t *seconds);

/* Reads "5", "-03:30" or "+5:45:00" as seconds. */
bool vh_offset_read(vh_text text, int32_t *seconds);

#endif
