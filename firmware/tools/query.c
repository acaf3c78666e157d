#include "tools/query.h"

#include "tools/args.h"
#include "tools/lists.h"
#include "tools/results.h"
#include "tools/search.h"
#include "tools/tools.h"

static bool read_arguments(const vh_layout *layout, vh_text input, vh_place *place, vh_out *out)
{
    vh_json members;
    if (!vh_members_open(input, &members, out) || !vh_place_read(layout, members, place, out)) {
        return false;
    }
    if (place->room == VH_NONE) {
        return vh_place_refuse_missing(out, layout);
    }
    for (vh_member member; vh_members_next(&members, &member);) {
        if (!member.is_blank && !vh_place_has_member(&member)) {
            vh_members_open_unknown(out, &member);
            vh_emit(out, "'room']");
            vh_args_emit_other_tool(out, layout, member.name);
            vh_emit_close(out);
            return false;
        }
    }
    return true;
}

static vh_set rooms_in(const vh_layout *layout, vh_place place)
{
    vh_set rooms = {0};
    for (unsigned room = 0; room < layout->room_count; room++) {
        if (place.floor == VH_NONE || layout->rooms[room].floor == place.floor) {
            vh_set_add(&rooms, room);
        }
    }
    return rooms;
}

static void close_with_preferences(vh_out *out, vh_home *home)
{
    if (vh_items_next(&home->items, VH_BIT(VH_ITEM_PREFERENCE), NULL)) {
        vh_emit(out, ",'preferences':'");
        vh_result_emit_preferences(out, home);
        vh_emit(out, "'");
    }
    vh_emit_close(out);
}

static void emit_listing(vh_out *out, vh_home *home, vh_place place)
{
    vh_emit(out, VH_OK ",'tool':'" VH_QUERY_TOOL "'");
    if (place.room == VH_ALL_ROOMS) {
        vh_result_emit_states(out, home, rooms_in(&home->layout, place));
    } else {
        vh_result_emit_rooms(out, home, place.room);
    }
    close_with_preferences(out, home);
}

static void emit_summary(vh_out *out, vh_home *home, vh_place place)
{
    const vh_layout *layout = &home->layout;
    vh_set devices = vh_place_devices(layout, place);
    unsigned on = 0, unavailable = 0;
    VH_EACH (device, &devices) {
        const vh_state *state = vh_home_state(home, device);
        if (!state) {
            unavailable++;
        } else if (vh_device_is_active(&layout->devices[device], state)) {
            on++;
        }
    }
    vh_emit(out, VH_OK ",'tool':'" VH_QUERY_TOOL "'");
    vh_place_emit(out, layout, place);
    vh_emit(out, ",'total':%u,'on':%u,'unavailable':%u", vh_set_count(devices), on, unavailable);
    if (place.room == VH_ALL_ROOMS) {
        vh_set rooms = rooms_in(layout, place);
        vh_emit(out, ",'room_ids':[");
        vh_layout_emit_rooms(out, layout, vh_list_shown(layout, rooms));
        vh_list_close(out, "room_ids", layout, rooms);
    }
    vh_list_emit_hint(out);
    close_with_preferences(out, home);
}

/* Lists the place if it is small and its listing fits. Otherwise, leaves the output as it was. */
static bool try_listing(vh_out *out, vh_home *home, vh_place place)
{
    if (vh_set_count(vh_place_devices(&home->layout, place)) > VH_MODEST_DEVICES) {
        return false;
    }
    size_t start = out->len;
    emit_listing(out, home, place);
    if (out->overflow) {
        vh_out_rewind(out, start);
        return false;
    }
    return true;
}

vh_outcome vh_query_run(vh_home *home, vh_text input, vh_out *out)
{
    vh_place place;
    if (!read_arguments(&home->layout, input, &place, out)) {
        return VH_OUTCOME_REFUSED;
    }
    if (!vh_search_is_offered(home)) {
        emit_listing(out, home, place); /* a summary would have no tool to point to */
    } else if (!try_listing(out, home, place)) {
        emit_summary(out, home, place);
    }
    return out->overflow ? VH_OUTCOME_REFUSED : VH_OUTCOME_READ;
}
