#include "tools/filters.h"

/* An id has '_' where a name has a space. */
static uint32_t fold(char byte)
{
    return byte == '_' ? ' ' : vh_lower((uint8_t)byte);
}

static bool contains(vh_text text, vh_text part)
{
    for (; text.len >= part.len; text = vh_text_skip(text, 1)) {
        size_t same = 0;
        while (same < part.len && fold(text.at[same]) == fold(part.at[same])) {
            same++;
        }
        if (same == part.len) {
            return true;
        }
    }
    return false;
}

static bool label_contains(const vh_label *label, vh_text part)
{
    for (unsigned language = 0; language < VH_LANGUAGE_COUNT; language++) {
        for (vh_text names = vh_text_of(label->names[language]); names.len;) {
            if (contains(vh_text_until(&names, '|'), part)) {
                return true;
            }
        }
    }
    return contains(vh_text_of(label->id), part);
}

/* A device with no id of its own also goes by the names of its kind. */
static bool has_in_own_name(const vh_device *device, vh_text text)
{
    return label_contains(&device->label, text) ||
           (!vh_device_is_named(device) && label_contains(&device->kind->label, text));
}

static bool is_described_by(const vh_layout *layout, const vh_device *device, vh_text words)
{
    while (words.len) {
        vh_text word = vh_text_word(&words);
        if (!label_contains(&device->label, word) && !label_contains(&device->kind->label, word) &&
            !label_contains(&layout->rooms[device->room].label, word) &&
            !contains(vh_text_of(device->measures), word)) {
            return false;
        }
    }
    return true;
}

vh_set vh_filter_by_name(const vh_layout *layout, vh_set devices, vh_text text)
{
    vh_set named = {0}, described = {0};
    VH_EACH (i, &devices) {
        if (has_in_own_name(&layout->devices[i], text)) {
            vh_set_add(&named, i);
        } else if (is_described_by(layout, &layout->devices[i], text)) {
            vh_set_add(&described, i);
        }
    }
    return vh_set_is_empty(named) ? described : named;
}

bool vh_filter_by_kind(const vh_layout *layout, vh_set *devices, vh_text name)
{
    const vh_kind *by_id = vh_layout_kind(layout, name);
    vh_set of_kind = {0};
    bool is_known = false;
    for (unsigned i = 0; i < layout->kind_count; i++) {
        const vh_kind *kind = layout->kinds[i];
        if (by_id ? kind == by_id : vh_label_matches(&kind->label, name)) {
            of_kind = vh_set_union(of_kind, layout->devices_of_kind[i]);
            is_known = true;
        }
    }
    *devices = vh_set_intersection(*devices, of_kind);
    return is_known;
}

/* The choice with that id or name, or -1. */
static int choice_called(const vh_field *field, vh_text name)
{
    int choice = field->choices ? vh_list_find(field->choices, name) : -1;
    for (unsigned language = 0; language < VH_LANGUAGE_COUNT && choice < 0; language++) {
        if (field->choice_names[language]) {
            choice = vh_list_find(field->choice_names[language], name);
        }
    }
    return choice;
}

static bool is_a_choice(const vh_layout *layout, vh_text name)
{
    for (unsigned i = 0; i < layout->kind_count; i++) {
        for (unsigned field = 0; field < layout->kinds[i]->field_count; field++) {
            if (choice_called(&layout->kinds[i]->fields[field], name) >= 0) {
                return true;
            }
        }
    }
    return false;
}

/* A device that only measures a number is neither on nor off. Nor is one that has told nothing. */
static bool is_off(const vh_device *device, const vh_state *state)
{
    VH_EACH_FIELD (i, device->fields) {
        const vh_field *field = &device->kind->fields[i];
        if (state->value[i] != VH_UNKNOWN && (field->choices || !field->read_only)) {
            return !vh_device_is_active(device, state);
        }
    }
    return false;
}

static bool is_in_state(const vh_device *device, const vh_state *state, vh_text name)
{
    if (!state) {
        return vh_text_is(name, "unavailable");
    }
    if (vh_text_is(name, "on")) {
        return vh_device_is_active(device, state);
    }
    if (vh_text_is(name, "off")) {
        return is_off(device, state);
    }
    VH_EACH_FIELD (i, device->fields) {
        int choice = choice_called(&device->kind->fields[i], name);
        if (choice >= 0 && choice == state->value[i]) {
            return true;
        }
    }
    return false;
}

bool vh_filter_by_state(const vh_home *home, vh_set *devices, vh_text name)
{
    if (vh_list_find("on|off|unavailable", name) < 0 && !is_a_choice(&home->layout, name)) {
        return false;
    }
    vh_set kept = {0};
    VH_EACH (i, devices) {
        if (is_in_state(&home->layout.devices[i], vh_home_state(home, i), name)) {
            vh_set_add(&kept, i);
        }
    }
    *devices = kept;
    return true;
}
