/*
 * Steps, as a user or a model writes them.
 *
 *   steps = step { ";" step }
 *   step  = [ "if" condition ] place "." device  argument "=" value { argument "=" value }
 *           [ "for" duration ]
 *
 * A place is a room, a floor or "all". A kind in place of a device means all of that kind. The
 * arguments are those of the tool for that kind.
 */
#ifndef VH_AUTOMATION_STEPS_H
#define VH_AUTOMATION_STEPS_H

#include "home/condition.h"

typedef struct {
    vh_condition condition; /* its device is VH_NONE if the step has none */
    vh_text place, name;    /* as they were written */
    vh_request request;
    uint32_t duration; /* the ticks after which its devices are put back; or 0 */
} vh_step;

/* Takes the text of the first step off `steps`. */
vh_text vh_steps_take(vh_text *steps);

/* Reads one step. False after writing a whole refusal. */
bool vh_step_read(const vh_transaction *transaction, vh_text text, vh_step *step, vh_out *out);

/* Makes the steps the draft, for the gate. False after writing a whole refusal. */
bool vh_steps_propose(const vh_transaction *transaction, vh_text text, vh_out *out);

/*
 * Checks the steps as a whole, runs them in order, and writes one JSON object. If one fails, the
 * earlier ones are undone. Returns DONE or why not.
 */
vh_outcome vh_steps_run(const vh_transaction *transaction, vh_text text, vh_out *out);

/* The same for the steps of an item, which the policy must also allow to whoever wrote them. */
vh_outcome vh_steps_run_item(const vh_transaction *transaction, const vh_item *item, vh_out *out);

/* Runs a timer or a rule in a transaction of its own, and prints a line about it. */
vh_outcome vh_steps_fire(vh_home *home, const vh_item *item, vh_authority authority, vh_out *out);

#endif
