#include "home/definition.h"

#include "home/home.h"

#if VH_WITH_HOMES

static bool is_id(vh_text text)
{
    for (size_t i = 0; i < text.len; i++) {
        uint32_t c = (uint8_t)text.at[i];
        if (c != '_' && !vh_is_digit(c) && c - 'a' >= 26) {
            return false;
        }
    }
    return text.len && text.len <= VH_MAX_ID;
}

static const char *add_room(vh_definition *definition, const vh_label *label)
{
    if (definition->layout.room_count == VH_MAX_ROOMS) {
        return "a home has at most 8 rooms";
    }
    if (vh_layout_room(&definition->layout, vh_text_of(label->id)) >= 0) {
        return "that id is taken";
    }
    definition->rooms[definition->layout.room_count++] = *label;
    return NULL;
}

/* A kind's name stands for all its devices in a room, so it is an id only for a sole one. */
static bool is_id_free(const vh_layout *layout, const vh_device *device, vh_text id)
{
    uint32_t siblings = vh_layout_devices(layout, device->room, device->kind);
    if (!vh_device_is_named(device)) {
        return !siblings;
    }
    return !vh_kinds[device->kind].flat && vh_kind_find(id) < 0 && !vh_text_is(id, "room") &&
           vh_field_find(VH_KIND_SENSORS, id) < 0 &&
           !vh_layout_named(layout, vh_layout_devices(layout, device->room, VH_ANY_KIND), id) &&
           (!siblings || vh_device_is_named(&layout->devices[vh_first(siblings)]));
}

static const char *add_device(vh_definition *definition, const vh_label *label, vh_text names,
                              vh_text rest)
{
    vh_layout *layout = &definition->layout;
    int kind = vh_kind_find(vh_text_word(&rest));
    if (kind < 0 || !layout->room_count) {
        return "give a room first, and a known kind";
    }
    if (layout->device_count == VH_MAX_DEVICES) {
        return "a home has at most 32 devices";
    }
    vh_label *own = &definition->device_labels[layout->device_count];
    *own = *label;
    vh_device device = {(uint8_t)(layout->room_count - 1), (uint8_t)kind, .label = own};
    device.guard = vh_is_safety_kind(device.kind) ? VH_GUARD_CERTAIN
                   : kind == VH_KIND_SWITCH       ? vh_guard_by_name(names)
                                                  : VH_GUARD_NONE;
    const char *marks = VH_WITH_REMOTE ? "guarded|remote" : "guarded";
    vh_text fields = rest;
    for (int mark; (mark = vh_list_find(marks, vh_text_word(&rest))) >= 0; fields = rest) {
        if (mark) {
            device.missing = VH_REMOTE;
        } else {
            device.guard = VH_GUARD_CERTAIN;
        }
    }
    for (unsigned i = 0; i < vh_kinds[kind].field_count; i++) {
        device.boot.value[i] = vh_kinds[kind].fields[i].usual;
    }
    if (!vh_state_read(device.kind, fields, &device.boot, &device.missing)) {
        return "give field=value, in range";
    }
    vh_text id = vh_text_of(label->id);
    if (vh_kind_find(id) == kind) {
        own->id = NULL;
    }
    if (!is_id_free(layout, &device, id)) {
        return "that id is taken; several devices each need their own";
    }
    definition->devices[layout->device_count++] = device;
    return NULL;
}

/* Keeps the line, for the label to point into. */
static const char *add(vh_definition *definition, vh_text line, bool is_room)
{
    char *copy = definition->lines + definition->len;
    if (line.len + 2 > sizeof definition->lines - definition->len) {
        return "the home has too many names";
    }
    for (size_t i = 0; i < line.len; i++) {
        copy[i] = line.at[i] == ';' ? '\0' : (uint8_t)line.at[i] < ' ' ? ' ' : line.at[i];
    }
    copy[line.len] = '\0';
    copy[line.len + 1] = '\n';
    vh_text rest = line;
    vh_text_word(&rest);
    vh_text names = rest, id = vh_text_until(&rest, ';');
    vh_label label = {.id = copy + (id.at - line.at)};
    for (unsigned language = 0; language < VH_LANGUAGE_COUNT; language++) {
        label.names[language] = copy + (vh_text_until(&rest, ';').at - line.at);
    }
    names.len -= rest.len;
    const char *fault = !is_id(id) ? "an id is 1 to 23 of a-z, 0-9 and _"
                        : is_room  ? add_room(definition, &label)
                                   : add_device(definition, &label, names, rest);
    definition->len += fault ? 0 : line.len + 2;
    return fault;
}

const char *vh_define(vh_home *home, vh_text line)
{
    enum { DEFAULT, BEGIN, END, ROOM, DEVICE };
    vh_definition *definition = &home->definition;
    vh_text rest = line;
    int word = vh_list_find("default|begin|end|room|device", vh_text_word(&rest));
    const char *fault = NULL;
    if (word == DEFAULT || word == BEGIN) {
        definition->layout = (vh_layout){definition->rooms, definition->devices, 0, 0};
        definition->len = 0;
        definition->is_open = word == BEGIN;
        home->layout = word == BEGIN ? &definition->layout : &vh_default_layout;
        home->last_device = VH_NO_DEVICE;
        home->habits = (vh_habits){0};
#if VH_WITH_REMOTE
        home->remote.awaited = (vh_waits){0};
#endif
        vh_audit_forget(&home->audit);
        vh_items_clear(&home->items, VH_ITEM_PENDING);
        vh_policy_init(&home->policy);
        home->policy.suspended = word == BEGIN ? "the home is not fully defined or loaded" : NULL;
        home->unsaved = true;
    } else if (word < 0 || !definition->is_open) {
        return "give begin, rooms with their devices, end";
    } else if (word == END) {
        definition->is_open = false;
        home->policy.suspended = NULL;
        home->unsaved = true;
    } else {
        fault = add(definition, line, word == ROOM);
    }
    home->driver.reset(home->driver.context, home->layout);
    return fault;
}

void vh_definition_emit(vh_out *out, const vh_definition *definition)
{
    vh_emit(out, "home begin\n");
    for (vh_text rest = {definition->lines, definition->len}; rest.len;) {
        vh_text line = vh_text_until(&rest, '\n');
        vh_emit(out, "home ");
        while (line.len) {
            vh_out_raw(out, vh_text_until(&line, '\0'));
            vh_emit(out, line.len ? ";" : "\n");
        }
    }
    vh_emit(out, "home end\n");
}

#endif
