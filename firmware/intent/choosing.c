#include "intent/choosing.h"

#include "intent/roles.h"
#include "intent/scope.h"

bool vh_wants_each(const parser *p, const vh_token *word)
{
    return p->sentence->says_each || (word && word->is_plural);
}

/* With no place, "the lights" is never every light, and "shades" may be the one device of that
 * name. */
static bool may_span_home(const parser *p, const vh_token *word, const vh_set *fitting)
{
    vh_set lamps = vh_devices_where(p->layout, vh_is_lamp);
    bool is_a_name =
        word && vh_set_count(vh_names_devices(p->sentence->names, word->key, VH_NAME_DEVICE)) == 1;
    return p->sentence->says_each ||
           (vh_wants_each(p, word) && !is_a_name && !vh_sets_overlap(fitting, &lamps));
}

static vh_set choose_in_home(const parser *p, const vh_token *word, const vh_set *fitting)
{
    vh_set rooms = vh_layout_rooms_of(p->layout, *fitting);
    unsigned here = p->sentence->here;
    if (here != VH_NONE && vh_set_has(&rooms, here)) {
        return vh_set_of(here);
    }
    return vh_set_count(rooms) == 1 || may_span_home(p, word, fitting) ? rooms : (vh_set){0};
}

/* Of a floor, or of the rooms that share a word, keeps those that have such a device. */
static vh_set choose_in_place(const parser *p, const vh_token *place, const vh_token *word,
                              vh_set *fitting)
{
    vh_set there = vh_set_intersection(*fitting, vh_devices_in(p->layout, place->rooms));
    if (vh_set_is_empty(there)) {
        return *place->rooms; /* the caller refuses this, as it does for one room */
    }
    if (word && word->is_specific && word->by_name && vh_sets_overlap(word->by_name, &there)) {
        there = vh_set_intersection(there, *word->by_name);
    }
    vh_set rooms = vh_layout_rooms_of(p->layout, there);
    bool may_be_plural = !word || word->is_plural || p->sentence->language == VH_CHINESE;
    if (vh_set_count(rooms) == 1 || p->sentence->says_each || (place->is_plural && may_be_plural)) {
        return rooms;
    }
    *fitting = there;
    return (vh_set){0};
}

vh_set vh_choose_rooms(const parser *p, const vh_clause *clause, const vh_token *word, vh_set said,
                       vh_set *fitting)
{
    if (vh_set_is_empty(said)) {
        return choose_in_home(p, word, fitting);
    }
    const vh_clause *from = vh_scope_source(p, clause, vh_says_where);
    if (vh_layout_is_default(p->layout) || !from || !vh_set_equals(said, from->named.rooms)) {
        return said;
    }
    vh_set rooms = {0};
    for (const vh_token *place = from->first; place < from->end; place++) {
        if (place->meaning != VH_W_ROOM) {
            continue;
        }
        bool is_whole =
            (place->is_plural || (word && word->is_plural)) && (from->has & VH_EVERY_ROOM_WORDS);
        vh_set chosen = place->rooms && !is_whole ? choose_in_place(p, place, word, fitting)
                                                  : vh_token_rooms(place);
        if (vh_set_is_empty(chosen)) {
            return chosen;
        }
        rooms = vh_set_union(rooms, chosen);
    }
    return rooms;
}

static bool is_settable(const vh_kind *kind)
{
    return vh_kind_writable(kind) != 0;
}

vh_set vh_choose_settable(const vh_layout *layout, vh_set devices)
{
    vh_set settable = vh_set_intersection(devices, vh_devices_where(layout, is_settable));
    return vh_set_is_empty(settable) ? devices : settable;
}

vh_set vh_choose_players(const parser *p, const vh_token *word, vh_set devices)
{
    vh_set on = {0}, playing = {0};
    if (word && !vh_id_is(word->id, "media")) {
        return on; /* "the speaker" is one device, but "the music" is whatever plays */
    }
    VH_EACH (index, &devices) {
        const vh_device *device = &p->layout->devices[index];
        const vh_state *state = &p->status[index].state;
        unsigned playback = vh_device_field_with_role(device, VH_ROLE_PLAYBACK);
        if (playback == VH_NONE) {
            return (vh_set){0};
        }
        if (vh_device_is_active(device, state)) {
            vh_set_add(&on, index);
            if (state->value[playback] ==
                vh_field_choice(&device->kind->fields[playback], "playing")) {
                vh_set_add(&playing, index);
            }
        }
    }
    return vh_set_is_empty(playing) ? on : playing;
}
