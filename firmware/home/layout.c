#include "home/layout.h"

#include "base/hash.h"

/* So that finding a room by its id compares few texts, however many rooms there are. */
static uint32_t hash_of(vh_text id)
{
    uint32_t hash = VH_HASH_START;
    for (size_t i = 0; i < id.len; i++) {
        hash = vh_hash_add(hash, (uint8_t)vh_lower((uint8_t)id.at[i]));
    }
    return hash;
}

static unsigned index_of(const vh_layout *layout, const vh_kind *kind)
{
    unsigned index = 0;
    while (layout->kinds[index] != kind) {
        index++;
    }
    return index;
}

void vh_layout_clear(vh_layout *layout)
{
    for (unsigned i = 0; i < layout->kind_count; i++) {
        layout->devices_of_kind[i] = (vh_set){0};
    }
    while (layout->kind_count && layout->kinds[layout->kind_count - 1]->declared) {
        layout->kind_count--;
    }
    layout->floor_count = layout->room_count = layout->device_count = 0;
    layout->is_default = false;
    layout->wake_words = NULL;
    layout->revision++;
}

void vh_layout_add_kind(vh_layout *layout, const vh_kind *kind)
{
    layout->kinds[layout->kind_count++] = kind;
    layout->revision++;
}

void vh_layout_add_floor(vh_layout *layout, vh_label label)
{
    layout->floors[layout->floor_count++] = label;
    layout->revision++;
}

void vh_layout_add_room(vh_layout *layout, vh_label label, unsigned floor)
{
    layout->rooms[layout->room_count++] = (vh_room){
        .label = label,
        .floor = floor,
        .id_hash = hash_of(vh_text_of(label.id)),
        .first_device = layout->device_count,
    };
    layout->revision++;
}

void vh_layout_add_device(vh_layout *layout, const vh_device *device)
{
    unsigned index = layout->device_count++, room = layout->room_count - 1;
    layout->devices[index] = *device;
    layout->devices[index].room = room;
    layout->rooms[room].device_count++;
    vh_set_add(&layout->devices_of_kind[index_of(layout, device->kind)], index);
    layout->revision++;
}

void vh_layout_remove_last_device(vh_layout *layout)
{
    unsigned index = --layout->device_count;
    const vh_device *device = &layout->devices[index];
    layout->rooms[device->room].device_count--;
    vh_set_remove(&layout->devices_of_kind[index_of(layout, device->kind)], index);
    layout->revision++;
}

const vh_kind *vh_layout_kind(const vh_layout *layout, vh_text id)
{
    for (unsigned i = 0; i < layout->kind_count; i++) {
        if (vh_text_is(id, layout->kinds[i]->label.id)) {
            return layout->kinds[i];
        }
    }
    return NULL;
}

unsigned vh_layout_floor(const vh_layout *layout, vh_text name)
{
    unsigned named = VH_NONE;
    for (unsigned i = 0; i < layout->floor_count; i++) {
        if (vh_text_is(name, layout->floors[i].id)) {
            return i;
        }
        if (named == VH_NONE && vh_label_matches(&layout->floors[i], name)) {
            named = i;
        }
    }
    return named;
}

unsigned vh_layout_room(const vh_layout *layout, vh_text name)
{
    if (vh_text_is(name, "all")) {
        return VH_ALL_ROOMS;
    }
    uint32_t hash = hash_of(name);
    for (unsigned i = 0; i < layout->room_count; i++) {
        if (layout->rooms[i].id_hash == hash && vh_text_is(name, layout->rooms[i].label.id)) {
            return i;
        }
    }
    for (unsigned i = 0; i < layout->room_count; i++) {
        if (vh_label_matches(&layout->rooms[i].label, name)) {
            return i;
        }
    }
    return VH_NONE;
}

const char *vh_layout_room_id(const vh_layout *layout, unsigned room)
{
    return room == VH_ALL_ROOMS ? "all" : layout->rooms[room].label.id;
}

