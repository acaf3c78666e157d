#include "intent/writer.h"

#define MOST_LISTED 8

/* An id reads better with spaces. */
static void emit_name(const vh_writer *w, vh_text name)
{
    bool in_capitals = vh_list_find(w->templates->capitals, name) >= 0;
    for (size_t i = 0; in_capitals && i < name.len; i++) {
        vh_out_char(w->out, vh_lower((uint8_t)name.at[i]) - 'a' + 'A');
    }
    while (!in_capitals && name.len) {
        vh_text word = vh_text_until(&name, '_');
        vh_emit(w->out, name.len ? "%.*s " : "%.*s", VH_TEXT_ARGS(word));
    }
}

static vh_text room_name(const vh_writer *w, unsigned room)
{
    return vh_label_name(&w->layout->rooms[room].label, w->plan->language);
}

/* Its own name in the language; else its kind's, unless it has an id of its own. */
static vh_text device_name(const vh_writer *w, const vh_device *device)
{
    vh_language language = w->plan->language;
    const char *names = device->label.names[language];
    bool has_name = (names && *names) || vh_device_is_named(device);
    return vh_label_name(has_name ? &device->label : &device->kind->label, language);
}

/* Lists some rooms, or some devices. */
static void emit_list(const vh_writer *w, vh_set members, bool are_rooms)
{
    unsigned count = 0;
    VH_EACH (member, &members) {
        if (count > 0) {
            vh_emit(w->out, "%s", w->templates->between_items);
        }
        if (count++ == MOST_LISTED) {
            vh_emit(w->out, "%s", w->templates->more_items);
            return;
        }
        emit_name(w,
                  are_rooms ? room_name(w, member) : device_name(w, &w->layout->devices[member]));
    }
}

static void emit_value(const vh_writer *w, unsigned index)
{
    const vh_field *field = &w->device->kind->fields[index];
    int32_t value = w->state->value[index];
    if (value == VH_UNKNOWN) {
        vh_emit(w->out, "?");
    } else if (field->choices) {
        emit_name(w, vh_field_choice_name(field, value, w->plan->language));
    } else {
        vh_number_emit(w->out, value, field->decimals);
    }
}

static void emit_unit(const vh_writer *w)
{
    const char *unit = vh_device_unit(w->device, w->field);
    if (unit && *unit) {
        bool is_attached = *unit == '%' || w->plan->language == VH_CHINESE;
        vh_emit(w->out, is_attached ? "%s" : " %s", unit);
    }
}

/* The places that are about the plan. Returns false for any other. */
static bool fill_from_plan(const vh_writer *w, vh_text place)
{
    const vh_plan *plan = w->plan;
    if (vh_text_is(place, "word")) {
        vh_emit(w->out, "%s", plan->word);
    } else if (vh_text_is(place, "rooms")) {
        emit_list(w, vh_set_range(0, w->layout->room_count), true);
    } else if (!vh_text_is(place, "options")) {
        return false;
    } else if (plan->verdict == VH_WHICH_ROOM) {
        emit_list(w, vh_layout_rooms_of(w->layout, plan->candidates), true);
    } else {
        emit_list(w, plan->candidates, false);
    }
    return true;
}

/* The places that are about the device and its fields. */
static void fill_from_device(const vh_writer *w, vh_text place)
{
    const vh_device *device = w->device;
    int role = vh_list_find(vh_roles, place);
    if (role >= 0) {
        emit_value(w, vh_device_field_with_role(device, (vh_role)role));
    } else if (vh_text_is(place, "room")) {
        emit_name(w, room_name(w, device->room));
    } else if (vh_text_is(place, "device")) {
        emit_name(w, device_name(w, device));
    } else if (vh_text_is(place, "value")) {
        emit_value(w, w->field);
    } else if (vh_text_is(place, "unit")) {
        emit_unit(w);
    } else if (vh_text_is(place, "field")) {
        emit_name(w, vh_label_name(&device->kind->fields[w->field].label, w->plan->language));
    } else if (vh_text_is(place, "id")) {
        vh_emit(w->out, "%s", device->kind->fields[w->field].label.id);
    } else if (vh_text_is(place, "min")) {
        vh_number_emit(w->out, device->ranges[w->field].min, 0);
    } else if (vh_text_is(place, "max")) {
        vh_number_emit(w->out, device->ranges[w->field].max, 0);
    }
}

/* Writes the text before the next place, and takes that place off `rest`. It may be empty. */
static vh_text next_place(const vh_writer *w, vh_text *rest)
{
    vh_out_raw(w->out, vh_text_until(rest, '{'));
    return vh_text_until(rest, '}');
}

/* A device that is called "kitchen ceiling" needs no room before it. */
static void emit_subject(const vh_writer *w)
{
    bool has_room = vh_text_starts(device_name(w, w->device), room_name(w, w->device->room));
    for (vh_text rest = vh_text_of(has_room ? "{device}" : w->templates->subject); rest.len;) {
        fill_from_device(w, next_place(w, &rest));
    }
}

void vh_write_template(const vh_writer *w, const char *template)
{
    for (vh_text rest = vh_text_of(template); rest.len;) {
        vh_text place = next_place(w, &rest);
        if (vh_text_is(place, "subject")) {
            emit_subject(w);
        } else if (place.len && !fill_from_plan(w, place)) {
            fill_from_device(w, place);
        }
    }
}
