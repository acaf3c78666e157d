/*
 * Third pass: what the action words of a clause mean for one kind of device. One reader serves
 * every kind. Each action word sets a field, or else the clause is refused.
 */
#ifndef VH_INTENT_ACTION_H
#define VH_INTENT_ACTION_H

#include "intent/clauses.h"
#include "intent/plan.h"

/*
 * Adds what `clause` asks of the devices of `step` to it. `named` holds the meanings of the words
 * that name them, which may stand in another clause. Values are not yet checked against ranges.
 */
vh_verdict vh_action_read(vh_sentence *sentence, const vh_clause *clause, vh_meanings named,
                          vh_plan_step *step);

#endif
