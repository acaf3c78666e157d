/* Times in the words of a reply. */
#ifndef VH_INTENT_TIME_REPLIES_H
#define VH_INTENT_TIME_REPLIES_H

#include "intent/plan.h"

#define VH_TIME_TEXT_SIZE 128 /* bytes that hold any time */

/* Writes a template whose {text} is a length of time, in the largest unit that it has two of. */
void vh_tell_rough_span(vh_out *out, const char *template, uint32_t seconds, vh_language language);

/* "today at 19:00", or "on 2027-03-14 at 07:00". */
void vh_tell_moment(vh_out *out, const vh_home *home, int64_t utc, vh_language language);

/* What starts a timer or a rule: "in 10 min", "every weekday at 07:00". */
void vh_tell_start(vh_out *out, const vh_home *home, const vh_item *item, vh_language language);

/* The reply to a plan that was kept, or that the calendar cannot keep.
 * False, with nothing written, if it has no time to tell of. */
bool vh_tell_deferral(vh_out *out, const vh_home *home, const vh_plan *plan);

#endif