vh_set vh_layout_devices(const vh_layout *layout, unsigned room, const vh_kind *kind)
{
    vh_set devices = room == VH_ALL_ROOMS ? vh_set_range(0, layout->device_count)
                                          : vh_set_range(layout->rooms[room].first_device,
                                                         layout->rooms[room].device_count);
    return kind ? vh_set_intersection(devices, layout->devices_of_kind[index_of(layout, kind)])
                : devices;
}

vh_set vh_layout_devices_on_floor(const vh_layout *layout, unsigned floor)
{
    vh_set devices = {0};
    for (unsigned room = 0; room < layout->room_count; room++) {
        if (layout->rooms[room].floor == floor) {
            devices = vh_set_union(devices, vh_layout_devices(layout, room, NULL));
        }
    }
    return devices;
}

vh_set vh_layout_rooms_of(const vh_layout *layout, vh_set devices)
{
    vh_set rooms = {0};
    VH_EACH (device, &devices) {
        vh_set_add(&rooms, layout->devices[device].room);
    }
    return rooms;
}

unsigned vh_layout_room_sensors(const vh_layout *layout, unsigned room)
{
    const vh_room *own = &layout->rooms[room];
    for (unsigned i = own->first_device; i < own->first_device + own->device_count; i++) {
        if (layout->devices[i].kind->flat) {
            return i;
        }
    }
    return VH_NONE;
}

vh_set vh_layout_named(const vh_layout *layout, vh_set devices, vh_text name)
{
    vh_set by_kind = {0}, by_id = {0}, by_name = {0};
    VH_EACH (index, &devices) {
        const vh_device *device = &layout->devices[index];
        if (vh_text_is(name, device->kind->label.id)) {
            vh_set_add(&by_kind, index);
        }
        if (vh_text_is(name, device->label.id)) {
            vh_set_add(&by_id, index);
        }
    }
    bool in_one_room = vh_set_single(vh_layout_rooms_of(layout, devices)) != VH_NONE;
    if (!vh_set_is_empty(by_id) && (in_one_room || vh_set_is_empty(by_kind))) {
        return by_id;
    }
    if (!vh_set_is_empty(by_kind) || !name.len) {
        return by_kind;
    }
    VH_EACH (index, &devices) {
        if (vh_label_matches(&layout->devices[index].label, name)) {
            vh_set_add(&by_name, index);
        }
    }
    return by_name;
}

static vh_set devices_in(const vh_layout *layout, vh_text place)
{
    unsigned room = vh_layout_room(layout, place);
    if (room != VH_NONE) {
        return vh_layout_devices(layout, room, NULL);
    }
    unsigned floor = vh_layout_floor(layout, place);
    return floor == VH_NONE ? (vh_set){0} : vh_layout_devices_on_floor(layout, floor);
}

vh_set vh_layout_find(const vh_layout *layout, vh_text path)
{
    vh_set devices = devices_in(layout, vh_text_until(&path, '.'));
    if (path.len) {
        return vh_layout_named(layout, devices, path);
    }
    VH_EACH (index, &devices) {
        if (!layout->devices[index].kind->flat) {
            vh_set_remove(&devices, index);
        }
    }
    return devices;
}

void vh_layout_emit_path(vh_out *out, const vh_layout *layout, unsigned device)
{
    const vh_device *own = &layout->devices[device];
    vh_emit(out, "%s.%s", vh_layout_room_id(layout, own->room), own->label.id);
}

void vh_layout_emit_paths(vh_out *out, const vh_layout *layout, vh_set devices)
{
    VH_EACH (device, &devices) {
        vh_emit(out, ",'");
        vh_layout_emit_path(out, layout, device);
        vh_emit(out, "'");
    }
}

void vh_layout_emit_rooms(vh_out *out, const vh_layout *layout, vh_set rooms)
{
    VH_EACH (room, &rooms) {
        vh_emit(out, ",'%s'", vh_layout_room_id(layout, room));
    }
}

void vh_layout_emit_place(vh_out *out, const vh_layout *layout, unsigned device)
{
    const vh_device *own = &layout->devices[device];
    vh_emit(out, ",'room':'%s','device':'%s'", vh_layout_room_id(layout, own->room), own->label.id);
}
