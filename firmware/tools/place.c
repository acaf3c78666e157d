#include "tools/place.h"

#include "tools/lists.h"
#include "tools/results.h"
#include "tools/served.h"

void vh_emit_unknown_room(vh_out *out, const vh_layout *layout)
{
    vh_set rooms = vh_set_range(0, layout->room_count);
    vh_refusal_open_without_code(out, VH_ERROR_UNKNOWN_ROOM);
    vh_emit(out, ",'supported_rooms':[");
    vh_layout_emit_rooms(out, layout, vh_list_shown(layout, rooms));
    vh_list_close(out, "supported_rooms", layout, rooms);
    vh_refusal_add_code(out, VH_ERROR_UNKNOWN_ROOM);
    if (vh_list_is_cut(layout, rooms)) {
        vh_list_emit_hint(out);
    }
}

bool vh_place_refuse_missing(vh_out *out, const vh_layout *layout)
{
    vh_emit_unknown_room(out, layout);
    vh_emit(out, VH_DETAIL("room is required") "}");
    return false;
}

static bool refuse_floor(vh_out *out, const vh_layout *layout)
{
    vh_refusal_open(out, VH_ERROR_UNKNOWN_FLOOR);
    vh_emit(out, ",'supported_floors':[");
    for (unsigned floor = 0; floor < layout->floor_count; floor++) {
        vh_emit(out, ",'%s'", layout->floors[floor].id);
    }
    vh_emit_close_list(out);
    return false;
}

bool vh_place_has_member(const vh_member *member)
{
    return vh_text_is(member->name, "room") || vh_text_is(member->name, "floor");
}

static bool take_floor(const vh_layout *layout, vh_text name, vh_place *place, vh_out *out)
{
    unsigned floor = vh_layout_floor(layout, name);
    if (floor == VH_NONE) {
        return vh_text_is(name, "all") || refuse_floor(out, layout);
    }
    if (place->floor != VH_NONE && place->floor != floor) {
        return vh_members_refuse_repeat(out, "floor");
    }
    place->floor = floor;
    return true;
}

static bool take_room(const vh_layout *layout, vh_text name, vh_place *place, vh_out *out)
{
    if (place->room != VH_NONE) {
        return vh_members_refuse_repeat(out, "room");
    }
    place->room = vh_layout_room(layout, name);
    if (place->room != VH_NONE) {
        return true;
    }
    if (vh_layout_floor(layout, name) != VH_NONE) {
        place->room = VH_ALL_ROOMS;
        return take_floor(layout, name, place, out);
    }
    vh_emit_unknown_room(out, layout);
    vh_emit_close(out);
    return false;
}

/* A floor alone means all of its rooms. Beside one of its own rooms, it adds nothing. */
static bool join_room_and_floor(const vh_layout *layout, vh_place *place, vh_out *out)
{
    if (place->room == VH_NONE || place->room == VH_ALL_ROOMS) {
        place->room = VH_ALL_ROOMS;
        return true;
    }
    if (layout->rooms[place->room].floor != place->floor) {
        vh_refusal(out, VH_ERROR_CONFLICTING_ARGUMENTS,
                   "that room is not on that floor; give one of the two");
        return false;
    }
    place->floor = VH_NONE;
    return true;
}

bool vh_place_read(const vh_layout *layout, vh_json members, vh_place *place, vh_out *out)
{
    *place = (vh_place){.room = VH_NONE, .floor = VH_NONE};
    for (vh_member member; vh_members_next(&members, &member);) {
        if (member.is_blank) {
            continue;
        }
        if (vh_text_is(member.name, "room") && !take_room(layout, member.text, place, out)) {
            return false;
        }
        if (vh_text_is(member.name, "floor") && !take_floor(layout, member.text, place, out)) {
            return false;
        }
    }
    return place->floor == VH_NONE || join_room_and_floor(layout, place, out);
}

vh_set vh_place_devices(const vh_layout *layout, vh_place place)
{
    if (place.floor != VH_NONE) {
        return vh_layout_devices_on_floor(layout, place.floor);
    }
    return vh_layout_devices(layout, place.room == VH_NONE ? VH_ALL_ROOMS : place.room, NULL);
}

