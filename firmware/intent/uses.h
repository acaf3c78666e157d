/*
 * "Whole or not at all": whatever reads a token marks it as used, and a sentence with a token left
 * over runs nothing. The text between tokens is fillers and prepositions, which tokens.c has read.
 */
#ifndef VH_INTENT_USES_H
#define VH_INTENT_USES_H

#include "intent/clauses.h"

/* Marks a token of the sentence. The first use stands. */
void vh_use_token(vh_sentence *sentence, const vh_token *token, vh_use use);

/* Marks each token of a clause that has one of these meanings. */
void vh_use_words(vh_sentence *sentence, const vh_clause *clause, vh_meanings meanings, vh_use use);

/* Marks every token of a clause. */
static inline void vh_use_clause(vh_sentence *sentence, const vh_clause *clause, vh_use use)
{
    vh_use_words(sentence, clause, ~(vh_meanings)0, use);
}

/* Marks the words that only join clauses or give their mood, then finds the first unused token. */
const vh_token *vh_word_left_over(vh_sentence *sentence);

#endif
