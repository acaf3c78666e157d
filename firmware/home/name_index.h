/*
 * Finds what a spoken name stands for, in a time that does not grow with the home. The offline
 * language fills it from the layout (intent/names.c). It keeps a key for each name, and no text.
 */
#ifndef VH_HOME_NAME_INDEX_H
#define VH_HOME_NAME_INDEX_H

#include "home/kinds.h"

#ifndef VH_MAX_NAMES
#define VH_MAX_NAMES VH_BY_PROFILE(32, 384, 8192)
#endif

typedef uint64_t vh_key; /* a hash of a name; 0 for no name */

typedef enum {
    VH_NAME_ROOM,
    VH_NAME_DEVICE,
    VH_NAME_KIND,
    VH_NAME_FIELD,
    VH_NAME_CHOICE,
    VH_NAME_UNIT,
    VH_NAME_PART,        /* some words of the names of devices */
    VH_NAME_THING,       /* an everyday word; `index` is its place in vh_things */
    VH_NAME_NAMED_THING, /* the same, with only the devices whose own names say so */
    VH_NAME_ROOM_PART, /* some words of the names of rooms; here and below, `devices` holds rooms */
    VH_NAME_ROOM_ALIAS, /* a whole name of rooms, or another word for it */
    VH_NAME_FLOOR,
} vh_name_type;

/* One sense of a name. */
typedef struct {
    vh_key key;
    vh_set devices; /* those that it names, or that have the field */
    vh_name_type type;
    bool built_in;       /* it comes from a built-in kind, and not from the home's author */
    uint16_t next;       /* in its bucket; or VH_NONE */
    uint16_t index;      /* of the room or the field */
    uint16_t choice;     /* of that field */
    const vh_kind *kind; /* that has the field; else NULL */
} vh_name;

typedef struct {
    bool filled;       /* start it false; the rest is then of no account */
    uint32_t revision; /* of the layout that it was filled from */
    unsigned count;
    size_t longest; /* bytes of a name */
    uint16_t buckets[VH_MAX_NAMES];
    vh_name names[VH_MAX_NAMES];
} vh_name_index;

/* A key is made byte by byte, so that each prefix of a sentence costs one more step. */
#define VH_KEY_START 0xCBF29CE484222325u

static inline vh_key vh_key_add(vh_key key, char byte)
{
    return (key ^ (uint8_t)byte) * 0x100000001B3u; /* FNV-1a */
}

vh_key vh_key_of(vh_text text);

/* Leaves it empty, and marked as filled from that revision. */
void vh_name_index_clear(vh_name_index *index, uint32_t revision);

/* Adds a sense of `spelling`, or more devices to the same sense. A full index takes no new one. */
void vh_name_index_add(vh_name_index *index, vh_text spelling, const vh_name *sense);

/* The sense of a key that comes after `previous`, or its first for NULL; NULL past the last. */
const vh_name *vh_name_index_next(const vh_name_index *index, vh_key key, const vh_name *previous);

#define VH_EACH_NAME(name, index, key)                                                             \
    for (const vh_name *name = NULL; (name = vh_name_index_next(index, key, name)) != NULL;)

#endif
