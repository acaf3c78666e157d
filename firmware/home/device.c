#include "home/device.h"

vh_device vh_device_of_kind(const vh_kind *kind)
{
    vh_device device = {.label = {.id = kind->label.id}, .kind = kind};
    device.guard = kind->safety ? VH_GUARD_CERTAIN : VH_GUARD_NONE;
    for (unsigned i = 0; i < kind->field_count; i++) {
        device.ranges[i] = kind->fields[i].range;
        device.boot.value[i] = kind->fields[i].initial;
        if (!kind->fields[i].optional) {
            device.fields |= VH_BIT(i);
        }
    }
    return device;
}

bool vh_device_is_named(const vh_device *device)
{
    return !vh_text_is(vh_text_of(device->label.id), device->kind->label.id);
}

bool vh_device_is_guarded(const vh_device *device)
{
    return device->guard != VH_GUARD_NONE;
}

unsigned vh_device_field_with_role(const vh_device *device, vh_role role)
{
    VH_EACH_FIELD (i, device->fields) {
        if (device->kind->fields[i].role == role) {
            return i;
        }
    }
    return VH_NONE;
}

const char *vh_device_measures(const vh_device *device, unsigned field)
{
    const vh_field *own = &device->kind->fields[field];
    return own->measures || own->role != VH_ROLE_READING ? own->measures : device->measures;
}

const char *vh_device_unit(const vh_device *device, unsigned field)
{
    const vh_field *own = &device->kind->fields[field];
    return own->unit || own->role != VH_ROLE_READING ? own->unit : device->unit;
}

bool vh_device_accepts(const vh_device *device, unsigned field, int32_t value)
{
    const char *choices = device->kind->fields[field].choices;
    return choices ? value >= 0 && value < (int32_t)vh_list_count(choices)
                   : vh_range_contains(device->ranges[field], value);
}

bool vh_device_is_active(const vh_device *device, const vh_state *state)
{
    static const vh_role telling[] = {VH_ROLE_POWER,    VH_ROLE_STATE, VH_ROLE_PLAYBACK,
                                      VH_ROLE_POSITION, VH_ROLE_LEVEL, VH_ROLE_READING};
    for (size_t i = 0; i < VH_COUNT(telling); i++) {
        unsigned field = vh_device_field_with_role(device, telling[i]);
        if (field == VH_NONE) {
            continue;
        }
        if (device->kind->fields[field].choices) {
            return state->value[field] > 0;
        }
        return telling[i] != VH_ROLE_READING && state->value[field] > device->ranges[field].min;
    }
    return false;
}

/* A position, and a state of "closed" or "open". */
typedef struct {
    unsigned position, state;
} opening;

static bool find_opening(const vh_device *device, opening *found)
{
    found->position = vh_device_field_with_role(device, VH_ROLE_POSITION);
    found->state = vh_device_field_with_role(device, VH_ROLE_STATE);
    if (found->position == VH_NONE || found->state == VH_NONE) {
        return false;
    }
    const vh_field *fields = device->kind->fields;
    return vh_text_is(VH_TEXT("closed|open"), fields[found->state].choices) &&
           fields[found->state].read_only == fields[found->position].read_only;
}

vh_bits vh_device_linked_fields(const vh_device *device, vh_bits fields)
{
    opening pair;
    if (!find_opening(device, &pair)) {
        return fields;
    }
    vh_bits both = VH_BIT(pair.position) | VH_BIT(pair.state);
    return fields & both ? fields | both : fields;
}

void vh_device_link_state(const vh_device *device, vh_state *state, vh_bits fields)
{
    opening pair;
    if (!find_opening(device, &pair)) {
        return;
    }
    vh_range range = device->ranges[pair.position];
    if (vh_bits_has(fields, pair.position)) {
        state->value[pair.state] = state->value[pair.position] > range.min ? VH_ON : VH_OFF;
    } else if (vh_bits_has(fields, pair.state)) {
        state->value[pair.position] = state->value[pair.state] == VH_ON ? range.max : range.min;
    }
}

bool vh_device_read_state(const vh_device *device, vh_text text, vh_state *state)
{
    vh_bits given = 0;
    for (vh_text word; (word = vh_text_word(&text)).len;) {
        unsigned field = vh_kind_field(device->kind, vh_text_until(&word, '='));
        int32_t value;
        if (field == VH_NONE || !vh_bits_has(device->fields, field) ||
            !vh_field_read(&device->kind->fields[field], word, &value) ||
            !vh_device_accepts(device, field, value)) {
            return false;
        }
        if (!device->kind->fields[field].choices) {
            vh_range range = device->ranges[field];
            value = vh_range_clamp(range, vh_range_round(range, value));
        }
        state->value[field] = value;
        given |= VH_BIT(field);
    }
    vh_device_link_state(device, state, given);
    return true;
}

void vh_device_emit_state(vh_out *out, const char *name, const vh_device *device,
                          const vh_state *state)
{
    vh_emit(out, ",'%s':{", name);
    vh_state_emit(out, device->kind, state, device->fields);
}
