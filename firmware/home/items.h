/*
 * What the home keeps besides its devices. Every item is a head and some steps, as text that the
 * firmware wrote itself. It names rooms and devices by id, and so outlasts a change of layout.
 */
#ifndef VH_HOME_ITEMS_H
#define VH_HOME_ITEMS_H

#include "home/policy.h"

#ifndef VH_ITEMS_EACH
#define VH_ITEMS_EACH 8 /* of each type for the user, and as many again for agents */
#endif
#define VH_SLOTS_EACH (2 * VH_ITEMS_EACH)

#define VH_HEAD_SIZE 80
#define VH_STEPS_SIZE 256

/* Storage keeps these numbers, and all types but the last. */
typedef enum {
    VH_ITEM_SCENE,      /* head: its name */
    VH_ITEM_TIMER,      /* no head */
    VH_ITEM_RULE,       /* head: its condition */
    VH_ITEM_PREFERENCE, /* head: the device and field that it is about */
    VH_ITEM_SUGGESTION, /* a rule that has not been accepted */
    VH_ITEM_PENDING,    /* head: why it is held */
    VH_ITEM_TYPES,
} vh_item_type;

typedef enum { VH_RULE_ARMED, VH_RULE_FIRED, VH_RULE_PAUSED } vh_rule_state;

typedef struct {
    uint16_t number; /* with its type's letter, its id; 0 in a free slot */
    uint8_t type;
    uint8_t author;   /* an origin */
    uint8_t voices;   /* the set of origins that the policy must allow when it runs */
    uint8_t state;    /* of a rule */
    uint32_t due;     /* when a timer fires; else 0 */
    uint32_t expires; /* or 0 */
    uint32_t span;    /* a timer's period in ticks, or 0; a rule's hysteresis in its field's unit */
    char head[VH_HEAD_SIZE];
    char steps[VH_STEPS_SIZE];
    char asker[VH_ASKER_SIZE]; /* who is told what comes of it; empty for the console alone */
} vh_item;

typedef struct {
    uint16_t newest[VH_ITEM_TYPES];
    vh_item at[VH_ITEM_TYPES * VH_SLOTS_EACH]; /* by type */
} vh_items;

/* Runs a statement for each item whose type is in a bit set. */
#define VH_EACH_ITEM(item, items, types)                                                           \
    for (vh_item *item = NULL; (item = vh_items_next(items, types, item)) != NULL;)

#define VH_EVERY_TYPE (VH_BIT(VH_ITEM_TYPES) - 1)

vh_item *vh_items_next(vh_items *items, unsigned types, vh_item *previous);

/* The item with that id, or the scene with that name; NULL unless its type is in the set. */
vh_item *vh_items_find(vh_items *items, unsigned types, vh_text name);

/*
 * The slot for a draft: that of the item which it repeats or replaces, else a free one, or NULL.
 * Agents have slots of their own, so that they cannot crowd the user out.
 */
vh_item *vh_items_slot(vh_items *items, const vh_item *draft);

/* Fills a slot. A free one gets a new id. */
void vh_items_put(vh_items *items, vh_item *slot, const vh_item *draft);

/* Frees every item of type `first` or later. Their ids start from 1 again, as after a restart. */
void vh_items_clear(vh_items *items, unsigned first);

/* Frees the items whose time is up. Returns whether storage kept any of them. */
bool vh_items_expire(vh_items *items, uint32_t now);

/* Writes an item's id through a template that has one VH_ID. */
#define VH_ID "%.*s%u"
void vh_item_emit_id(vh_out *out, const char *format, const vh_item *item);

/* The same into a string. */
void vh_item_id(const vh_item *item, char id[VH_VIA_SIZE]);

#endif
