/* Between the first pass and the second: words whose sense depends on their neighbours. */
#ifndef VH_INTENT_IDIOMS_H
#define VH_INTENT_IDIOMS_H

#include "intent/clauses.h"

/*
 * Gives each such word its sense, drops those that add nothing, and takes the exceptions out.
 * Returns whether there were any.
 */
bool vh_settle_idioms(vh_sentence *sentence, vh_mentions *except);

#endif
