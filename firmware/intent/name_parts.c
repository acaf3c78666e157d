#include "intent/name_parts.h"

#include "intent/lexicon.h"
#include "intent/lookup.h"
#include "intent/normalize.h"
#include "intent/roles.h"
#include "intent/vocabulary.h"

#define LONGEST_PART 24 /* bytes */

typedef struct {
    char bytes[VH_MAX_SENTENCE + sizeof " floor"];
} spelling;

/* How the index spells a part: marked, and in the singular. */
static vh_text spell(vh_text part, spelling *buffer)
{
    if (part.len > 3 && part.at[part.len - 1] == 's' && part.at[part.len - 2] != 's') {
        part.len--;
    }
    buffer->bytes[0] = VH_PART_MARK;
    vh_text_copy(part, buffer->bytes + 1, sizeof buffer->bytes - 1);
    return vh_text_of(buffer->bytes);
}

static void add_part(vh_name_index *index, vh_text part, const vh_name *sense)
{
    spelling buffer;
    vh_name_index_add(index, spell(part, &buffer), sense);
}

static vh_set members_of(const vh_name_index *index, vh_text part, vh_name_type type)
{
    spelling buffer;
    return vh_names_devices(index, vh_key_of(spell(part, &buffer)), type);
}

static vh_set members_of_any(const vh_name_index *index, const char *parts, vh_name_type type)
{
    vh_set members = {0};
    for (vh_text rest = vh_text_of(parts); rest.len;) {
        members = vh_set_union(members, members_of(index, vh_text_until(&rest, '|'), type));
    }
    return members;
}

static const char *after_word(const char *text)
{
    text += vh_word_length(text);
    return *text == ' ' ? text + 1 : text;
}

/*
 * Adds each run of words, or of Chinese characters, in a normalised name. None starts inside its
 * first `room_len` bytes, which name its room: 阳台灯 is no 台灯.
 */
static void add_runs(vh_name_index *index, const char *name, size_t room_len, const vh_name *sense)
{
    for (const char *first = name; *first; first = after_word(first)) {
        if (first > name && first < name + room_len) {
            continue;
        }
        for (const char *last = first; *last; last = after_word(last)) {
            vh_text run = {first, (size_t)(last - first) + vh_word_length(last)};
            if (run.len > LONGEST_PART) {
                break;
            }
            bool is_inner_character = last == first && first > name && vh_has_chinese(run);
            if (!is_inner_character && vh_list_find(vh_empty_words, run) < 0) {
                add_part(index, run, sense);
            }
        }
    }
}

/* Takes the next name of a label, normalised. Its id stands in for English names that it lacks. */
static bool next_name(const vh_label *label, unsigned *position, spelling *name)
{
    const char *english = label->names[VH_ENGLISH];
    english = english && *english ? english : label->id;
    const char *chinese = label->names[VH_CHINESE] ? label->names[VH_CHINESE] : "";
    unsigned count = vh_list_count(english), at = (*position)++;
    vh_text text = at < count ? vh_list_item(english, at) : vh_list_item(chinese, at - count);
    if (text.len == 0 || text.len > VH_MAX_SENTENCE) {
        return false;
    }
    vh_normalize(text, name->bytes);
    return true;
}

static void add_rooms(vh_name_index *index, const vh_layout *layout)
{
    spelling name;
    for (unsigned i = 0; i < layout->room_count; i++) {
        const vh_room *room = &layout->rooms[i];
        vh_name sense = {.devices = vh_set_of(i)};
        for (unsigned at = 0; next_name(&room->label, &at, &name);) {
            sense.type = VH_NAME_ROOM_ALIAS;
            add_part(index, vh_text_of(name.bytes), &sense);
            sense.type = VH_NAME_ROOM_PART;
            add_runs(index, name.bytes, 0, &sense);
        }
        sense.type = VH_NAME_FLOOR;
        for (unsigned at = 0;
             room->floor != VH_NONE && next_name(&layout->floors[room->floor], &at, &name);) {
            vh_text text = vh_text_of(name.bytes);
            add_part(index, text, &sense);
            if (!vh_has_chinese(text)) {
                vh_text_copy(VH_TEXT(" floor"), name.bytes + text.len, sizeof " floor");
                add_part(index, vh_text_of(name.bytes), &sense);
            }
        }
    }
}

