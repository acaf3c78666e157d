/* A set of devices, or of rooms, by their indexes. It is a value: copy it, and start it as {0}. */
#ifndef VH_BASE_SET_H
#define VH_BASE_SET_H

#include "base/limits.h"
#include "base/text.h"

/* In place of the index of a device, a room, a floor or a field: there is none. */
#define VH_NONE 0xFFFFu

#define VH_SET_WORD_BITS (8 * sizeof(unsigned long)) /* as wide as the processor's registers */

/*
 * A set in the full profile has a few spare words. For a Cortex-M, clang copies a struct of 64
 * bytes with inline code at every call, and a larger one with memcpy(), which takes far less flash.
 */
#define VH_SET_SPARE_WORDS (VH_PROFILE_FULL && sizeof(unsigned long) == 4 ? 8 : 0)

typedef struct {
    unsigned long words[(VH_MAX_DEVICES - 1) / VH_SET_WORD_BITS + 1 + VH_SET_SPARE_WORDS];
} vh_set;

_Static_assert(VH_MAX_ROOMS <= VH_MAX_DEVICES, "a vh_set must be able to hold every room");

/* Runs a statement for each member, in rising order. `set` is a pointer. */
#define VH_EACH(member, set)                                                                       \
    for (unsigned member = vh_set_next(set, 0); member != VH_NONE;                                 \
         member = vh_set_next(set, member + 1))

vh_set vh_set_of(unsigned member);

/* The members from `first` on, `count` in all. */
vh_set vh_set_range(unsigned first, unsigned count);

void vh_set_add(vh_set *set, unsigned member);
void vh_set_remove(vh_set *set, unsigned member);
bool vh_set_has(const vh_set *set, unsigned member);

/* The lowest member that is at least `from`, or VH_NONE. */
unsigned vh_set_next(const vh_set *set, unsigned from);

/* The lowest member, or VH_NONE. */
unsigned vh_set_first(vh_set set);

/* The member of a set that has exactly one; else VH_NONE. */
unsigned vh_set_single(vh_set set);

unsigned vh_set_count(vh_set set);
bool vh_set_is_empty(vh_set set);
bool vh_set_equals(vh_set a, vh_set b);

vh_set vh_set_union(vh_set a, vh_set b);
vh_set vh_set_intersection(vh_set a, vh_set b);
vh_set vh_set_difference(vh_set a, vh_set b);

#endif
