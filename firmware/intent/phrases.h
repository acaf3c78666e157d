/* Fixed phrases about the conversation itself, which are read before the grammar. */
#ifndef VH_INTENT_PHRASES_H
#define VH_INTENT_PHRASES_H

#include "base/text.h"

typedef enum {
    VH_PHRASE_NONE,
    VH_PHRASE_HELP,
    VH_PHRASE_AGAIN,
    VH_PHRASE_MORE,
    VH_PHRASE_ALSO,       /* around some names: "and the bedroom too" */
    VH_PHRASE_WHAT_ABOUT, /* the same, as a question */
} vh_phrase;

/* Takes such phrases and the punctuation off both ends of a normalised sentence. */
vh_phrase vh_take_phrases(vh_text *sentence);

bool vh_is_plural_pronoun(vh_text word);

#endif
