#include "tools/history_tool.h"

#include "tools/tools.h"

#define PAGE_LENGTH 10 /* changes; a page has fewer if the output has no room for them */
#define PAGE_END_SIZE sizeof "],\"next\":65535}"

/* Goes through the changes of several devices in the order of time, backwards. */
typedef struct {
    vh_set devices;
    uint8_t passed[VH_MAX_DEVICES]; /* how many of each device's changes */
} cursor;

static bool is_newer(const vh_change *a, const vh_change *b)
{
    return a->clock == b->clock ? a->utc > b->utc : a->clock > b->clock;
}

/* The next change and its device; NULL at the end. */
static const vh_change *take_next(const vh_home *home, cursor *at, unsigned *device)
{
    const vh_change *newest = NULL;
    VH_EACH (i, &at->devices) {
        const vh_change *change = vh_changes_at(home, i, at->passed[i]);
        if (!change) {
            vh_set_remove(&at->devices, i);
        } else if (!newest || is_newer(change, newest)) {
            newest = change;
            *device = i;
        }
    }
    if (newest) {
        at->passed[*device]++;
    }
    return newest;
}

/* Writes nothing, and returns false, if it would leave no room to end the page. */
static bool add_to_page(vh_out *out, const vh_home *home, unsigned device, const vh_change *change)
{
    size_t start = out->len;
    int64_t age;
    vh_emit(out, ",{");
    vh_change_emit(out, home, device, change, vh_change_fields(change));
    if (vh_change_age(home, change, &age)) {
        vh_emit(out, ",'ago_s':%u", (unsigned)age);
    }
    vh_emit_close(out);
    if (out->overflow || out->size - out->len < PAGE_END_SIZE) {
        vh_out_rewind(out, start);
        return false;
    }
    return true;
}

vh_outcome vh_history_tool_run(const vh_home *home, vh_text input, vh_out *out)
{
    cursor at = {0};
    uint32_t from;
    if (!vh_search_read(home, input, &at.devices, &from, out)) {
        return VH_OUTCOME_REFUSED;
    }
    vh_emit(out, VH_OK ",'tool':'" VH_HISTORY_TOOL "','devices':%u,'changes':[",
            vh_set_count(at.devices));
    if (out->overflow) {
        return VH_OUTCOME_REFUSED;
    }
    unsigned next = 0, device = VH_NONE;
    const vh_change *change;
    for (; (change = take_next(home, &at, &device)) != NULL; next++) {
        if (next >= from &&
            (next - from == PAGE_LENGTH || !add_to_page(out, home, device, change))) {
            break;
        }
    }
    vh_emit(out, "]");
    if (change) {
        vh_emit(out, ",'next':%u", next);
    }
    vh_emit_close(out);
    if (change && next == from) {
        out->overflow = true; /* not one change fits, and an empty page would lead to itself */
    }
    return out->overflow ? VH_OUTCOME_REFUSED : VH_OUTCOME_READ;
}
