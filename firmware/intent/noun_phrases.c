#include "intent/noun_phrases.h"

#include "intent/lexicon.h"
#include "intent/lookup.h"
#include "intent/pieces.h"
#include "intent/roles.h"

typedef struct {
    size_t len; /* 0 if the text starts with no such phrase */
    vh_set rooms, exact;
    bool is_group; /* a floor, or rooms in the plural */
} place_phrase;

typedef struct {
    size_t len;
    vh_set fits;  /* empty if it describes something that the home lacks */
    vh_set named; /* those of them whose own names say every word */
    vh_meaning meaning;
    bool has_noun, is_plural, is_specific;
    bool needs_room; /* before it may mean a device whose name lacks one of its words */
} device_phrase;

/* Skips what stands between two words of a phrase. */
static const char *next_word(const char *text)
{
    text += *text == ' ';
    return text + vh_list_prefix("的|smart ", vh_text_of(text));
}

/* The length of the first word of `text` if it is in a '|' list; else 0. */
static size_t listed_length(const char *list, const char *text)
{
    size_t len = *text ? vh_list_prefix(list, vh_text_of(text)) : 0;
    return len && vh_ends_word(text, len) ? len : 0;
}

/* "Lamp 2" is a name, but "lamp 2 percent" is not. */
static bool may_close(const char *text, const vh_piece *piece)
{
    if (piece->meaning != VH_W_NUMBER && !vh_is_digit((uint8_t)*text)) {
        return piece->may_close;
    }
    vh_word next = {.meaning = VH_W_UNKNOWN};
    vh_lexicon_match(next_word(text + piece->len), false, &next);
    return next.meaning != VH_W_UNIT && next.meaning != VH_W_TIME;
}

static bool may_open(const char *text, const vh_piece *piece)
{
    return piece->may_open && !vh_is_digit((uint8_t)*text);
}

/* In 朵朵把灯开了, 朵朵 is a person, although it is a part of the room name 朵朵的房间. */
static bool is_owner_of_room(const char *text, const place_phrase *place)
{
    const char *predicates = "把|将|开|关|打|调|拉|放|又|也|还|再|先|去|在|给|要|想|说|让|帮";
    return vh_set_is_empty(place->exact) && !place->is_group &&
           listed_length(predicates, text + place->len);
}

/* Goes from the piece at `*at` to the next one. False if there is none. */
static bool advance(const vh_sentence *sentence, const char **at, vh_piece *piece)
{
    *at = next_word(*at + piece->len);
    return vh_read_piece(sentence, *at, piece);
}

/* Here and below, `piece` is the first one of `text`. */
static place_phrase read_place(const vh_sentence *sentence, const char *text, vh_piece piece)
{
    place_phrase best = {0};
    vh_set rooms = vh_set_range(0, sentence->layout->room_count);
    const char *at = text;
    for (bool more = true; more; more = advance(sentence, &at, &piece)) {
        rooms = vh_set_intersection(rooms, piece.rooms);
        bool is_first = at == text;
        if (vh_set_is_empty(rooms) || (is_first && !may_open(at, &piece) &&
                                       vh_set_is_empty(piece.exact_rooms) && !piece.is_floor)) {
            break;
        }
        if (may_close(at, &piece) && !(piece.is_noun && vh_set_is_empty(piece.exact_rooms))) {
            best = (place_phrase){.len = (size_t)(at - text) + piece.len,
                                  .rooms = rooms,
                                  .is_group = piece.is_floor || piece.is_plural};
            if (is_first) {
                best.exact = piece.exact_rooms;
            }
        }
    }
    if (best.len && is_owner_of_room(text, &best)) {
        return (place_phrase){0};
    }
    if (best.len) {
        const char *after = next_word(text + best.len);
        size_t len =
            listed_length(vh_text_is(vh_text_of(after), "one") ? "one" : "room|area", after);
        best.len = len ? (size_t)(after - text) + len : best.len;
    }
    return best;
}

