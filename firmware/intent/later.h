/* The second reading of a sentence that was refused: as a timer, a rule or a preference. */
#ifndef VH_INTENT_LATER_H
#define VH_INTENT_LATER_H

#include "intent/parser.h"

/* Whether the first reading, which made this plan, calls for a second. */
bool vh_may_be_for_later(const vh_plan *plan, const vh_sentence *sentence);

/* Makes the plan again. `fresh` is the parser as it was before the first reading. */
void vh_plan_for_later(const parser *fresh, vh_home *home, vh_text text);

#endif
