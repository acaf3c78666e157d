#include "intent/uses.h"

#define GRAMMAR_WORDS                                                                              \
    (VH_JOINTS | VH_ASKING | VH_IS(VERB) | VH_IS(DONE) | VH_IS(QUERY_MARK) | VH_IS(LEAVE) |        \
     VH_IS(SUBJECT) | VH_IS(STATEMENT) | VH_IS(AUXILIARY) | VH_IS(TOO))

void vh_use_token(vh_sentence *sentence, const vh_token *token, vh_use use)
{
    if (token && token->use == VH_UNUSED) {
        sentence->slots[token - sentence->slots].use = use;
    }
}

void vh_use_words(vh_sentence *sentence, const vh_clause *clause, vh_meanings meanings, vh_use use)
{
    for (const vh_token *token = clause->first; token < clause->end; token++) {
        if (vh_token_is(token, meanings)) {
            vh_use_token(sentence, token, use);
        }
    }
}

const vh_token *vh_word_left_over(vh_sentence *sentence)
{
    const vh_token *left = NULL;
    for (const vh_token *token = vh_first_token(sentence); token < sentence->end; token++) {
        if (vh_token_is(token, GRAMMAR_WORDS)) {
            vh_use_token(sentence, token, VH_USED_AS_GRAMMAR);
        } else if (token->use == VH_UNUSED && !left) {
            left = token;
        }
    }
    return left;
}