/* Each word narrows what the words before it may mean, for as long as something is left. */
static device_phrase read_devices(const vh_sentence *sentence, const char *text, vh_piece piece)
{
    device_phrase best = {0}, so_far = {.meaning = VH_W_KIND};
    so_far.fits = so_far.named = vh_set_range(0, sentence->layout->device_count);
    bool is_described = false, only_places = true;
    const char *at = text;
    for (bool more = true; more; more = advance(sentence, &at, &piece)) {
        bool is_place = !vh_set_is_empty(piece.rooms) && !piece.thing;
        bool is_number = piece.meaning == VH_W_NUMBER || vh_is_digit((uint8_t)*at);
        if (at == text ? !may_open(at, &piece) : so_far.has_noun && is_place && !is_number) {
            break;
        }
        bool is_modifier = piece.thing && piece.thing->is_modifier;
        device_phrase next = so_far;
        next.len = (size_t)(at - text) + piece.len;
        next.fits = vh_set_intersection(so_far.fits, piece.fits);
        next.named = vh_set_intersection(so_far.named, piece.named);
        next.is_specific = so_far.is_specific || (piece.thing && piece.thing->is_specific);
        next.needs_room = so_far.needs_room || (is_modifier && piece.thing->is_specific);
        if (piece.is_noun) {
            next.has_noun = true;
            next.is_plural = piece.is_plural;
            next.meaning = piece.meaning;
        }
        if (vh_set_is_empty(next.fits) && !is_modifier) {
            /* "The outdoor light" is not the outdoor heater and a light. */
            bool is_qualified = at == text || (!so_far.has_noun && !only_places);
            bool is_lacking = piece.is_noun ? is_qualified : is_described && is_place;
            return is_lacking ? next : best;
        }
        only_places = only_places && is_place;
        if (may_close(at, &piece) && !only_places) {
            best = next;
        }
        is_described = is_modifier && !so_far.has_noun;
        next.fits = vh_set_intersection(so_far.fits, piece.describes);
        so_far = next;
    }
    size_t pronoun = listed_length("ones|one|那个|那盏|那台", at);
    bool stands_alone = !*at && vh_text_is(vh_text_of(text + so_far.len), "的"); /* 左边的 */
    if ((pronoun || stands_alone) && !only_places && !so_far.has_noun) {
        best = so_far;
        best.len = (size_t)(at - text) + pronoun;
        best.fits = best.named;
    }
    return best;
}

/* The devices that have exactly this text as a name. */
static vh_set whole_name(const vh_sentence *sentence, const char *text, size_t len)
{
    return vh_names_devices(sentence->names, vh_key_of((vh_text){text, len}), VH_NAME_DEVICE);
}

/* Where one of `devices` is also in `preferred`, leaves out the others of its room. */
static vh_set prefer_in_rooms(const vh_layout *layout, vh_set devices, vh_set preferred)
{
    vh_set rooms = vh_layout_rooms_of(layout, vh_set_intersection(devices, preferred));
    vh_set others = vh_set_difference(vh_devices_in(layout, &rooms), preferred);
    vh_set locks = vh_devices_where(layout, vh_is_lock); /* the verb chooses a door or its lock */
    if (!vh_sets_overlap(&preferred, &locks)) {
        others = vh_set_difference(others, locks);
    }
    return vh_set_difference(devices, others);
}

static const vh_set *keep_set(vh_sentence *sentence, vh_set set)
{
    sentence->sets[sentence->set_count] = set;
    return &sentence->sets[sentence->set_count++];
}

/* `named` are the devices whose whole name starts with the place: "bedroom light". */
static void take_place(vh_sentence *sentence, const place_phrase *place, vh_set named,
                       vh_token *token)
{
    vh_set rooms = place->rooms;
    vh_set with_name = vh_set_intersection(rooms, vh_layout_rooms_of(sentence->layout, named));
    bool has_exact = !vh_set_is_empty(place->exact);
    if (place->is_group && !(has_exact && vh_names_find(sentence->names, vh_key_of(token->text),
                                                        VH_NAME_ROOM, NULL))) {
        token->is_plural = true;
    } else if (sentence->here != VH_NONE &&
               vh_set_has(has_exact ? &with_name : &rooms, sentence->here)) {
        rooms = vh_set_of(sentence->here);
    } else if (has_exact) {
        rooms = place->exact;
    }
    token->meaning = VH_W_ROOM;
    token->value = (int32_t)vh_set_first(rooms);
    token->rooms = vh_set_count(rooms) > 1 ? keep_set(sentence, rooms) : NULL;
}

