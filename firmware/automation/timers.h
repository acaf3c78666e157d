/* Steps that run after a time, once or again and again. They meet the policy when they fire. */
#ifndef VH_AUTOMATION_TIMERS_H
#define VH_AUTOMATION_TIMERS_H

#include "home/home.h"

/* The command `timer`. */
extern const vh_part vh_timers_part;

/* Fires the timers. Add it after the rules, so that they see what each timer does. */
extern const vh_part vh_scheduler_part;

/* The timer that is due first, or NULL. */
vh_item *vh_timers_first(vh_home *home);

#endif
