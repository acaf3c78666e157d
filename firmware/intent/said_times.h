/* Finds the words of a sentence that say when by the calendar: a time of day, and its days. */
#ifndef VH_INTENT_SAID_TIMES_H
#define VH_INTENT_SAID_TIMES_H

#include "base/out.h"
#include "intent/hours.h"

#define VH_WHOLE_WEEK 0x7Fu
#define VH_WORKING_DAYS 0x1Fu

typedef enum { VH_ANY_DATE, VH_TODAY, VH_TOMORROW, VH_IN_TWO_DAYS } vh_said_date;

typedef struct {
    vh_time_of_day time; /* a time late in the night is past VH_DAY_MINUTES */
    vh_said_date date;
    vh_bits weekdays; /* bit 0 is Monday; empty if none is said */
    bool repeats;
    unsigned phrase_count;
} vh_said_time;

/*
 * Writes normalised `text` to `rest`, with "@" in place of each phrase of the schedule. False
 * unless the phrases give exactly one time of day, and days that agree with each other.
 */
bool vh_said_time_read(vh_said_time *schedule, const char *text, vh_out *rest);

/* 0 for the whole week, 1 for its working days, 2 for the weekend, or -1. */
int vh_group_of_days(vh_bits weekdays);

#endif
