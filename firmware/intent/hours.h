/*
 * Reads a time of day off the start of normalised text, which must run on to a NUL. Each function
 * leaves the text as it is when it returns false.
 */
#ifndef VH_INTENT_HOURS_H
#define VH_INTENT_HOURS_H

#include "base/text.h"

#define VH_DAY_MINUTES (24 * 60)

typedef enum { VH_AT_NO_TIME, VH_AT_CLOCK, VH_AT_SUNRISE, VH_AT_SUNSET } vh_time_anchor;

typedef struct {
    vh_time_anchor anchor;
    int minutes;  /* after midnight, or after the sun's event; before it if negative */
    bool is_bare; /* an hour up to 12 with no "am" or "pm", which fits both halves of the day */
} vh_time_of_day;

/*
 * "at seven", "7:30 pm", "half past six", "30 minutes before sunset", 十点半, 日落前半小时.
 * `is_expected` says that a day or a part of one stands just before, so that 一点 is an hour.
 */
bool vh_take_time_of_day(vh_text *text, bool is_expected, vh_time_of_day *time);

#endif
