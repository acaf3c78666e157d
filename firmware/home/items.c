#include "home/items.h"

#if VH_WITH_POLICY

vh_item *vh_items_next(vh_items *items, unsigned types, vh_item *previous)
{
    vh_item *item = previous ? previous + 1 : items->at;
    for (; item < items->at + VH_COUNT(items->at); item++) {
        if (item->number && (types & VH_BIT(item->type))) {
            return item;
        }
    }
    return NULL;
}

void vh_item_emit_id(vh_out *out, const char *format, const vh_item *item)
{
    vh_emit(out, format, 1, &"strmhp"[item->type], item->number);
}

void vh_item_id(const vh_item *item, char id[VH_VIA_SIZE])
{
    vh_out out = vh_out_buffer(id, VH_VIA_SIZE);
    vh_item_emit_id(&out, VH_ID, item);
}

vh_item *vh_items_find(vh_items *items, unsigned types, vh_text name)
{
    vh_item *named = NULL;
    VH_EACH_ITEM (item, items, types) {
        char id[VH_VIA_SIZE];
        vh_item_id(item, id);
        if (vh_text_is(name, id)) {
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
    if (item->type == VH_ITEM_TIMER || !vh_text_is(vh_text_of(item->head), draft->head)) {
        return false;
    }
    return item->type == VH_ITEM_SCENE || item->type == VH_ITEM_PREFERENCE ||
           (item->voices == draft->voices && vh_text_is(vh_text_of(item->steps), draft->steps));
}

static bool is_an_agents(const vh_item *item)
{
    return item->voices & VH_AGENT_ORIGINS;
}

vh_item *vh_items_slot(vh_items *items, const vh_item *draft)
{
    vh_item *first = &items->at[draft->type * VH_SLOTS_EACH], *vacant = NULL;
    unsigned used = 0;
    for (vh_item *item = first; item < first + VH_SLOTS_EACH; item++) {
        if (item->number && stands_for(item, draft)) {
            return item;
        }
        used += item->number && is_an_agents(item) == is_an_agents(draft);
        if (!item->number && !vacant) {
            vacant = item;
        }
    }
    return used < VH_ITEMS_EACH ? vacant : NULL;
}

void vh_items_put(vh_items *items, vh_item *slot, const vh_item *draft)
{
    uint16_t number = slot->number;
    while (!number) { /* the count wraps, and an old item may still hold the next number */
        number = ++items->newest[draft->type];
        VH_EACH_ITEM (item, items, VH_BIT(draft->type)) {
            number = item->number == number ? 0 : number;
        }
    }
    *slot = *draft;
    slot->number = number;
}

void vh_items_clear(vh_items *items, unsigned first)
{
    VH_EACH_ITEM (item, items, VH_EVERY_TYPE << first) {
        item->number = 0;
    }
    for (; first < VH_ITEM_TYPES; first++) {
        items->newest[first] = 0;
    }
}

bool vh_items_expire(vh_items *items, uint32_t now)
{
    bool was_stored = false;
    VH_EACH_ITEM (item, items, VH_EVERY_TYPE) {
        if (item->expires && item->expires <= now) {
            item->number = 0;
            if (item->type != VH_ITEM_PENDING) {
                was_stored = true;
            }
        }
    }
    return was_stored;
}

#endif
