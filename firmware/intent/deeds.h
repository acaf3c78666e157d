/* Verbs that only some kinds obey, such as "pause", "dock" and "water the lawn". */
#ifndef VH_INTENT_DEEDS_H
#define VH_INTENT_DEEDS_H

#include "intent/reader.h"

/* Reads a DEED or a NEED, and refuses it for a kind that cannot do it. */
void vh_read_deed(reader *r, const vh_token *token);

/* The devices that the deeds of a clause suit, for when it names none. Empty if it has no deed. */
vh_set vh_devices_for_deeds(const vh_sentence *sentence, const vh_clause *clause);

/* Whether the clause names a place to be cleaned, which need not be where the vacuum is. */
bool vh_names_place_to_clean(const vh_sentence *sentence, const vh_clause *clause);

#endif
