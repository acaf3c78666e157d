/* The steps of a plan as requests, given how the devices stand. */
#ifndef VH_INTENT_REQUESTS_H
#define VH_INTENT_REQUESTS_H

#include "intent/plan.h"

/*
 * Fills in the request for the first of the devices that are `left` of a step, and for those that
 * one call serves with it. Takes them out of `left`. Returns the origins of the preferences in it.
 */
vh_bits vh_take_request(const vh_transaction *transaction, const vh_plan *plan,
                        const vh_plan_step *step, vh_set *left, vh_request *request);

#endif
