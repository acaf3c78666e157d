/*
 * Steps, as a user or a model writes them.
 *
 *   steps = [ "best_effort" | "all_or_nothing" ] step { ";" step }
 *   step  = [ "if" condition ] ( write | "notify" text | "ask" text ) | "scene" name
 *   write = place "." device  argument "=" value { argument "=" value } [ "for" duration ]
 *
 * A place is a room, a floor or "all". A kind in place of a device means all of that kind. The
 * arguments are those of the tool for that kind.
 */
#ifndef VH_AUTOMATION_STEPS_H
#define VH_AUTOMATION_STEPS_H

#include "home/condition.h"
#include "home/write.h"

#define VH_MAX_STEP_TEXT 200 /* bytes */

typedef enum { VH_STEP_WRITE, VH_STEP_SCENE, VH_STEP_NOTIFY, VH_STEP_ASK } vh_step_type;

typedef struct {
    vh_step_type type;
    vh_condition condition; /* its device is VH_NONE if the step has none */
    const vh_item *scene;   /* that it runs; or NULL */
    vh_text text;           /* that it tells, or asks the model */

    /* Of a write: */
    vh_text place, name; /* as they were written */
    vh_request request;
    uint32_t duration; /* the ticks after which its devices are put back; or 0 */
} vh_step;

/* Takes the text of the first step off `steps`. An `ask` step runs to their end. */
vh_text vh_steps_take(vh_text *steps);

/* Reads one step. False after writing a whole refusal. */
bool vh_step_read(const vh_transaction *transaction, vh_text text, vh_step *step, vh_out *out);

/* Makes the steps the draft, for the gate. False after writing a whole refusal. */
bool vh_steps_propose(const vh_transaction *transaction, vh_text text, vh_out *out);

/* The same for the steps of the scene `name`, which they must not lead back to. */
bool vh_steps_propose_scene(const vh_transaction *transaction, vh_text name, vh_text text,
                            vh_out *out);

/*
 * Checks the steps as a whole, runs them in order, and writes one JSON object. If one fails, the
 * earlier ones are undone; with best effort, or if a real device is only slow, they stay and the
 * later ones run. Returns DONE or why not.
 */
vh_outcome vh_steps_run(const vh_transaction *transaction, vh_text text, vh_out *out);

/* The same for the steps of an item, which the policy must also allow to whoever wrote them. */
vh_outcome vh_steps_run_item(const vh_transaction *transaction, const vh_item *item, vh_out *out);

/* Runs a timer or a rule in a transaction of its own, and prints a line about it. */
vh_outcome vh_steps_fire(vh_home *home, const vh_item *item, vh_authority authority, vh_out *out);

#endif