/* Lends the senses of one type to each synonym that has none of its own. */
static void add_synonyms(vh_name_index *index, const char *synonyms, vh_name_type type)
{
    vh_name sense = {.type = type, .devices = members_of_any(index, synonyms, type)};
    for (vh_text rest = vh_text_of(synonyms); rest.len && !vh_set_is_empty(sense.devices);) {
        vh_text word = vh_text_until(&rest, '|');
        vh_set own = members_of(index, word, type);
        if (type == VH_NAME_ROOM_ALIAS || type == VH_NAME_ROOM_PART) {
            /* "The terrace" is the roof terrace rather than the patio. */
            vh_set by_part = members_of(index, word, VH_NAME_ROOM_PART);
            bool is_another = vh_set_is_empty(vh_set_intersection(by_part, sense.devices));
            own = is_another ? vh_set_union(own, by_part) : own;
        }
        if (vh_set_is_empty(own)) {
            add_part(index, word, &sense);
        }
    }
}

/* The length of what starts a device's name and says only its room, its kind or a number; or 0. */
static size_t plain_length(const vh_name_index *index, const vh_layout *layout,
                           const vh_device *device, const char *text)
{
    vh_text word = {text, vh_word_length(text)}, rest = vh_text_of(text);
    if (vh_has_chinese(word)) {
        const char *room = layout->rooms[device->room].label.names[VH_CHINESE];
        const char *kind = device->kind->label.names[VH_CHINESE];
        size_t len = room ? vh_list_prefix(room, rest) : 0;
        return len || !kind ? len : vh_list_prefix(kind, rest);
    }
    vh_set rooms = members_of(index, word, VH_NAME_ROOM_PART);
    bool is_kind = vh_text_starts(word, vh_text_of(device->kind->label.id));
    bool is_plain = is_kind || vh_set_has(&rooms, device->room) || vh_is_digit((uint8_t)*text) ||
                    vh_list_find(vh_empty_words, word) >= 0;
    return is_plain ? word.len : 0;
}

static bool is_plain_name(const vh_name_index *index, const vh_layout *layout,
                          const vh_device *device, const char *name)
{
    while (*name) {
        size_t len = plain_length(index, layout, device, name);
        if (len == 0) {
            return false;
        }
        name += name[len] == ' ' ? len + 1 : len;
    }
    return true;
}

/* Returns the devices whose names say nothing but their room and their kind. */
static vh_set add_devices(vh_name_index *index, const vh_layout *layout)
{
    spelling name;
    vh_set plain = vh_set_range(0, layout->device_count);
    for (unsigned i = 0; i < layout->device_count; i++) {
        const vh_device *device = &layout->devices[i];
        vh_name sense = {.type = VH_NAME_PART, .devices = vh_set_of(i)};
        for (unsigned at = 0; !device->kind->flat && next_name(&device->label, &at, &name);) {
            const char *room = layout->rooms[device->room].label.names[VH_CHINESE];
            size_t room_len = room ? vh_list_prefix(room, vh_text_of(name.bytes)) : 0;
            add_runs(index, name.bytes, room_len, &sense);
            if (!is_plain_name(index, layout, device, name.bytes)) {
                vh_set_remove(&plain, i);
            }
        }
    }
    return plain;
}

/* The devices whose own names say that they are such a thing. */
static vh_set named_as(const vh_name_index *index, const vh_layout *layout, const vh_thing *thing)
{
    vh_set named = vh_set_union(members_of_any(index, thing->words, VH_NAME_PART),
                                members_of_any(index, thing->hints, VH_NAME_PART));
    return thing->kinds ? vh_set_intersection(named, vh_devices_of_kinds(layout, thing->kinds))
                        : named;
}

/* The devices that a word may mean although their names lack it. */
static vh_set fallback_of(const vh_layout *layout, const vh_thing *thing, vh_set plain,
                          vh_set claimed)
{
    if (thing->fallback == VH_FITS_NONE) {
        return (vh_set){0};
    }
    if (thing->is_modifier) {
        return plain;
    }
    const vh_kind *kind = vh_layout_kind(layout, vh_list_item(thing->kinds, 0));
    vh_set usual = kind ? vh_layout_devices(layout, VH_ALL_ROOMS, kind) : (vh_set){0};
    if (kind && vh_id_is(kind->label.id, "door")) {
        usual = vh_set_union(usual, vh_devices_where(layout, vh_is_lock)); /* "lock the door" */
    }
    if (thing->fallback == VH_FITS_PLAIN) {
        return vh_set_intersection(usual, plain);
    }
    if (kind && vh_is_cover(kind)) {
        claimed = vh_set_difference(claimed, plain); /* a plain "Curtain" may well be a blind */
    }
    return thing->fallback == VH_FITS_UNCLAIMED ? vh_set_difference(usual, claimed) : usual;
}

