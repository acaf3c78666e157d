/* Recognises a safety device by its name. */
#ifndef VH_HOME_GUARD_H
#define VH_HOME_GUARD_H

#include "base/text.h"

typedef enum {
    VH_GUARD_NONE,
    VH_GUARD_ENTRANCE, /* named like a way into the home */
    VH_GUARD_CERTAIN,  /* named like a hazard, of a safety kind, or marked by its owner */
} vh_guard;

/* `names` are separated by '|' or ';'. The strictest of them counts. */
vh_guard vh_guard_by_name(vh_text names);

#endif
