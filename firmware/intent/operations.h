/* An operation is a verb that only some kinds support, such as "pause", "dock" or "water". */
#ifndef VH_INTENT_OPERATIONS_H
#define VH_INTENT_OPERATIONS_H

#include "intent/reader.h"

/* Reads an OPERATION or a NEED, and refuses it for a kind that cannot do it. */
void vh_read_operation(reader *r, const vh_token *token);

/* The devices that support a clause's operations. Empty if it has no operation. */
vh_set vh_devices_for_operations(const vh_sentence *sentence, const vh_clause *clause);

/* Whether the clause names a place to be cleaned, which need not be where the vacuum is. */
bool vh_names_place_to_clean(const vh_sentence *sentence, const vh_clause *clause);

#endif
