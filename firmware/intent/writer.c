#include "intent/writer.h"

#include "intent/roles.h"
#include "intent/tokens.h"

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
    return vh_label_name(&w->layout->rooms[room].label, w->templates->language);
}

/* Its own name in the language; else its kind's, unless it has an id of its own. */
static vh_text device_name(const vh_writer *w, const vh_device *device)
{
    vh_language language = w->templates->language;
    const char *names = device->label.names[language];
    bool has_name = (names && *names) || vh_device_is_named(device);
    return vh_label_name(has_name ? &device->label : &device->kind->label, language);
}

/* Writes the text before the next place, and takes that place off `rest`. It may be empty. */
static vh_text next_place(const vh_writer *w, vh_text *rest)
{
    vh_out_raw(w->out, vh_text_until(rest, '{'));
    return vh_text_until(rest, '}');
}

static bool fill_count(const vh_writer *w, vh_text place)
{
    bool is_count = vh_text_is(place, "count");
    if (!is_count && !vh_text_is(place, "total")) {
        return false;
    }
    vh_emit(w->out, "%u", is_count ? w->count : w->total);
    return true;
}

/* Writes a template whose only places are counts. */
static void emit_counts(const vh_writer *w, const char *template)
{
    for (vh_text rest = vh_text_of(template); rest.len;) {
        fill_count(w, next_place(w, &rest));
    }
}

/* Lists some rooms, or some devices. */
static void emit_list(const vh_writer *w, vh_set members, bool are_rooms)
{
    unsigned count = 0;
    VH_EACH (member, &members) {
        if (count == MOST_LISTED) {
            vh_writer rest = *w;
            rest.total = vh_set_count(members);
            rest.count = rest.total - count;
            emit_counts(&rest, w->templates->more_items);
            return;
        }
        if (count++ > 0) {
            vh_emit(w->out, "%s", w->templates->between_items);
        }
        emit_name(w,
                  are_rooms ? room_name(w, member) : device_name(w, &w->layout->devices[member]));
    }
}

/* The unit in which to tell of a field: its own, unless the other temperature scale was asked. */
static const char *told_unit(const vh_writer *w, unsigned field)
{
    const char *unit = vh_device_unit(w->device, field);
    if (w->plan->verdict == VH_UNDERSTOOD && w->plan->scale &&
        (vh_id_is(unit, "°C") || vh_id_is(unit, "°F"))) {
        return w->plan->scale == VH_UNIT_FAHRENHEIT ? "°F" : "°C";
    }
    return unit;
}

/* A number in the unit that it is told in. A converted one is rounded to a tenth. */
static int32_t told_number(const vh_writer *w, unsigned field, int32_t value)
{
    const vh_range tenths = {-VH_NUMBER_LIMIT, VH_NUMBER_LIMIT, VH_ONE / 10};
    const char *own = vh_device_unit(w->device, field), *told = told_unit(w, field);
    if (!told || vh_id_is(own, told)) {
        return value;
    }
    const int32_t limit = VH_NUMBER_LIMIT / 2; /* so that the result fits */
    value = vh_range_clamp((vh_range){-limit, limit, 1}, value);
    value = vh_id_is(told, "°F") ? value / 5 * 9 + VH_WHOLE(32) : vh_to_celsius(value, false);
    return vh_range_round(tenths, value);
}

static void emit_value(const vh_writer *w, unsigned index)
{
    const vh_field *field = &w->device->kind->fields[index];
    int32_t value = w->state->value[index];
    if (value == VH_UNKNOWN) {
        vh_emit(w->out, "?");
    } else if (field->choices) {
        emit_name(w, vh_field_choice_name(field, value, w->templates->language));
    } else {
        vh_number_emit(w->out, told_number(w, index, value), field->decimals);
    }
}

static void emit_unit(const vh_writer *w)
{
    const char *unit = told_unit(w, w->field);
    if (vh_id_is(unit, "°C") || vh_id_is(unit, "°F")) {
        vh_emit(w->out, "%s",
                vh_id_is(unit, "°C") ? w->templates->celsius : w->templates->fahrenheit);
    } else if (unit && *unit) {
        bool is_attached = *unit == '%' || w->templates->language == VH_CHINESE;
        vh_emit(w->out, is_attached ? "%s" : " %s", unit);
    }
}

