/* The devices that a clause implies without naming any, as "dim" implies a light. */
#ifndef VH_INTENT_IMPLIED_H
#define VH_INTENT_IMPLIED_H

#include "intent/clauses.h"

/* Those that have every field and choice that it names in the home's own words; else none. */
vh_set vh_implied_by_names(const vh_sentence *sentence, const vh_clause *clause);

/* Those, or else the ones that its action words suit; none if they suit several kinds. */
vh_set vh_implied_devices(const vh_sentence *sentence, const vh_clause *clause);

/* Whether its verb is "lock" or "unlock". */
bool vh_clause_locks(const vh_clause *clause);

#endif
