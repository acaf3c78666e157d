/*
 * What the home keeps besides its devices. Every item is a head and some steps, as text that the
 * firmware wrote itself. It names rooms and devices by id, and so outlasts a change of layout.
 */
#ifndef VH_HOME_ITEMS_H
#define VH_HOME_ITEMS_H

#include "home/policy.h"

#define VH_HEAD_SIZE 96

/* Storage keeps these numbers, and all types but the last. */
typedef enum {
    VH_ITEM_SCENE,      /* head: its name */
    VH_ITEM_TIMER,      /* head: its schedule; none if it counts down */
    VH_ITEM_RULE,       /* head: its condition */
    VH_ITEM_PREFERENCE, /* head: the device and field that it is about */
    VH_ITEM_SUGGESTION, /* a rule that has not been accepted */
    VH_ITEM_PENDING,    /* head: why it is held */
    VH_ITEM_TYPES,
} vh_item_type;

typedef enum { VH_RULE_ARMED, VH_RULE_FIRED, VH_RULE_PAUSED } vh_rule_state;

typedef struct {
    uint16_t number; /* with its type's letter, its id; 0 in a free slot */
    vh_item_type type;
    vh_origin author;
    vh_bits origins;     /* those that the policy must allow when it runs */
    vh_rule_state state; /* of a rule; a timer is FIRED while its last turn runs */
    uint32_t due;        /* when a timer fires, or a rule's condition will have held; or 0 */
    uint32_t expires;    /* or 0 */
    uint32_t span;       /* a timer's period in ticks, or 0; a rule's hysteresis in thousandths */
    uint32_t hold;       /* the ticks for which a rule's condition must hold */
    uint32_t next_time;  /* a timer's next turn by the wall clock; or 0 */
    uint32_t last_time;  /* the latest turn that its schedule has fired; or 0 */
    bool restores;       /* the timer puts a device back after a step with "for" */
    uint32_t home_line;  /* the checksum of the home file's line that made it; else 0 */
    bool stale;          /* the home is being defined anew, and has not given that line so far */
    bool best_effort;    /* its steps go on past a device that fails */
    char head[VH_HEAD_SIZE];
    char asker[VH_ASKER_SIZE]; /* who is told what comes of it; empty for the console alone */
    char steps[VH_STEPS_SIZE];
} vh_item;

/* Scenes, timers and rules; then the three other types. Agents have their own share of each. */
#define VH_ITEM_SLOTS (3 * (VH_USER_ITEMS + VH_FEW_ITEMS) + 3 * 2 * VH_FEW_ITEMS)

typedef struct {
    uint32_t revision; /* goes up whenever an item is added or replaced */
    uint16_t newest[VH_ITEM_TYPES];
    unsigned used[VH_ITEM_TYPES];  /* how many of its slots each type has ever needed */
    vh_item at[VH_ITEM_SLOTS + 1]; /* one more, since C has no empty array */
} vh_items;

void vh_items_init(vh_items *items);

/* How many items of the draft's type its author may have. */
unsigned vh_items_limit(const vh_item *draft);

/* Whether an agent wrote it, or had a part in that. */
bool vh_item_is_an_agents(const vh_item *item);

/* Runs a statement for each item whose type is in a bit set: type by type, and slot by slot. */
#define VH_EACH_ITEM(item, items, types)                                                           \
    for (vh_item *item = NULL; (item = vh_items_next(items, types, item)) != NULL;)

#define VH_EVERY_TYPE (VH_BIT(VH_ITEM_TYPES) - 1)

vh_item *vh_items_next(vh_items *items, vh_bits types, vh_item *previous);

/* The item with that id, or the scene with that name; NULL unless its type is in the set. */
vh_item *vh_items_find(vh_items *items, vh_bits types, vh_text name);

/*
 * The slot for a draft: that of the item which it repeats or replaces, else a free one, or NULL.
 * Agents have slots of their own, so that they cannot crowd the user out.
 */
vh_item *vh_items_slot(vh_items *items, const vh_item *draft);

/*
 * Whether an item stays as it is when a line of the home file stands for it: it is the user's own,
 * or it is already what the line says, and so keeps its rhythm and its state.
 */
bool vh_item_outranks(const vh_item *item, const vh_item *draft);

/* Marks the home file's items as stale; and frees those that still are. */
void vh_items_mark_stale(vh_items *items);
void vh_items_drop_stale(vh_items *items);

/* Frees every item but those of the home file, whose rules are armed again. */
void vh_items_keep_home_lines(vh_items *items);

/* Fills a slot. A free one gets a new id. */
void vh_items_put(vh_items *items, vh_item *slot, const vh_item *draft);

/* Frees every item of type `first` or later. Their ids start from 1 again, as after a restart. */
void vh_items_clear(vh_items *items, vh_item_type first);

/* Frees the items whose time is up. Returns whether storage kept any of them. */
bool vh_items_expire(vh_items *items, uint32_t now);

/* An item's id, such as "t3". */
typedef struct {
    char text[VH_VIA_SIZE];
} vh_item_id;

vh_item_id vh_item_id_of(const vh_item *item);

/* Its type as a word: "scene", "timer", "rule", "preference", "suggestion" or "pending". */
const char *vh_item_type_name(vh_item_type type);

#endif
