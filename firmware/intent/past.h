/* Questions about when and why a device last changed, answered from home/changes.h. */
#ifndef VH_INTENT_PAST_H
#define VH_INTENT_PAST_H

#include "intent/errand.h"

/*
 * Reads normalised text as such a question; false if it is none. Where several devices fit, the
 * errand is about the one that was the last to change in that way.
 */
bool vh_past_read(vh_errand *errand, const vh_home *home, vh_text text);

/* Writes the answer inside an open JSON string. It says so if there is no record. */
void vh_past_tell(vh_out *out, vh_home *home, const vh_errand *errand);

#endif
