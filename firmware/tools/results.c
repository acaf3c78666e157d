#include "tools/results.h"

#include "home/awaiting.h"
#include "tools/args.h"
#include "tools/lists.h"

void vh_result_emit_paths(vh_out *out, const char *name, const vh_layout *layout, vh_set devices)
{
    vh_emit(out, ",'%s':[", name);
    vh_layout_emit_paths(out, layout, vh_list_shown(layout, devices));
    vh_list_close(out, name, layout, devices);
}

static void emit_places(vh_out *out, const char *name, const vh_layout *layout, vh_set devices)
{
    if (vh_set_is_empty(devices)) {
        return;
    }
    vh_set shown = vh_list_shown(layout, devices);
    vh_emit(out, ",'%s':[", name);
    VH_EACH (device, &shown) {
        vh_emit(out, ",{");
        vh_layout_emit_place(out, layout, device);
        vh_emit_close(out);
    }
    vh_list_close(out, name, layout, devices);
}

static vh_error error_of(vh_outcome outcome)
{
    switch (outcome) {
    case VH_OUTCOME_DENIED:
        return VH_ERROR_DENIED;
    case VH_OUTCOME_UNCONFIRMED:
        return VH_ERROR_NOT_CONFIRMED;
    case VH_OUTCOME_REFUSED:
        return VH_ERROR_VALUE_NOT_REPORTED;
    case VH_OUTCOME_REJECTED:
        return VH_ERROR_DEVICE_REFUSED;
    default:
        return VH_ERROR_DEVICE_UNREACHABLE;
    }
}

void vh_result_emit_failure(vh_out *out, const vh_home *home, const vh_result *result)
{
    vh_refusal_open(out, error_of(result->outcome));
    vh_layout_emit_place(out, &home->layout, result->failed_device);
    if (result->reason) {
        vh_emit(out, ",'reason':'%s'", result->reason);
    }
    emit_places(out, "undone", &home->layout, result->undone);
    emit_places(out, "not_undone", &home->layout, result->not_undone);
    emit_places(out, "failed", &home->layout, home->missed);
    vh_set under_way = {0};
    VH_EACH (device, &home->missed) {
        if (vh_unconfirmed_fields(&home->status[device])) {
            vh_set_add(&under_way, device);
        }
    }
    emit_places(out, "under_way", &home->layout, under_way);
}

/* Writes where a device is, and what it has reported. */
static void emit_after(vh_out *out, const vh_home *home, unsigned index)
{
    const vh_device *device = &home->layout.devices[index];
    vh_emit(out, ",'room':'%s'", vh_layout_room_id(&home->layout, device->room));
    if (vh_device_is_named(device)) {
        vh_emit(out, ",'device':'%s'", device->label.id);
    }
    vh_state_emit(out, device->kind, &home->status[index].state, device->fields);
}

static void emit_each(vh_out *out, const vh_home *home, const vh_request *request)
{
    vh_place_emit(out, &home->layout, (vh_place){request->room, request->floor});
    if (vh_list_is_cut(&home->layout, request->devices)) {
        vh_emit(out, ",'total':%u", vh_set_count(request->devices));
        vh_list_emit_hint(out);
        return;
    }
    vh_emit(out, ",'rooms':[");
    VH_EACH (device, &request->devices) {
        vh_emit(out, ",{");
        emit_after(out, home, device);
        vh_emit_close(out);
    }
    vh_emit(out, "]");
}

void vh_result_emit(vh_out *out, const vh_home *home, const vh_request *request,
                    const vh_result *result)
{
    if (!vh_outcome_is_written(result->outcome)) {
        vh_result_emit_failure(out, home, result);
        vh_emit_close(out);
        return;
    }
    unsigned single = vh_set_single(request->devices);
    bool is_one = request->room != VH_ALL_ROOMS && single != VH_NONE;
    vh_emit(out, VH_OK ",'tool':'%s'", request->kind->tool);
    if (is_one) {
        emit_after(out, home, single);
    } else {
        emit_each(out, home, request);
    }
    vh_emit(out, ",'changed':%s", vh_bool(result->outcome == VH_OUTCOME_CHANGED));
    if (is_one) {
        vh_device_emit_state(out, "before", &home->layout.devices[single],
                             &home->status[single].before);
        vh_emit_close(out);
    }
    if (result->clamped) {
        vh_emit(out, ",'clamped':{");
        vh_args_emit_fields(out, request, result->clamped, true);
        vh_emit_close(out);
    }
    vh_emit_close(out);
}

static void emit_device(vh_out *out, const vh_home *home, unsigned index)
{
    const vh_device *device = &home->layout.devices[index];
    const vh_state *state = vh_home_state(home, index);
    if (!state) {
        vh_emit(out, ",'%s':'unavailable'", device->label.id);
    } else if (device->kind->flat) {
        vh_state_emit(out, device->kind, state, device->fields);
    } else {
        vh_device_emit_state(out, device->label.id, device, state);
        if (vh_device_is_named(device)) {
            vh_emit(out, ",'kind':'%s'", device->kind->label.id);
        }
        vh_emit_close(out);
    }
}

static void emit_room(vh_out *out, const vh_home *home, unsigned index)
{
    const vh_room *room = &home->layout.rooms[index];
    vh_emit(out, "{'room':'%s'", room->label.id);
    for (unsigned i = 0; i < room->device_count; i++) {
        emit_device(out, home, room->first_device + i);
    }
    vh_emit_close(out);
}

void vh_result_emit_states(vh_out *out, const vh_home *home, vh_set rooms)
{
    vh_emit(out, ",'states':[");
    VH_EACH (room, &rooms) {
        vh_emit(out, ",");
        emit_room(out, home, room);
    }
    vh_emit(out, "]");
}

void vh_result_emit_rooms(vh_out *out, const vh_home *home, unsigned room)
{
    if (room == VH_ALL_ROOMS) {
        vh_result_emit_states(out, home, vh_set_range(0, home->layout.room_count));
    } else {
        vh_emit(out, ",'state':");
        emit_room(out, home, room);
    }
}

void vh_result_emit_preferences(vh_out *out, vh_home *home)
{
    const char *separator = "";
    VH_EACH_ITEM (item, &home->items, VH_BIT(VH_ITEM_PREFERENCE)) {
        vh_emit(out, "%s%s", separator, item->steps);
        separator = "; ";
    }
}