/* The places that are about the plan. Returns false for any other. */
static bool fill_from_plan(const vh_writer *w, vh_text place)
{
    const vh_plan *plan = w->plan;
    if (vh_text_is(place, "word")) {
        vh_emit(w->out, "%s", plan->word);
    } else if (VH_WITH_POLICY && vh_text_is(place, "text")) {
        vh_emit(w->out, "%s", w->text);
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
        emit_name(w, vh_label_name(&device->kind->fields[w->field].label, w->templates->language));
    } else if (vh_text_is(place, "degrees")) {
        bool in_fahrenheit = w->plan->scale == VH_UNIT_FAHRENHEIT;
        vh_emit(w->out, "%s", in_fahrenheit ? w->templates->fahrenheit : w->templates->celsius);
    } else if (vh_text_is(place, "min")) {
        vh_number_emit(w->out, device->ranges[w->field].min, 0);
    } else if (vh_text_is(place, "max")) {
        vh_number_emit(w->out, device->ranges[w->field].max, 0);
    }
}

static uint8_t fold(char c)
{
    return c == '_' ? ' ' : vh_lower((uint8_t)c);
}

/* Whether a name holds another, in any letter case. In English it must be as whole words. */
static bool holds_name(vh_text name, vh_text part)
{
    for (size_t start = 0; start + part.len <= name.len; start++) {
        size_t same = 0, end = start + part.len;
        while (same < part.len && fold(name.at[start + same]) == fold(part.at[same])) {
            same++;
        }
        bool is_whole = (start == 0 || fold(name.at[start - 1]) == ' ') &&
                        (end == name.len || fold(name.at[end]) == ' ');
        if (same == part.len && (is_whole || (uint8_t)part.at[0] >= 0x80)) {
            return true;
        }
    }
    return false;
}

/* A device that is called "kitchen ceiling" needs no room before it. */
static void emit_subject(const vh_writer *w)
{
    bool has_room = holds_name(device_name(w, w->device), room_name(w, w->device->room));
    for (vh_text rest = vh_text_of(has_room ? "{device}" : w->templates->subject); rest.len;) {
        fill_from_device(w, next_place(w, &rest));
    }
}

/* Whether `rest` starts with "the" before a room such as "Emma's room", which takes no article. */
static bool has_needless_article(const vh_writer *w, vh_text rest)
{
    if (!VH_WITH_HOMES || (!vh_text_starts(rest, VH_TEXT("the {room}")) &&
                           !vh_text_starts(rest, VH_TEXT("the {subject}")))) {
        return false;
    }
    vh_text name = room_name(w, w->device->room);
    vh_text word = vh_text_word(&name);
    return word.len > 2 && vh_text_is(vh_text_skip(word, word.len - 2), "'s");
}

/* Writes the text before the next place, like next_place(), as it should read in the sentence. */
static vh_text write_up_to_place(const vh_writer *w, vh_text *rest, const char *template)
{
    while (rest->len && *rest->at != '{') {
        if (has_needless_article(w, *rest)) {
            *rest = vh_text_skip(*rest, sizeof "the " - 1);
        } else if (w->runs_on && rest->at == template && *template >= 'A' && *template <= 'Z') {
            vh_out_char(w->out, vh_lower((uint8_t)*template));
            *rest = vh_text_skip(*rest, 1);
        } else {
            vh_text word = {rest->at, 1};
            while (word.len < rest->len && word.at[word.len] != '{' &&
                   word.at[word.len - 1] != ' ') {
                word.len++;
            }
            vh_out_raw(w->out, word);
            *rest = vh_text_skip(*rest, word.len);
        }
    }
    return next_place(w, rest);
}

/* Only known nouns count, because "Sonos" and "Upstairs" also end with an s. */
static bool has_plural_name(const vh_writer *w)
{
    for (vh_text end = device_name(w, w->device); end.len; end = vh_text_skip(end, 1)) {
        if (vh_list_find(w->templates->plurals, end) >= 0) {
            return true;
        }
    }
    return false;
}

static bool fill_form(const vh_writer *w, vh_text place)
{
    vh_text plural = place;
    vh_text singular = vh_text_until(&plural, '|');
    if (plural.len) {
        vh_out_raw(w->out, has_plural_name(w) ? plural : singular);
    }
    return plural.len > 0;
}

void vh_write_template(const vh_writer *w, const char *template)
{
    for (vh_text rest = vh_text_of(template); rest.len;) {
        vh_text place = write_up_to_place(w, &rest, template);
        if (vh_text_is(place, "subject")) {
            emit_subject(w);
        } else if (place.len && !fill_form(w, place) && !fill_count(w, place) &&
                   !fill_from_plan(w, place)) {
            fill_from_device(w, place);
        }
    }
}
