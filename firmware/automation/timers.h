/*
 * Steps that run after a time or at a time of day, once or again and again. They meet the policy
 * when they fire. docs/automation.md says what a late timer does.
 */
#ifndef VH_AUTOMATION_TIMERS_H
#define VH_AUTOMATION_TIMERS_H

#include "home/home.h"

/* The command `timer`. */
extern const vh_part vh_timers_part;

/*
 * Makes the draft a timer of the calendar. `when` is a whole schedule (automation/schedule.h), such
 * as "07:00 weekdays". False after writing a whole refusal.
 */
bool vh_timers_draft_at(vh_home *home, vh_text when, vh_out *out);

#endif
