#include "home/layout.h"

enum { LIVING_ROOM, BEDROOM, KITCHEN };

static const vh_label default_rooms[] = {
    {"living_room",
     {"living room|livingroom|lounge|sitting room|front room|living", "客厅|起居室|大厅"}},
    {"bedroom", {"bedroom|bed room", "卧室|卧房|睡房|寝室"}},
    {"kitchen", {"kitchen", "厨房"}},
};

#if VH_WITH_HOMES
static const vh_label unnamed;
#define DEVICE(room, kind, ...) {room, kind, .boot = {{__VA_ARGS__}}, .label = &unnamed}
#else
#define DEVICE(room, kind, ...)                                                                    \
    {                                                                                              \
        room, kind,                                                                                \
        {                                                                                          \
            {                                                                                      \
                __VA_ARGS__                                                                        \
            }                                                                                      \
        }                                                                                          \
    }
#endif

static const vh_device default_devices[] = {
    DEVICE(LIVING_ROOM, VH_KIND_LIGHT, VH_POWER_OFF, 60, 4000),
    DEVICE(LIVING_ROOM, VH_KIND_SENSORS, 264, 55, 120),
    DEVICE(LIVING_ROOM, VH_KIND_AC, VH_POWER_OFF, VH_MODE_COOL, 26, VH_SPEED_AUTO),
    DEVICE(BEDROOM, VH_KIND_LIGHT, VH_POWER_OFF, 35, 3000),
    DEVICE(BEDROOM, VH_KIND_SENSORS, 258, 61, 40),
    DEVICE(BEDROOM, VH_KIND_AC, VH_POWER_ON, VH_MODE_SLEEP, 25, VH_SPEED_LOW),
    DEVICE(KITCHEN, VH_KIND_LIGHT, VH_POWER_OFF, 80, 5000),
    DEVICE(KITCHEN, VH_KIND_SENSORS, 271, 58, 180),
    DEVICE(KITCHEN, VH_KIND_AC, VH_POWER_OFF, VH_MODE_FAN, 26, VH_SPEED_MEDIUM),
};

const vh_layout vh_default_layout = {
    default_rooms,
    default_devices,
    VH_COUNT(default_rooms),
    VH_COUNT(default_devices),
};

vh_text vh_label_name(const vh_label *label, vh_language language)
{
    vh_text own = vh_list_item(label->names[language], 0);
    vh_text english = vh_list_item(label->names[VH_ENGLISH], 0);
    return own.len ? own : english.len ? english : vh_text_of(label->id);
}

static bool is_called(const vh_label *label, vh_text name)
{
    return vh_text_is(name, label->id) || vh_list_find(label->names[VH_ENGLISH], name) >= 0 ||
           vh_list_find(label->names[VH_CHINESE], name) >= 0;
}

int vh_layout_room(const vh_layout *layout, vh_text name)
{
    for (int i = 0; i < layout->room_count; i++) {
        if (is_called(&layout->rooms[i], name)) {
            return i;
        }
    }
    return vh_text_is(name, "all") ? VH_ALL_ROOMS : -1;
}

const char *vh_layout_room_id(const vh_layout *layout, unsigned room)
{
    return room == VH_ALL_ROOMS ? "all" : layout->rooms[room].id;
}

uint32_t vh_layout_devices(const vh_layout *layout, unsigned room, unsigned kind)
{
    uint32_t devices = 0;
    for (unsigned i = 0; i < layout->device_count; i++) {
        const vh_device *device = &layout->devices[i];
        if ((kind == VH_ANY_KIND || device->kind == kind) &&
            (room == VH_ALL_ROOMS || device->room == room)) {
            devices |= VH_BIT(i);
        }
    }
    return devices;
}

void vh_layout_emit_rooms(vh_out *out, const vh_layout *layout, unsigned rooms)
{
    for (unsigned i = 0; i < layout->room_count; i++) {
        if (rooms & VH_BIT(i)) {
            vh_emit(out, ",'%s'", layout->rooms[i].id);
        }
    }
}

void vh_layout_emit(vh_out *out, const char *format, const vh_layout *layout, uint32_t devices)
{
    for (; devices; devices &= devices - 1) {
        const vh_device *device = &layout->devices[vh_first(devices)];
        vh_emit(out, format, layout->rooms[device->room].id, vh_device_id(device));
    }
}

void vh_layout_emit_place(vh_out *out, const vh_layout *layout, unsigned device)
{
    vh_layout_emit(out, ",'room':'%s','device':'%s'", layout, VH_BIT(device));
}

void vh_device_emit_state(vh_out *out, const char *name, const vh_device *device,
                          const vh_state *state)
{
    vh_emit(out, ",'%s':{", name);
    vh_state_emit(out, device->kind, state, vh_device_fields(device));
}

#if VH_WITH_POLICY

uint32_t vh_layout_named(const vh_layout *layout, uint32_t devices, vh_text name)
{
    uint32_t by_kind = 0, by_id = 0, by_alias = 0;
    for (; devices && name.len; devices &= devices - 1) {
        const vh_device *device = &layout->devices[vh_first(devices)];
        uint32_t bit = VH_BIT(vh_first(devices));
        by_kind |= vh_text_is(name, vh_kinds[device->kind].name) ? bit : 0;
#if VH_WITH_HOMES
        by_id |= vh_text_is(name, device->label->id) ? bit : 0;
        by_alias |= is_called(device->label, name) ? bit : 0;
#endif
    }
    return by_kind ? by_kind : by_id ? by_id : by_alias;
}

uint32_t vh_layout_find(const vh_layout *layout, vh_text path)
{
    int room = vh_layout_room(layout, vh_text_until(&path, '.'));
    if (room < 0) {
        return 0;
    }
    unsigned kind = path.len ? VH_ANY_KIND : VH_KIND_SENSORS;
    uint32_t devices = vh_layout_devices(layout, (unsigned)room, kind);
    return path.len ? vh_layout_named(layout, devices, path) : devices;
}

#endif
