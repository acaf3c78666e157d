#include "tools/schema.h"

#include "tools/args.h"

#define ALARM_TRIGGERED 2 /* an alarm may report it, and nobody asks for it */

static void open_choice(vh_out *out, const char *name)
{
    vh_emit(out, ",'%s':{'type':'string','enum':[", name);
}

static void close_property(vh_out *out, const char *description)
{
    vh_emit(out, description ? ",'description':'%s'}" : "}", description);
}

static void emit_rooms(vh_out *out, const vh_layout *layout, unsigned rooms)
{
    open_choice(out, "room");
    vh_layout_emit_rooms(out, layout, rooms);
    vh_emit(out, ",'all'],'description':'");
    for (unsigned i = 0; i < layout->room_count; i++) {
        vh_text name = vh_list_item(layout->rooms[i].names[VH_CHINESE], 0);
        if ((rooms & VH_BIT(i)) && name.len) {
            vh_emit(out, "%.*s = %s, ", VH_TEXT_ARGS(name), layout->rooms[i].id);
        }
    }
    vh_emit(out, "所有 = all'}");
}

/* The states that may be asked of a safety device, as a '|' list. */
static vh_text states_of(unsigned kind)
{
    const char *choices = vh_kinds[kind].fields[0].choices;
    vh_text last = vh_list_item(choices, ALARM_TRIGGERED - 1);
    return (vh_text){choices, (size_t)(last.at - choices) + last.len};
}

#if VH_WITH_HOMES

/* "lock in hall (front door lock, 门锁): locked or unlocked." */
static void describe_device(vh_out *out, const vh_layout *layout, const vh_device *device)
{
    vh_text english = vh_list_item(device->label->names[VH_ENGLISH], 0);
    vh_text chinese = vh_list_item(device->label->names[VH_CHINESE], 0);
    vh_emit(out, "%s in %s", vh_device_id(device), layout->rooms[device->room].id);
    if (english.len || chinese.len) {
        vh_emit(out, " (%.*s%s%.*s)", VH_TEXT_ARGS(english), english.len && chinese.len ? ", " : "",
                VH_TEXT_ARGS(chinese));
    }
    if (vh_is_safety_kind(device->kind)) {
        vh_text second = states_of(device->kind), first = vh_text_until(&second, '|');
        vh_emit(out, ": %.*s or %.*s", VH_TEXT_ARGS(first), VH_TEXT_ARGS(second));
    }
    vh_emit(out, ".");
}

/* Offers "device" only where it has a use: some device has a name, or kinds share the tool. */
static void emit_devices(vh_out *out, const vh_layout *layout, uint32_t served)
{
    uint32_t listed = 0;
    for (; served; served &= served - 1) {
        const vh_device *device = &layout->devices[vh_first(served)];
        if (vh_device_is_named(device) || vh_is_safety_kind(device->kind)) {
            listed |= VH_BIT(vh_first(served));
        }
    }
    if (!listed) {
        return;
    }
    open_choice(out, "device");
    for (uint32_t rest = listed; rest;) {
        const char *id = vh_device_id(&layout->devices[vh_first(rest)]);
        vh_emit(out, ",'%s'", id);
        for (unsigned i = 0; i < layout->device_count; i++) {
            if (vh_text_is(vh_text_of(id), vh_device_id(&layout->devices[i]))) {
                rest &= ~VH_BIT(i); /* each id once */
            }
        }
    }
    vh_emit(out, "],'description':'");
    for (; listed; listed &= listed - 1) {
        describe_device(out, layout, &layout->devices[vh_first(listed)]);
        vh_emit(out, vh_is_single(listed) ? "'}" : " ");
    }
}

#endif

/* Offers only the states of the safety devices that this home has. */
static void emit_safety_states(vh_out *out, const vh_layout *layout)
{
    const vh_field *previous = NULL;
    open_choice(out, "state");
    for (unsigned pass = 0; pass < 2; pass++) { /* valves and doors have the same states */
        for (unsigned kind = VH_KIND_LOCK; vh_is_safety_kind(kind); kind++) {
            bool opens = vh_kinds[kind].fields == vh_kinds[VH_KIND_COUNT - 1].fields;
            if (opens != pass || vh_kinds[kind].fields == previous ||
                !vh_layout_devices(layout, VH_ALL_ROOMS, kind)) {
                continue;
            }
            previous = vh_kinds[kind].fields;
            for (vh_text rest = states_of(kind); rest.len;) {
                vh_text state = vh_text_until(&rest, '|');
                vh_emit(out, ",'%.*s'", VH_TEXT_ARGS(state));
            }
        }
    }
    vh_emit_close_list(out);
}

static void emit_field(vh_out *out, const vh_field *field, bool brief)
{
    if (field->choices) {
        vh_emit(out, ",'%s':{'type':'string','enum':", field->name);
        vh_emit_list(out, field->choices);
    } else {
        vh_emit(out, ",'%s':{'type':'integer','minimum':%d,'maximum':%d", field->name, field->min,
                field->max);
    }
    close_property(out, brief ? NULL : field->description);
    if (field->delta) {
        vh_emit(out, ",'%s':{'type':'integer'", field->delta);
        close_property(out, brief ? NULL : field->delta_description);
    }
}

void vh_schema_emit_properties(vh_out *out, const vh_layout *layout, unsigned kind, bool brief)
{
    bool is_query = kind == VH_NO_KIND;
    uint32_t served = is_query ? 0 : vh_args_served(layout, VH_ALL_ROOMS, kind);
    unsigned rooms = served ? 0 : ~0u;
    for (uint32_t rest = served; rest; rest &= rest - 1) {
        rooms |= VH_BIT(layout->devices[vh_first(rest)].room);
    }
    emit_rooms(out, layout, rooms);
#if VH_WITH_HOMES
    emit_devices(out, layout, served);
#endif
    if (vh_is_safety_kind(kind)) {
        emit_safety_states(out, layout);
        return;
    }
    for (unsigned i = 0; !is_query && i < vh_kinds[kind].field_count; i++) {
        emit_field(out, &vh_kinds[kind].fields[i], brief);
    }
}
