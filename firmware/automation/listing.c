#include "automation/listing.h"

#include "tools/args.h"
#include "tools/gate.h"

#if VH_WITH_POLICY

#define ID "'id':'" VH_ID "'"
#define DAY 86400u
#define KEPT_TYPES (VH_EVERY_TYPE & ~VH_BIT(VH_ITEM_PENDING))

static void emit_seconds(vh_out *out, const char *name, uint32_t ticks, uint32_t since)
{
    if (ticks) {
        uint32_t left = ticks > since ? ticks - since : 0;
        vh_emit(out, ",'%s_s':%u", name,
                (unsigned)(left + VH_TICKS_PER_SECOND - 1) / VH_TICKS_PER_SECOND);
    }
}

/* Opens a JSON object for an item. It starts with the template `opening`. */
static void emit_item(const vh_home *home, const vh_item *item, vh_out *out, const char *opening)
{
    vh_item_emit_id(out, opening, item);
    vh_emit_item(out, ",'type':'%.*s'", "scene|timer|rule|preference|suggestion|pending",
                 item->type);
    vh_emit_item(out, ",'by':'%.*s'", vh_origins, item->author);
    unsigned agents = item->voices & VH_AGENT_ORIGINS & ~VH_BIT(item->author);
    if (agents) { /* such as the client whose timer now asks for approval */
        vh_emit_item(out, ",'agent':'%.*s'", vh_origins, vh_first(agents));
    }
    if (item->type != VH_ITEM_TIMER) {
        vh_emit_item(out, ",'%.*s':", "name||when|about|when|reason", item->type);
        vh_emit(out, "'%s'", item->head);
    }
    vh_emit(out, ",'steps':'%s'", item->steps);
    emit_seconds(out, "in", item->due, home->clock);
    emit_seconds(out, "every", item->due ? item->span : 0, 0);
    emit_seconds(out, "expires", item->expires, home->clock);
    vh_text when = vh_text_of(item->head);
    vh_condition condition;
    if (item->type == VH_ITEM_RULE && item->span &&
        vh_condition_read(home->layout, &when, &condition)) {
        vh_emit(out, ",'hysteresis':");
        vh_field_emit(out, vh_condition_field(home->layout, &condition), (int32_t)item->span, true);
    }
    if (item->state == VH_RULE_PAUSED) {
        vh_emit(out, ",'paused':true");
    }
}

const char vh_listings[] = "scenes|timers|rules|memory|suggestions|pending|automations";

vh_outcome vh_list_items(vh_home *home, unsigned listing, vh_out *out)
{
    unsigned also = listing == VH_ITEM_PREFERENCE ? VH_BIT(VH_ITEM_SUGGESTION) : 0;
    unsigned types = listing == VH_ITEM_TYPES ? VH_EVERY_TYPE : VH_BIT(listing) | also;
    vh_emit_item(out, VH_OK ",'%.*s':[", vh_listings, listing);
    VH_EACH_ITEM (item, &home->items, types) {
        emit_item(home, item, out, ",{" ID);
        vh_emit_close(out);
    }
    vh_emit_close_list(out);
    return VH_OUTCOME_READ;
}

static vh_outcome answer_item(vh_home *home, const vh_item *item, vh_out *out)
{
    emit_item(home, item, out, VH_OK "," ID);
    vh_store_close_reply(home, out);
    return VH_OUTCOME_DONE;
}

vh_outcome vh_keep_draft(vh_home *home, vh_item_type type, vh_out *out)
{
    vh_outcome outcome = vh_gate_may_keep(home, out);
    if (outcome != VH_OUTCOME_DONE) {
        return outcome;
    }
    const vh_item *item = vh_gate_keep(home, type, out);
    return item ? answer_item(home, item, out) : VH_OUTCOME_REFUSED;
}

vh_item *vh_need_item(vh_home *home, unsigned types, vh_text name, vh_out *out)
{
    vh_item *item = vh_items_find(&home->items, types, name);
    if (!item) {
        vh_refuse(out, "no such id", "gone, or of another type; see `automations`");
    }
    return item;
}

vh_outcome vh_remove_item(vh_home *home, unsigned types, vh_text name, vh_out *out)
{
    vh_item *item = vh_need_item(home, types, name, out);
    if (!item || !vh_gate_owns(home, item, out)) {
        return VH_OUTCOME_REFUSED;
    }
    emit_item(home, item, out, VH_OK ",'removed':true," ID);
    if (item->type != VH_ITEM_PENDING) {
        home->unsaved = true;
    } else {
        vh_home_notify(home, item, VH_OUTCOME_REFUSED);
    }
    item->number = 0;
    vh_store_close_reply(home, out);
    return VH_OUTCOME_DONE;
}

bool vh_read_duration(vh_text text, uint32_t *ticks, vh_out *out)
{
    static const uint32_t units[] = {1, 1, 60, 3600, DAY};
    int unit = text.len ? vh_list_find("s|m|h|d", vh_text_skip(text, text.len - 1)) : -1;
    uint32_t count, seconds = units[unit + 1];
    text.len -= unit >= 0;
    if (!vh_text_number(text, &count) || count == 0 || count > 366 * DAY / seconds) {
        vh_refuse(out, "invalid time", "write it like 90, 10m, 2h, 7d; at most 366d");
        return false;
    }
    *ticks = count * seconds * VH_TICKS_PER_SECOND;
    return true;
}

vh_outcome vh_command_cancel(vh_home *home, vh_text arguments, vh_out *out)
{
    return vh_remove_item(home, KEPT_TYPES, arguments, out);
}

vh_outcome vh_command_expire(vh_home *home, vh_text arguments, vh_out *out)
{
    uint32_t ticks;
    vh_item *item = vh_need_item(home, KEPT_TYPES, vh_text_word(&arguments), out);
    if (!item || !vh_gate_owns(home, item, out) || !vh_read_duration(arguments, &ticks, out)) {
        return VH_OUTCOME_REFUSED;
    }
    vh_gate_open(home);
    if (vh_gate_may_keep(home, out) != VH_OUTCOME_DONE) { /* each save wears the flash */
        return VH_OUTCOME_DENIED;
    }
    item->expires = home->clock + ticks;
    home->unsaved = true;
    return answer_item(home, item, out);
}

#endif
