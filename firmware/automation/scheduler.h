/* Decides when each timer is due, and fires it. */
#ifndef VH_AUTOMATION_SCHEDULER_H
#define VH_AUTOMATION_SCHEDULER_H

#include "home/home.h"

/* Add it after the rules, so that they see what each timer does. */
extern const vh_part vh_scheduler_part;

/* Sets when a timer is due, from its schedule or its saved time and the wall clock. */
void vh_scheduler_plan(const vh_home *home, vh_item *timer);

/* The timer that is due first, or NULL. It leaves out those that wait for the clock or a device. */
vh_item *vh_scheduler_first(vh_home *home);

#endif
