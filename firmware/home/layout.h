/* What a home consists of: kinds, floors, rooms and devices, without their state. */
#ifndef VH_HOME_LAYOUT_H
#define VH_HOME_LAYOUT_H

#include "home/device.h"

#define VH_BUILTIN_KINDS 16
#define VH_MAX_REGISTERED_KINDS VH_BY_PROFILE(1, 4, 32) /* from C */
#define VH_MAX_KINDS (VH_BUILTIN_KINDS + VH_MAX_REGISTERED_KINDS + VH_MAX_DECLARED_KINDS)

#define VH_ALL_ROOMS 0xFFFEu /* in place of a room's index */

typedef struct {
    vh_label label;
    unsigned floor; /* or VH_NONE */
    uint32_t id_hash;
    unsigned first_device, device_count;
} vh_room;

typedef struct {
    uint32_t revision;      /* goes up with each change, so that an index of names can be renewed */
    bool is_default;        /* it is the built-in home */
    const char *wake_words; /* a '|' list; NULL for the usual ones */
    unsigned kind_count, floor_count, room_count, device_count;
    const vh_kind *kinds[VH_MAX_KINDS];
    vh_set devices_of_kind[VH_MAX_KINDS];
    vh_label floors[VH_MAX_FLOORS];
    vh_room rooms[VH_MAX_ROOMS];
    vh_device devices[VH_MAX_DEVICES]; /* room by room */
} vh_layout;

/* Whether it is the built-in home. A build with no other drops the code that only others need. */
static inline bool vh_layout_is_default(const vh_layout *layout)
{
    return !VH_WITH_HOMES || layout->is_default;
}

/* Removes the floors, rooms, devices and declared kinds. */
void vh_layout_clear(vh_layout *layout);

/* These need a free place and a free id. A device joins the latest room. */
void vh_layout_add_kind(vh_layout *layout, const vh_kind *kind);
void vh_layout_add_floor(vh_layout *layout, vh_label label);
void vh_layout_add_room(vh_layout *layout, vh_label label, unsigned floor);
void vh_layout_add_device(vh_layout *layout, const vh_device *device);
void vh_layout_remove_last_device(vh_layout *layout);

/* The kind with that id, or NULL. */
const vh_kind *vh_layout_kind(const vh_layout *layout, vh_text id);

/* The floor with that id or name, or VH_NONE. */
unsigned vh_layout_floor(const vh_layout *layout, vh_text name);

/* The room with that id or name, VH_ALL_ROOMS for "all", or VH_NONE. */
unsigned vh_layout_room(const vh_layout *layout, vh_text name);

/* The id of a room; "all" for VH_ALL_ROOMS. */
const char *vh_layout_room_id(const vh_layout *layout, unsigned room);

/* The devices of a kind in a room. `kind` may be NULL for any, and `room` VH_ALL_ROOMS. */
vh_set vh_layout_devices(const vh_layout *layout, unsigned room, const vh_kind *kind);
vh_set vh_layout_devices_on_floor(const vh_layout *layout, unsigned floor);

/* The rooms that hold these devices. */
vh_set vh_layout_rooms_of(const vh_layout *layout, vh_set devices);

/* The device that holds a room's own readings, which is of a flat kind; or VH_NONE. */
unsigned vh_layout_room_sensors(const vh_layout *layout, unsigned room);

/*
 * Those of `devices` that `name` stands for. In one room an id comes before a kind, and in several
 * a kind before an id. Another name of a device comes last.
 */
vh_set vh_layout_named(const vh_layout *layout, vh_set devices, vh_text name);

/* The devices that "place.name" stands for. A place is a room, "all" or a floor; alone, its
 * sensors. */
vh_set vh_layout_find(const vh_layout *layout, vh_text path);

/* Writes "room.device", with no quotes. */
void vh_layout_emit_path(vh_out *out, const vh_layout *layout, unsigned device);

/* These write the paths of devices, or the ids of rooms, as items of an open JSON array. */
void vh_layout_emit_paths(vh_out *out, const vh_layout *layout, vh_set devices);
void vh_layout_emit_rooms(vh_out *out, const vh_layout *layout, vh_set rooms);

/* Writes "room" and "device" as members of an open JSON object. */
void vh_layout_emit_place(vh_out *out, const vh_layout *layout, unsigned device);

#endif