/* The devices of the same kind, and in the same room, as one of these. */
static vh_set neighbours_of(const vh_layout *layout, vh_set devices)
{
    vh_set neighbours = {0};
    VH_EACH (i, &devices) {
        const vh_device *device = &layout->devices[i];
        neighbours =
            vh_set_union(neighbours, vh_layout_devices(layout, device->room, device->kind));
    }
    return neighbours;
}

static void add_things(vh_name_index *index, const vh_layout *layout, vh_set plain)
{
    vh_set claimed = {0};
    for (const vh_thing *thing = vh_things; thing < vh_things + vh_thing_count; thing++) {
        if (!thing->is_modifier && thing->fallback != VH_FITS_ALWAYS) {
            claimed =
                vh_set_union(claimed, vh_set_difference(named_as(index, layout, thing), plain));
        }
    }
    for (unsigned i = 0; i < vh_thing_count; i++) {
        const vh_thing *thing = &vh_things[i];
        vh_set named = named_as(index, layout, thing);
        vh_set others = fallback_of(layout, thing, plain, claimed);
        if (thing->usual_rooms) {
            vh_set rooms = members_of_any(index, thing->usual_rooms, VH_NAME_ROOM_PART);
            others = vh_set_intersection(others, vh_devices_in(layout, &rooms));
        }
        if (thing->fallback != VH_FITS_ALWAYS) {
            others = vh_set_difference(others, neighbours_of(layout, named));
        }
        vh_name sense = {
            .type = VH_NAME_THING, .index = (uint16_t)i, .devices = vh_set_union(named, others)};
        vh_name by_name = sense;
        by_name.type = VH_NAME_NAMED_THING;
        by_name.devices = named;
        for (vh_text rest = vh_text_of(thing->words); rest.len;) {
            vh_text word = vh_text_until(&rest, '|');
            vh_word listed;
            /* A word that fits nothing is kept only where the lexicon would give it a meaning. */
            if (!vh_set_is_empty(sense.devices) || vh_lexicon_match(word.at, false, &listed)) {
                add_part(index, word, &sense);
            }
            if (!vh_set_is_empty(named) && thing->fallback != VH_FITS_ALWAYS) {
                add_part(index, word, &by_name);
            }
        }
    }
}

/* In a home that has just a first and a second floor, those are downstairs and upstairs. */
static void add_stairs(vh_name_index *index, const vh_layout *layout)
{
    vh_name lower = {.type = VH_NAME_FLOOR}, upper = lower;
    lower.devices = members_of_any(index, "first floor|一楼", VH_NAME_FLOOR);
    upper.devices = members_of_any(index, "second floor|二楼", VH_NAME_FLOOR);
    vh_set basement = members_of_any(index, "basement|cellar|地下室|负一楼|负一层", VH_NAME_FLOOR);
    unsigned storeys = layout->floor_count - (vh_set_is_empty(basement) ? 0u : 1u);
    if (storeys == 2 && !vh_set_is_empty(lower.devices) && !vh_set_is_empty(upper.devices)) {
        add_part(index, VH_TEXT("downstairs"), &lower);
        add_part(index, VH_TEXT("upstairs"), &upper);
    }
}

/* Unless a name says which it is, the front door is the one in the entrance. */
static void add_front_door(vh_name_index *index, const vh_layout *layout, vh_set plain)
{
    vh_set doors = vh_devices_of_kinds(layout, "door|lock");
    vh_set named = members_of(index, VH_TEXT("front"), VH_NAME_PART);
    vh_set rooms = members_of_any(index, "entry|entryway|entrance|foyer", VH_NAME_ROOM_PART);
    vh_set there = vh_set_intersection(doors, vh_devices_in(layout, &rooms));
    vh_name sense = {.type = VH_NAME_PART, .devices = vh_set_intersection(there, plain)};
    if (!vh_sets_overlap(&named, &doors) && !vh_set_is_empty(sense.devices)) {
        add_part(index, VH_TEXT("front"), &sense);
    }
}

void vh_name_parts_add(vh_name_index *index, const vh_layout *layout)
{
    add_rooms(index, layout);
    add_stairs(index, layout);
    vh_set plain = add_devices(index, layout);
    add_things(index, layout, plain);
    add_front_door(index, layout, plain);
    for (unsigned i = 0; i < vh_place_synonym_count; i++) {
        add_synonyms(index, vh_place_synonyms[i], VH_NAME_ROOM_ALIAS);
        add_synonyms(index, vh_place_synonyms[i], VH_NAME_ROOM_PART);
        add_synonyms(index, vh_place_synonyms[i], VH_NAME_FLOOR);
        add_synonyms(index, vh_place_synonyms[i], VH_NAME_PART);
    }
}