static void take_devices(vh_sentence *sentence, const device_phrase *phrase, vh_token *token)
{
    const vh_layout *layout = sentence->layout;
    const char *text = token->text.at;
    vh_set fits = phrase->fits, named = vh_set_intersection(phrase->named, fits);
    vh_set whole = whole_name(sentence, text, phrase->len);
    if (vh_sets_overlap(&whole, &fits) && !phrase->is_plural) {
        fits = prefer_in_rooms(layout, fits, whole);
        named = vh_set_intersection(named, fits);
    } else if (!vh_set_is_empty(whole) && !vh_sets_overlap(&whole, &fits)) {
        fits = named = vh_set_union(fits, whole);
    }
    const vh_token *last = sentence->end - 1;
    if (last->meaning == VH_W_ROOM && last->text.at < text && !phrase->is_plural) {
        size_t len = (size_t)(text - last->text.at) + phrase->len;
        fits = prefer_in_rooms(layout, fits, whole_name(sentence, last->text.at, len));
    }
    vh_set thermostats = vh_devices_where(layout, vh_is_thermostat);
    bool keeps_meaning = (phrase->meaning == VH_W_THERMOSTAT || phrase->meaning == VH_W_HEATER) &&
                         vh_sets_overlap(&fits, &thermostats);
    token->meaning = keeps_meaning ? phrase->meaning : VH_W_KIND;
    token->is_plural = phrase->is_plural;
    token->is_partial = !phrase->has_noun;
    token->is_specific = phrase->is_specific;
    if (!vh_set_equals(named, fits) && (phrase->needs_room || !vh_set_is_empty(named))) {
        token->by_name = keep_set(sentence, named);
    }
    vh_token_name_devices(sentence, token, fits);
}

/* Whether the words up to `len` are a place and then something in it: "kitchen light". */
static bool splits_after(const vh_sentence *sentence, const char *text, const place_phrase *place,
                         size_t len, vh_set devices)
{
    const char *rest = next_word(text + place->len);
    size_t rest_len = len - (size_t)(rest - text);
    vh_word word = {.meaning = VH_W_UNKNOWN};
    vh_set there = vh_devices_in(sentence->layout, &place->rooms);
    if (!vh_sets_overlap(&devices, &there)) {
        return false;
    }
    vh_piece first;
    device_phrase thing = vh_read_piece(sentence, rest, &first)
                              ? read_devices(sentence, rest, first)
                              : (device_phrase){0};
    if (thing.len == rest_len && vh_sets_overlap(&thing.fits, &devices)) {
        return true;
    }
    return vh_lexicon_match(rest, false, &word) == rest_len && word.meaning == VH_W_TOPIC;
}

/* Whether a phrase of this length says more than the token does. */
static bool improves_on(const vh_sentence *sentence, const vh_token *token, size_t len)
{
    if (len != token->text.len) {
        return len > token->text.len;
    }
    const vh_name *kind = vh_names_find(sentence->names, token->key, VH_NAME_KIND, NULL);
    bool is_declared = kind && !kind->built_in;
    return vh_token_is(token, VH_FOREIGN_WORDS | VH_DEVICE_WORDS | VH_IS(VERB)) && !is_declared;
}

void vh_read_noun_phrase(vh_sentence *sentence, const char *text, vh_token *token)
{
    if (sentence->set_count + 2 > VH_MAX_DEVICE_WORDS) {
        *token = (vh_token){.meaning = VH_W_OTHER_DEVICE, .text = {text, vh_word_length(text)}};
        return;
    }
    vh_piece first;
    bool is_thing = vh_token_is(token, VH_DEVICE_WORDS | VH_FOREIGN_WORDS | VH_IS(OPERATION));
    bool has_piece =
        (is_thing || vh_starts_part(sentence, text)) && vh_read_piece(sentence, text, &first);
    bool may_be_place = has_piece && !vh_set_is_empty(first.rooms);
    place_phrase place = may_be_place ? read_place(sentence, text, first) : (place_phrase){0};
    device_phrase devices = has_piece && may_open(text, &first)
                                ? read_devices(sentence, text, first)
                                : (device_phrase){0};
    bool is_name = vh_token_is(token, VH_DEVICE_WORDS) && token->text.len >= devices.len;
    size_t len = is_name ? token->text.len : devices.len;
    vh_set whole = whole_name(sentence, text, len);
    vh_set meant = !vh_set_is_empty(whole) ? whole : is_name ? *token->devices : devices.fits;
    bool is_place = place.len >= len ? place.len >= token->text.len
                                     : splits_after(sentence, text, &place, len, meant);
    /* "Play" alone is the verb, although the home has a play room. */
    bool is_verb = token->meaning == VH_W_OPERATION && token->text.len >= place.len;
    if (place.len && is_place && !is_verb) {
        *token =
            (vh_token){.text = {text, place.len}, .key = vh_key_of((vh_text){text, place.len})};
        take_place(sentence, &place, whole, token);
    } else if (devices.len && improves_on(sentence, token, devices.len)) {
        if (devices.len > token->text.len) {
            *token = (vh_token){.text = {text, devices.len}};
        }
        take_devices(sentence, &devices, token);
    } else if (listed_length("both|两个都", text) == vh_text_of(text).len) {
        *token = (vh_token){.meaning = VH_W_ALL, .text = vh_text_of(text)};
    }
}