void vh_place_emit(vh_out *out, const vh_layout *layout, vh_place place)
{
    vh_emit(out, ",'room':'%s'", vh_layout_room_id(layout, place.room));
    if (place.floor != VH_NONE) {
        vh_emit(out, ",'floor':'%s'", layout->floors[place.floor].id);
    }
}

static vh_set devices_of_kind(const vh_layout *layout, vh_set devices, const vh_kind *kind)
{
    return vh_set_intersection(devices, vh_layout_devices(layout, VH_ALL_ROOMS, kind));
}

bool vh_place_is_whole(const vh_layout *layout, const vh_request *request)
{
    if (request->room == VH_NONE) {
        return false;
    }
    vh_set present = vh_place_devices(layout, (vh_place){request->room, request->floor});
    bool go_together = request->room == VH_ALL_ROOMS || request->kind->grouped ||
                       vh_set_single(request->devices) != VH_NONE;
    return go_together &&
           vh_set_equals(request->devices, devices_of_kind(layout, present, request->kind));
}

static bool refuse_choice(vh_out *out, const vh_layout *layout, vh_error error, const char *detail,
                          vh_set candidates)
{
    vh_refusal_open(out, error);
    vh_result_emit_paths(out, "devices", layout, candidates);
    vh_emit(out, VH_DETAIL("%s"), detail);
    if (vh_list_is_cut(layout, candidates)) {
        vh_list_emit_hint(out);
    }
    vh_emit_close(out);
    return false;
}

/* Outside one room, the id of a kind always means that kind, wherever its devices happen to be. */
static vh_set named(const vh_layout *layout, vh_place place, vh_set candidates, vh_text name)
{
    bool is_wide = place.room == VH_ALL_ROOMS || place.room == VH_NONE;
    const vh_kind *kind = is_wide ? vh_layout_kind(layout, name) : NULL;
    vh_set of_kind = kind ? devices_of_kind(layout, candidates, kind) : (vh_set){0};
    return vh_set_is_empty(of_kind) ? vh_layout_named(layout, candidates, name) : of_kind;
}

/* Keeps those of `devices` that the member "device" names, if there is one. False if it repeats. */
static bool take_device(const vh_layout *layout, vh_place place, vh_json members, vh_set *devices,
                        bool *is_named)
{
    for (vh_member member; vh_members_next(&members, &member);) {
        if (member.is_blank || !vh_text_is(member.name, "device")) {
            continue;
        }
        if (*is_named) {
            return false;
        }
        *is_named = true;
        *devices = named(layout, place, *devices, member.text);
    }
    return true;
}

bool vh_place_choose(const vh_layout *layout, const vh_kind *kind, vh_json members,
                     vh_request *request, vh_out *out)
{
    static const char remedy[] = "give one of these as room and device";
    vh_place place;
    if (!vh_place_read(layout, members, &place, out)) {
        return false;
    }
    vh_set served = vh_served_devices(layout, kind);
    vh_set present = vh_set_intersection(served, vh_place_devices(layout, place));
    vh_set chosen = present;
    bool is_named = false;
    if (!take_device(layout, place, members, &chosen, &is_named)) {
        return vh_members_refuse_repeat(out, "device");
    }
    if (place.room == VH_NONE && !is_named) {
        return vh_place_refuse_missing(out, layout);
    }
    if (vh_set_is_empty(present)) {
        const char *cause = place.floor == VH_NONE ? "that room has none of this kind"
                                                   : "that floor has none of this kind";
        return refuse_choice(out, layout, VH_ERROR_NO_SUCH_DEVICE, cause, served);
    }
    if (vh_set_is_empty(chosen)) {
        return refuse_choice(out, layout, VH_ERROR_NO_SUCH_DEVICE, remedy, present);
    }

    const vh_device *first = &layout->devices[vh_set_first(chosen)];
    *request = (vh_request){
        .kind = first->kind, .devices = chosen, .room = place.room, .floor = place.floor};
    if (vh_place_is_whole(layout, request)) {
        return true;
    }
    if (vh_set_single(chosen) == VH_NONE) {
        return refuse_choice(out, layout, VH_ERROR_WHICH_DEVICE, remedy, chosen);
    }
    request->room = first->room;
    request->floor = VH_NONE;
    return true;
}
