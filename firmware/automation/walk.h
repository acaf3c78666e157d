/* Goes through steps in order, and through those of each scene that they run. */
#ifndef VH_AUTOMATION_WALK_H
#define VH_AUTOMATION_WALK_H

#include "automation/steps.h"

#define VH_MAX_NESTING 4 /* scenes within one another, below the steps themselves */

typedef struct {
    vh_text rest;     /* the steps that are still to come */
    vh_text scene;    /* whose steps they are; or empty */
    bool best_effort; /* that scene says so, or one around it does */
} vh_walk_level;

typedef struct {
    unsigned depth;          /* of the latest step: 0 unless it came from a scene */
    unsigned nested_steps;   /* how many have come from scenes */
    const vh_item *entering; /* the scene that the latest step names; or NULL */
    vh_walk_level levels[VH_MAX_NESTING + 1];
} vh_walk;

/* `scene` is the name under which the steps are about to be kept; or empty. */
vh_walk vh_walk_start(vh_text steps, vh_text scene, bool best_effort);

bool vh_walk_is_over(const vh_walk *walk);

/*
 * Reads the next step. The steps of a scene follow the step that names it. False after writing a
 * whole refusal, as for a loop, too deep a nesting or too many steps.
 */
bool vh_walk_next(const vh_transaction *transaction, vh_walk *walk, vh_step *step, vh_out *out);

#endif
