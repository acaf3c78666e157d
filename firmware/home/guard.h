/* Recognises a safety device by its name. */
#ifndef VH_HOME_GUARD_H
#define VH_HOME_GUARD_H

#include "home/label.h"

typedef enum {
    VH_GUARD_NONE,
    VH_GUARD_ENTRANCE, /* named like a way into the home */
    VH_GUARD_CERTAIN,  /* named like a hazard, of a safety kind, or marked by its owner */
} vh_guard;

/* The lists of words that it goes by, for `home_describe`; ended by one with no name. */
typedef struct {
    const char *name, *words;
} vh_guard_list;

extern const vh_guard_list vh_guard_lists[];

/* The strictest of its id and its names counts. */
vh_guard vh_guard_by_name(const vh_label *label);

#endif
