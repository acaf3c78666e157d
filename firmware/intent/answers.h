/* The answer to a question that has a form, from the state of the home. */
#ifndef VH_INTENT_ANSWERS_H
#define VH_INTENT_ANSWERS_H

#include "intent/plan.h"

typedef enum {
    VH_OPENS_PLAINLY,
    VH_OPENS_YES, /* this and the next run on into the sentence about the first device */
    VH_OPENS_NO,
    VH_OPENS_YES_ALL,
    VH_OPENS_NO_NONE,
    VH_OPENS_NONE,
    VH_OPENS_COUNT,
    VH_OPENS_TOTAL,
    VH_OPENS_NO_DEVICE, /* none could be in that state */
    VH_OPENING_COUNT,
} vh_opening;

typedef struct {
    vh_opening opening;
    vh_set devices;        /* to tell of */
    vh_set silent;         /* those whose state is unknown, and that might change the answer */
    unsigned count, total; /* of those in the asked state, and of those that could be */
} vh_answer;

/* The field that tells whether a device is in a state; VH_NONE if it never can be. */
unsigned vh_deciding_field(const vh_device *device, const vh_asked_state *asked);

/* Returns false for a command, and for a question that is answered by a plain report. */
bool vh_answer_question(const vh_home *home, const vh_plan_step *step, vh_answer *answer);

#endif
