/* One word of a phrase that names devices or rooms, and all that it may stand for. */
#ifndef VH_INTENT_PIECES_H
#define VH_INTENT_PIECES_H

#include "intent/tokens.h"
#include "intent/vocabulary.h"

typedef struct {
    size_t len;
    vh_meaning meaning;    /* in the lexicon; UNKNOWN if that has only a shorter word, or none */
    const vh_thing *thing; /* or NULL */
    bool is_noun;          /* it says what sort of thing is meant */
    bool is_plural;
    bool is_floor;
    bool may_open, may_close; /* a phrase. A word of the grammar may do only one, or neither. */
    vh_set fits;              /* the devices that it may mean as the last word */
    vh_set describes;         /* those that it may mean before another word */
    vh_set named;             /* those whose own names or rooms say it */
    vh_set rooms;             /* that have it in their names */
    vh_set exact_rooms;       /* that have it as their whole name */
} vh_piece;

/* Whether normalised `text` starts with a word of the home's. Most words of a sentence do not. */
bool vh_starts_part(const vh_sentence *sentence, const char *text);

/* Reads the piece that starts normalised `text`. False if there is none. */
bool vh_read_piece(const vh_sentence *sentence, const char *text, vh_piece *piece);

#endif
