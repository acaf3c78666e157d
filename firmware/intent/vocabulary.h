/* Everyday words for things and rooms. They are matched against the names that a home gives. */
#ifndef VH_INTENT_VOCABULARY_H
#define VH_INTENT_VOCABULARY_H

#include "base/text.h"

/* Which devices of its usual kind a word means, in a room where no name has the word. */
typedef enum {
    VH_FITS_NONE,
    VH_FITS_PLAIN,     /* those whose names say only their room and their kind */
    VH_FITS_UNCLAIMED, /* those whose names do not say that they are another thing */
    VH_FITS_ANY,
    VH_FITS_ALWAYS, /* all of them, even beside one whose name has the word */
} vh_fallback;

/* Each string is a '|' list. */
typedef struct {
    const char *words; /* that mean the same */
    const char *hints; /* other words that show, in a name, that a device is such a thing */
    const char *kinds; /* that a home may model it as, the usual one first; NULL for any */
    vh_fallback fallback;
    bool is_modifier;        /* it stands before the word for a thing: "ceiling" */
    bool is_specific;        /* few rooms have one, so it may be far from the speaker: "desk" */
    const char *usual_rooms; /* if given, the fallback holds only in rooms with such a name */
} vh_thing;

extern const vh_thing vh_things[];
extern const unsigned vh_thing_count;

/* Each is a '|' list of words for one room, floor or number. */
extern const char *const vh_place_synonyms[];
extern const unsigned vh_place_synonym_count;

/* A '|' list of the words that tell no device or room from another. */
extern const char vh_empty_words[];

#endif
