/* Checks a whole sentence against the policy, before any of it runs. */
#ifndef VH_INTENT_ADMISSION_H
#define VH_INTENT_ADMISSION_H

#include "intent/plan.h"

/* The origins of the preferences that the plan would use. The policy must allow it for those too.
 */
vh_bits vh_preference_authors(const vh_transaction *transaction, const vh_plan *plan);

/*
 * Returns VH_UNDERSTOOD, having written nothing, if the plan is to run now. Otherwise it is kept,
 * held or turned down: this prints that answer as a line, audits it, and says which it was.
 */
vh_verdict vh_admit(const vh_transaction *transaction, const vh_plan *plan, vh_out *out);

#endif
