#include "home/items.h"

static const struct {
    const char *name;
    char letter;        /* of its ids */
    unsigned for_users; /* how many the user may have */
} item_types[VH_ITEM_TYPES] = {
    [VH_ITEM_SCENE] = {"scene", 's', VH_USER_ITEMS},
    [VH_ITEM_TIMER] = {"timer", 't', VH_USER_ITEMS},
    [VH_ITEM_RULE] = {"rule", 'r', VH_USER_ITEMS},
    [VH_ITEM_PREFERENCE] = {"preference", 'm', VH_FEW_ITEMS},
    [VH_ITEM_SUGGESTION] = {"suggestion", 'h', VH_FEW_ITEMS},
    [VH_ITEM_PENDING] = {"pending", 'p', VH_FEW_ITEMS},
};

static vh_item *first_slot(vh_items *items, unsigned type)
{
    vh_item *slot = items->at;
    for (unsigned earlier = 0; earlier < type; earlier++) {
        slot += item_types[earlier].for_users + VH_FEW_ITEMS;
    }
    return slot;
}

void vh_items_init(vh_items *items)
{
    items->revision = 0;
    vh_items_clear(items, VH_ITEM_SCENE);
}

unsigned vh_items_limit(const vh_item *draft)
{
    return vh_item_is_an_agents(draft) ? VH_FEW_ITEMS : item_types[draft->type].for_users;
}

bool vh_item_is_an_agents(const vh_item *item)
{
    return vh_origins_agents(item->origins) != 0;
}

vh_item *vh_items_next(vh_items *items, vh_bits types, vh_item *previous)
{
    for (unsigned type = previous ? previous->type : 0; type < VH_ITEM_TYPES; type++) {
        if (!vh_bits_has(types, type) || !items->used[type]) {
            continue;
        }
        vh_item *first = first_slot(items, type);
        vh_item *item = previous && previous->type == type ? previous + 1 : first;
        for (; item < first + items->used[type]; item++) {
            if (item->number) {
                return item;
            }
        }
    }
    return NULL;
}

vh_item_id vh_item_id_of(const vh_item *item)
{
    vh_item_id id;
    vh_out out = vh_out_buffer(id.text, sizeof id.text);
    vh_out_char(&out, (uint8_t)item_types[item->type].letter);
    vh_emit(&out, "%u", item->number);
    return id;
}

const char *vh_item_type_name(vh_item_type type)
{
    return item_types[type].name;
}

vh_item *vh_items_find(vh_items *items, vh_bits types, vh_text name)
{
    vh_item *named = NULL;
    VH_EACH_ITEM (item, items, types) {
        vh_item_id id = vh_item_id_of(item);
        if (vh_text_is(name, id.text)) {
            return item;
        }
        if (item->type == VH_ITEM_SCENE && vh_text_is(name, item->head)) {
            named = item;
        }
    }
    return named;
}

static bool stands_for(const vh_item *item, const vh_item *draft)
{
    if (item->stale && item->home_line == draft->home_line) {
        return true;
    }
    bool counts_down = item->type == VH_ITEM_TIMER && !item->head[0];
    if (counts_down || item->hold != draft->hold ||
        !vh_text_is(vh_text_of(item->head), draft->head)) {
        return false;
    }
    return item->type == VH_ITEM_SCENE || item->type == VH_ITEM_PREFERENCE ||
           (item->origins == draft->origins && vh_text_is(vh_text_of(item->steps), draft->steps));
}

static vh_item *free_slot(vh_items *items, vh_item_type type)
{
    vh_item *first = first_slot(items, type);
    for (vh_item *slot = first; slot < first + items->used[type]; slot++) {
        if (!slot->number) {
            return slot;
        }
    }
    if (items->used[type] == item_types[type].for_users + VH_FEW_ITEMS) {
        return NULL;
    }
    vh_item *fresh = first + items->used[type]++;
    fresh->number = 0;
    return fresh;
}

vh_item *vh_items_slot(vh_items *items, const vh_item *draft)
{
    unsigned count = 0;
    vh_item *stale = NULL;
    VH_EACH_ITEM (item, items, VH_BIT(draft->type)) {
        if (stands_for(item, draft)) {
            return item;
        }
        if (vh_item_is_an_agents(item) == vh_item_is_an_agents(draft)) {
            count++;
        }
        if (item->stale && draft->home_line) {
            stale = item;
        }
    }
    return count < vh_items_limit(draft) ? free_slot(items, draft->type) : stale;
}

bool vh_item_outranks(const vh_item *item, const vh_item *draft)
{
    if (!draft->home_line) {
        return false;
    }
    if (!item->home_line) {
        return !vh_item_is_an_agents(item);
    }
    return item->home_line == draft->home_line && item->state != VH_RULE_PAUSED &&
           vh_text_is(vh_text_of(item->steps), draft->steps);
}

void vh_items_mark_stale(vh_items *items)
{
    VH_EACH_ITEM (item, items, VH_EVERY_TYPE) {
        item->stale = item->home_line != 0;
    }
}

void vh_items_drop_stale(vh_items *items)
{
    VH_EACH_ITEM (item, items, VH_EVERY_TYPE) {
        if (item->stale) {
            item->number = 0;
        }
    }
}

void vh_items_keep_home_lines(vh_items *items)
{
    VH_EACH_ITEM (item, items, VH_EVERY_TYPE) {
        if (item->home_line) {
            item->state = VH_RULE_ARMED;
        } else {
            item->number = 0;
        }
    }
    vh_wipe(items->newest, sizeof items->newest);
}

static bool is_taken(vh_items *items, vh_item_type type, uint16_t number)
{
    VH_EACH_ITEM (item, items, VH_BIT(type)) {
        if (item->number == number) {
            return true;
        }
    }
    return false;
}

void vh_items_put(vh_items *items, vh_item *slot, const vh_item *draft)
{
    uint16_t number = slot->number;
    while (!number) { /* the count wraps, and an old item may still hold the next number */
        uint16_t next = ++items->newest[draft->type];
        number = is_taken(items, draft->type, next) ? 0 : next;
    }
    *slot = *draft;
    slot->number = number;
    items->revision++;
}

void vh_items_clear(vh_items *items, vh_item_type first)
{
    for (unsigned type = first; type < VH_ITEM_TYPES; type++) {
        items->used[type] = 0;
        items->newest[type] = 0;
    }
}

bool vh_items_expire(vh_items *items, uint32_t now)
{
    bool was_stored = false;
    VH_EACH_ITEM (item, items, VH_EVERY_TYPE) {
        if (item->expires && item->expires <= now) {
            item->number = 0;
            was_stored = was_stored || item->type != VH_ITEM_PENDING;
        }
    }
    return was_stored;
}
