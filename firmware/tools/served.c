#include "tools/served.h"

const vh_kind *vh_served_kind(const vh_layout *layout, vh_text tool)
{
    for (unsigned i = 0; i < layout->kind_count; i++) {
        const vh_kind *kind = layout->kinds[i];
        if (kind->tool && vh_text_is(tool, kind->tool) &&
            !vh_set_is_empty(layout->devices_of_kind[i])) {
            return kind;
        }
    }
    return NULL;
}

bool vh_served_together(const vh_kind *kind, const vh_kind *other)
{
    const char *a = kind->tool, *b = other->tool;
    if (!a || !b) {
        return false;
    }
    while (*a && *a == *b) {
        a++;
        b++;
    }
    return *a == *b;
}

bool vh_served_with_others(const vh_layout *layout, const vh_kind *kind)
{
    for (unsigned i = 0; i < layout->kind_count; i++) {
        if (layout->kinds[i] != kind && vh_served_together(kind, layout->kinds[i])) {
            return true;
        }
    }
    return false;
}

vh_set vh_served_devices(const vh_layout *layout, const vh_kind *kind)
{
    vh_set devices = {0};
    for (unsigned i = 0; i < layout->kind_count; i++) {
        if (vh_served_together(kind, layout->kinds[i])) {
            devices = vh_set_union(devices, layout->devices_of_kind[i]);
        }
    }
    return devices;
}

vh_bits vh_served_fields(const vh_layout *layout, vh_set devices)
{
    vh_bits fields = 0;
    VH_EACH (device, &devices) {
        fields |= layout->devices[device].fields;
    }
    return fields;
}
