/* Turns a schedule, as it was said, into one that the calendar keeps. */
#ifndef VH_INTENT_MOMENTS_H
#define VH_INTENT_MOMENTS_H

#include "intent/plan.h"

/*
 * Makes the schedule exact: the half of the day and, unless it repeats, the day. `timer at` means
 * the next such time, so for any later day this also gives the seconds from now.
 */
vh_verdict vh_settle_schedule(const vh_home *home, vh_deferral *deferral);

/* Writes a settled schedule as the console takes it: "at 07:00 mon,thu". */
void vh_emit_schedule(vh_out *out, const vh_said_time *schedule);

/* Writes minutes after midnight as "07:00". */
void vh_emit_clock_time(vh_out *out, unsigned minutes);

#endif
