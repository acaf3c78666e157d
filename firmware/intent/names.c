#include "intent/names.h"

#include "intent/intent.h"
#include "intent/lexicon.h"
#include "intent/name_parts.h"
#include "intent/normalize.h"
#include "intent/roles.h"

static void add_name(vh_name_index *index, vh_text name, const vh_name *sense)
{
    char spelling[VH_MAX_SENTENCE + 1];
    if (name.len <= VH_MAX_SENTENCE) {
        vh_normalize(name, spelling);
        if (*spelling) {
            vh_name_index_add(index, vh_text_of(spelling), sense);
        }
    }
}

static void add_list(vh_name_index *index, const char *names, const vh_name *sense)
{
    for (vh_text rest = vh_text_of(names); rest.len;) {
        add_name(index, vh_text_until(&rest, '|'), sense);
    }
}

static void add_label(vh_name_index *index, const vh_label *label, const vh_name *sense)
{
    add_list(index, label->id, sense);
    add_list(index, label->names[VH_ENGLISH], sense);
    add_list(index, label->names[VH_CHINESE], sense);
}

/* "front door" for "front door lock"; else empty. A bare "door" is any door, and so no name. */
static vh_text door_of_lock(vh_text name)
{
    for (vh_text endings = VH_TEXT(" lock|_lock|锁"); endings.len;) {
        vh_text ending = vh_text_until(&endings, '|');
        if (name.len <= ending.len) {
            continue;
        }
        vh_text door = {name.at, name.len - ending.len};
        if (vh_text_starts(vh_text_skip(name, door.len), ending) &&
            vh_list_find("door|门", door) < 0) {
            return door;
        }
    }
    return VH_TEXT("");
}

/* Whether it is the usual word for the kind, which means every such device, whoever else has it. */
static bool is_name_of_kind(vh_text name, const vh_kind *kind)
{
    vh_text chinese = vh_label_name(&kind->label, VH_CHINESE);
    return vh_text_is(name, kind->label.id) ||
           (name.len == chinese.len && vh_text_starts(name, chinese));
}

static void add_device_names(vh_name_index *index, const vh_device *device, const char *names,
                             const vh_name *sense)
{
    for (vh_text rest = vh_text_of(names); rest.len;) {
        vh_text name = vh_text_until(&rest, '|');
        if (!is_name_of_kind(name, device->kind)) {
            add_name(index, name, sense);
        }
        if (vh_is_lock(device->kind)) {
            add_name(index, door_of_lock(name), sense);
        }
    }
}

static void add_device(vh_name_index *index, const vh_layout *layout, unsigned number)
{
    const vh_device *device = &layout->devices[number];
    vh_name sense = {.type = VH_NAME_DEVICE, .devices = vh_set_of(number)};
    if (device->kind->flat) {
        return; /* its readings are those of its room */
    }
    add_device_names(index, device, device->label.id, &sense);
    add_device_names(index, device, device->label.names[VH_ENGLISH], &sense);
    add_device_names(index, device, device->label.names[VH_CHINESE], &sense);

    /* What a plain sensor measures is a name for its one field. */
    sense.type = VH_NAME_FIELD;
    sense.kind = device->kind;
    add_list(index, device->measures, &sense);
}

/* `sense` holds the kind and all of its devices. */
static void add_field(vh_name_index *index, const vh_layout *layout, unsigned number, vh_name sense)
{
    const vh_field *field = &sense.kind->fields[number];
    VH_EACH (device, &sense.devices) {
        if (!vh_bits_has(layout->devices[device].fields, number)) {
            vh_set_remove(&sense.devices, device);
        }
    }
    if (vh_set_is_empty(sense.devices)) {
        return;
    }
    sense.index = (uint16_t)number;
    if (field->role != VH_ROLE_POWER) {
        sense.type = VH_NAME_FIELD;
        add_label(index, &field->label, &sense);
    }
    if (!field->read_only) {
        sense.type = VH_NAME_UNIT;
        add_list(index, field->unit, &sense);
    }
    sense.type = VH_NAME_CHOICE;
    for (unsigned i = 0; field->choices && i < vh_list_count(field->choices); i++) {
        sense.choice = (uint16_t)i;
        add_name(index, vh_list_item(field->choices, i), &sense);
        add_name(index, vh_field_choice_name(field, (int32_t)i, VH_ENGLISH), &sense);
        add_name(index, vh_field_choice_name(field, (int32_t)i, VH_CHINESE), &sense);
    }
}

static void add_kind(vh_name_index *index, const vh_layout *layout, unsigned number)
{
    const vh_kind *kind = layout->kinds[number];
    vh_name sense = {.type = VH_NAME_KIND,
                     .built_in = number < VH_BUILTIN_KINDS && !kind->declared,
                     .devices = layout->devices_of_kind[number]};
    if (vh_set_is_empty(sense.devices) || kind->flat) {
        return;
    }
    add_label(index, &kind->label, &sense);
    sense.kind = kind;
    for (unsigned i = 0; i < kind->field_count; i++) {
        add_field(index, layout, i, sense);
    }
}

void vh_names_renew(vh_name_index *index, const vh_layout *layout)
{
    if (index->filled && index->revision == layout->revision) {
        return;
    }
    vh_name_index_clear(index, layout->revision);
    for (unsigned i = 0; i < layout->room_count; i++) {
        vh_name sense = {.type = VH_NAME_ROOM, .index = (uint16_t)i};
        add_label(index, &layout->rooms[i].label, &sense);
    }
    if (vh_layout_is_default(layout)) {
        return; /* the lexicon has all of its other words */
    }
    for (unsigned i = 0; i < layout->device_count; i++) {
        add_device(index, layout, i);
    }
    for (unsigned i = 0; i < layout->kind_count; i++) {
        add_kind(index, layout, i);
    }
    vh_name_parts_add(index, layout);
}

size_t vh_names_match(const vh_name_index *index, const char *text, vh_key *key)
{
    size_t best = 0;
    vh_key prefix = VH_KEY_START;
    for (size_t len = 1; len <= index->longest && text[len - 1]; len++) {
        prefix = vh_key_add(prefix, text[len - 1]);
        bool is_plural = text[len] == 's' && vh_ends_word(text, len + 1);
        if ((is_plural || vh_ends_word(text, len)) && vh_name_index_next(index, prefix, NULL)) {
            best = is_plural ? len + 1 : len;
            *key = prefix;
        }
    }
    return best;
}

const vh_name *vh_names_find(const vh_name_index *index, vh_key key, vh_name_type type,
                             const vh_kind *kind)
{
    VH_EACH_NAME (name, index, key) {
        if (name->type == type && (!kind || name->kind == kind)) {
            return name;
        }
    }
    return NULL;
}

vh_set vh_names_devices(const vh_name_index *index, vh_key key, vh_name_type type)
{
    vh_set devices = {0};
    VH_EACH_NAME (name, index, key) {
        if (name->type == type) {
            devices = vh_set_union(devices, name->devices);
        }
    }
    return devices;
}
