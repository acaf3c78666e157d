/* Checks that can refuse a sentence before any step is planned. */
#ifndef VH_INTENT_PRECHECK_H
#define VH_INTENT_PRECHECK_H

#include "intent/parser.h"

/* Names the most telling of the forbidden words in a clause, if it has any. */
vh_verdict vh_precheck_words(parser *p, const vh_clause *clause, vh_meanings forbidden);

/* Settles the moods that depend on other clauses, and checks every clause's words. */
vh_verdict vh_precheck(parser *p);

#endif
