#include "intent/roles.h"

bool vh_id_is(const char *id, const char *other)
{
    return id && vh_text_is(vh_text_of(id), other);
}

static unsigned writable_with_role(const vh_kind *kind, vh_role role)
{
    for (unsigned i = 0; i < kind->field_count; i++) {
        if (kind->fields[i].role == role && !kind->fields[i].read_only) {
            return i;
        }
    }
    return VH_NONE;
}

unsigned vh_power_field(const vh_kind *kind)
{
    unsigned power = writable_with_role(kind, VH_ROLE_POWER);
    if (power != VH_NONE) {
        return power;
    }
    /* A kind's author may have given no roles at all. */
    unsigned plain = writable_with_role(kind, VH_ROLE_NONE);
    return plain != VH_NONE && vh_id_is(kind->fields[plain].choices, "off|on") ? plain : VH_NONE;
}

/* The one number that can be set, if there is just one. */
static unsigned sole_number(const vh_kind *kind)
{
    unsigned found = VH_NONE;
    for (unsigned i = 0; i < kind->field_count; i++) {
        if (!kind->fields[i].choices && !kind->fields[i].read_only) {
            if (found != VH_NONE) {
                return VH_NONE;
            }
            found = i;
        }
    }
    return found;
}

unsigned vh_level_field(const vh_kind *kind)
{
    static const vh_role roles[] = {VH_ROLE_LEVEL, VH_ROLE_TARGET, VH_ROLE_POSITION, VH_ROLE_SPEED};
    for (size_t i = 0; i < VH_COUNT(roles); i++) {
        unsigned field = writable_with_role(kind, roles[i]);
        if (field != VH_NONE) {
            return field;
        }
    }
    return sole_number(kind);
}

unsigned vh_thermostat_field(const vh_kind *kind)
{
    unsigned target = writable_with_role(kind, VH_ROLE_TARGET);
    bool is_temperature =
        target != VH_NONE && vh_id_is(kind->fields[target].measures, "temperature");
    return is_temperature ? target : VH_NONE;
}

int vh_speed_count(const vh_field *field)
{
    int automatic = vh_field_choice(field, "auto");
    return automatic > 0 ? automatic : (int)vh_list_count(field->choices);
}

bool vh_is_lamp(const vh_kind *kind)
{
    return vh_id_is(kind->affects, "illuminance");
}

bool vh_is_thermostat(const vh_kind *kind)
{
    return vh_thermostat_field(kind) != VH_NONE;
}

bool vh_is_lock(const vh_kind *kind)
{
    unsigned state = writable_with_role(kind, VH_ROLE_STATE);
    return state != VH_NONE && vh_field_choice(&kind->fields[state], "locked") >= 0;
}

bool vh_is_cover(const vh_kind *kind)
{
    return kind->field_count == 1 && kind->fields[0].role == VH_ROLE_POSITION;
}

bool vh_is_for_comfort(const vh_kind *kind)
{
    return kind->affects && vh_power_field(kind) != VH_NONE;
}

vh_set vh_devices_where(const vh_layout *layout, vh_kind_test *test)
{
    vh_set devices = {0};
    for (unsigned i = 0; i < layout->kind_count; i++) {
        if (test(layout->kinds[i])) {
            devices = vh_set_union(devices, layout->devices_of_kind[i]);
        }
    }
    return devices;
}

vh_set vh_devices_in(const vh_layout *layout, const vh_set *rooms)
{
    vh_set devices = {0};
    VH_EACH (room, rooms) {
        devices = vh_set_union(devices, vh_layout_devices(layout, room, NULL));
    }
    return devices;
}

bool vh_sets_overlap(const vh_set *a, const vh_set *b)
{
    return !vh_set_is_empty(vh_set_intersection(*a, *b));
}
