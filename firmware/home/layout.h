/* What a home consists of: rooms and devices, without their state. */
#ifndef VH_HOME_LAYOUT_H
#define VH_HOME_LAYOUT_H

#include "home/guard.h"
#include "home/kinds.h"

#define VH_MAX_ROOMS 8    /* a set of rooms is a uint8_t */
#define VH_MAX_DEVICES 32 /* a set of devices is a uint32_t */

#define VH_ALL_ROOMS 0xFF
#define VH_NO_DEVICE 0xFF
#define VH_ANY_KIND 0xFF

typedef enum { VH_ENGLISH, VH_CHINESE, VH_LANGUAGE_COUNT } vh_language;

/* What a room or a device is called. */
typedef struct {
    const char *id;
    /* '|' lists, in lower case and simplified characters. Answers use the first of each. */
    const char *names[VH_LANGUAGE_COUNT];
} vh_label;

/* Marks a real device. A member of its own would cost each device four bytes. */
#define VH_REMOTE VH_BIT(VH_MAX_FIELDS)

/* It takes 16 bytes on a microcontroller, which then finds one by a shift. */
typedef struct {
    uint8_t room;
    uint8_t kind;
#if VH_WITH_HOMES
    uint8_t missing;       /* the set of its kind's fields that it lacks, and VH_REMOTE */
    uint8_t guard;         /* a vh_guard */
    const vh_label *label; /* with no id, its kind names it */
#endif
    vh_state boot; /* where a simulator starts */
} vh_device;

typedef struct {
    const vh_label *rooms;
    const vh_device *devices; /* by room */
    uint8_t room_count;
    uint8_t device_count;
} vh_layout;

extern const vh_layout vh_default_layout;

/* Its first name in that language, else its first English one, else its id. */
vh_text vh_label_name(const vh_label *label, vh_language language);

/* The room with that id or name, VH_ALL_ROOMS for "all", or -1. */
int vh_layout_room(const vh_layout *layout, vh_text name);

/* The id of a room; "all" for VH_ALL_ROOMS. */
const char *vh_layout_room_id(const vh_layout *layout, unsigned room);

/* The set of devices of a kind in a room, which may be VH_ANY_KIND and VH_ALL_ROOMS. */
uint32_t vh_layout_devices(const vh_layout *layout, unsigned room, unsigned kind);

/* Writes the ids of a set of rooms as items of an open JSON array. */
void vh_layout_emit_rooms(vh_out *out, const vh_layout *layout, unsigned rooms);

#define VH_PATH "%s.%s"
#define VH_PATH_ITEM ",'" VH_PATH "'" /* of an open JSON array */

/* Writes each of a set of devices through a template that takes its room's id, then its own. */
void vh_layout_emit(vh_out *out, const char *format, const vh_layout *layout, uint32_t devices);

/* Writes "room" and "device" as members of an open JSON object. */
void vh_layout_emit_place(vh_out *out, const vh_layout *layout, unsigned device);

/* Writes a device's state as the member `name` of an open JSON object, and leaves that open. */
void vh_device_emit_state(vh_out *out, const char *name, const vh_device *device,
                          const vh_state *state);

/* Those of `devices` whose kind has that name or, failing that, whose id it is, or alias. */
uint32_t vh_layout_named(const vh_layout *layout, uint32_t devices, vh_text name);

/* The devices that "room.device" names. A room alone names its sensors. */
uint32_t vh_layout_find(const vh_layout *layout, vh_text path);

#if VH_WITH_HOMES
#define VH_DEVICE_MEMBER(device, member, otherwise) ((device)->member)
#else
#define VH_DEVICE_MEMBER(device, member, otherwise) ((void)(device), otherwise)
#endif

/* Whether the device has an id other than the name of its kind. */
static inline bool vh_device_is_named(const vh_device *device)
{
    return VH_DEVICE_MEMBER(device, label->id, NULL) != NULL;
}

static inline const char *vh_device_id(const vh_device *device)
{
    const char *id = VH_DEVICE_MEMBER(device, label->id, NULL);
    return id ? id : vh_kinds[device->kind].name;
}

static inline unsigned vh_device_fields(const vh_device *device)
{
    return VH_ALL_FIELDS & ~(unsigned)VH_DEVICE_MEMBER(device, missing, 0);
}

static inline bool vh_device_is_guarded(const vh_device *device)
{
    return VH_DEVICE_MEMBER(device, guard, VH_GUARD_NONE) != VH_GUARD_NONE;
}

static inline bool vh_device_may_be_entrance(const vh_device *device)
{
    return VH_DEVICE_MEMBER(device, guard, VH_GUARD_NONE) == VH_GUARD_ENTRANCE;
}

static inline bool vh_device_is_remote(const vh_device *device)
{
    return VH_WITH_REMOTE && (VH_DEVICE_MEMBER(device, missing, 0) & VH_REMOTE);
}

/* The lowest member of a set that is not empty. */
static inline unsigned vh_first(uint32_t set)
{
    return (unsigned)__builtin_ctz(set);
}

static inline bool vh_is_single(uint32_t set)
{
    return set && !(set & (set - 1));
}

#endif
