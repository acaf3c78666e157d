#include "intent/pieces.h"

#include "intent/lexicon.h"
#include "intent/lookup.h"
#include "intent/name_parts.h"
#include "intent/roles.h"

#define CHARACTER 3 /* bytes of a Chinese one */

/* Words of the grammar that may also begin a name: "left", "kids", "hot", "sound". */
#define DESCRIBING                                                                                 \
    (VH_IS(PARTICIPLE) | VH_IS(SPEED) | VH_IS(SUBJECT) | VH_IS(STEP) | VH_IS(HOUSE) |              \
     VH_IS(TIME) | VH_IS(TOPIC) | VH_IS(THERMAL) | VH_IS(COLOUR) | VH_IS(QUESTION))

typedef struct {
    size_t len;
    vh_key key;
    bool is_plural;
} match;

static bool is_one_of(vh_meaning meaning, vh_meanings meanings)
{
    return vh_token_is(&(vh_token){.meaning = meaning}, meanings);
}

/* The longest word for a thing or a place; else one word of a device's name. */
static match find_part(const vh_name_index *index, const char *text)
{
    match known = {0}, part = {0};
    size_t word_len = vh_word_length(text);
    bool is_chinese = vh_has_chinese((vh_text){text, word_len});
    vh_key key = vh_key_add(VH_KEY_START, VH_PART_MARK);
    for (size_t len = 1; len <= index->longest && text[len - 1]; len++) {
        key = vh_key_add(key, text[len - 1]);
        bool is_plural = text[len] == 's' && vh_ends_word(text, len + 1);
        if (!is_plural && !vh_ends_word(text, len)) {
            continue;
        }
        match found = {is_plural ? len + 1 : len, key, is_plural};
        bool is_character = is_chinese && len == CHARACTER;
        VH_EACH_NAME (name, index, key) {
            if (name->type == VH_NAME_THING || (name->type != VH_NAME_PART && !is_character)) {
                known = found;
            } else if (is_chinese ? !is_character : found.len == word_len) {
                part = found;
            }
        }
    }
    bool is_short = is_chinese && known.len == CHARACTER && part.len;
    return known.len && !is_short ? known : part;
}

bool vh_starts_part(const vh_sentence *sentence, const char *text)
{
    return find_part(sentence->names, text).len > 0;
}

static void take_senses(const vh_sentence *sentence, vh_key key, bool is_chinese, vh_piece *piece)
{
    const vh_name_index *index = sentence->names;
    vh_set floor = vh_names_devices(index, key, VH_NAME_FLOOR);
    piece->is_floor = !vh_set_is_empty(floor);
    piece->exact_rooms = vh_names_devices(index, key, VH_NAME_ROOM_ALIAS);
    piece->rooms = vh_set_union(vh_names_devices(index, key, VH_NAME_ROOM_PART),
                                vh_set_union(piece->exact_rooms, floor));
    piece->named = vh_set_union(vh_names_devices(index, key, VH_NAME_PART),
                                vh_devices_in(sentence->layout, &piece->rooms));
    piece->fits = piece->describes = piece->named;
    const vh_name *thing = vh_names_find(index, key, VH_NAME_THING, NULL);
    if (!thing) {
        return;
    }
    piece->thing = &vh_things[thing->index];
    piece->is_noun = !piece->thing->is_modifier;
    piece->describes = vh_set_union(piece->describes, thing->devices);
    piece->fits = piece->is_noun ? thing->devices : piece->describes;
    /* "The big light", or 大灯, is the one that is called so, before any ceiling light. */
    bool takes_synonyms =
        is_chinese ? !vh_sets_overlap(&piece->named, &thing->devices)
                   : piece->is_noun || piece->thing->is_specific || vh_set_is_empty(piece->named);
    if (takes_synonyms) {
        piece->named =
            vh_set_union(piece->named, vh_names_devices(index, key, VH_NAME_NAMED_THING));
    }
    if (piece->thing->fallback == VH_FITS_ALWAYS) {
        piece->named = piece->describes;
    }
}

static bool follows_article(const vh_sentence *sentence, const char *text)
{
    const vh_text article = VH_TEXT("the ");
    size_t before = (size_t)((uintptr_t)text - (uintptr_t)sentence->text);
    return before >= article.len &&
           before <= VH_MAX_SENTENCE && /* else it is not in the sentence */
           vh_text_starts(vh_text_of(text - article.len), article);
}

bool vh_read_piece(const vh_sentence *sentence, const char *text, vh_piece *piece)
{
    if (!*text) {
        return false;
    }
    vh_word word = {.meaning = VH_W_UNKNOWN};
    size_t word_len = vh_lexicon_match(text, sentence->for_later, &word);
    bool is_kind = is_one_of(word.meaning, VH_DEVICE_WORDS);
    match found = find_part(sentence->names, text);
    vh_word operation = {.meaning = VH_W_UNKNOWN};
    bool starts_verb = found.len &&
                       vh_lexicon_match_operation(text, found.len, &operation) > found.len &&
                       operation.meaning == VH_W_LOCKS; /* 锁打开 */
    if ((!found.len && !is_kind) || starts_verb) {
        return false;
    }
    *piece = (vh_piece){.len = found.len, .is_plural = found.is_plural};
    take_senses(sentence, found.key, vh_has_chinese((vh_text){text, found.len}), piece);
    bool is_modifier = piece->thing && piece->thing->is_modifier;
    if (is_kind && !is_modifier && word_len + (piece->thing ? 0 : 1) > found.len) {
        vh_set named = word_len == found.len ? piece->named : (vh_set){0};
        *piece = (vh_piece){.len = word_len, .is_noun = true};
        piece->is_plural = text[word_len - 1] == 's';
        piece->fits = vh_devices_of_kinds(sentence->layout, word.id);
        piece->named = piece->describes = vh_set_union(piece->fits, named);
    }
    piece->meaning = word_len >= piece->len ? word.meaning : VH_W_UNKNOWN;
    if (piece->meaning == VH_W_VERB && follows_article(sentence, text)) {
        piece->meaning = word.meaning = VH_W_UNKNOWN; /* "the pump" */
    }
    bool is_foreign = is_one_of(piece->meaning, VH_FOREIGN_WORDS & ~VH_IS(COLOUR));
    bool is_place = !vh_set_is_empty(piece->exact_rooms) || piece->is_floor;
    piece->may_close = piece->is_noun || (is_foreign && !is_modifier) || is_place;
    /* 关灯 is a command, although it is a part of 玄关灯. */
    piece->may_open = is_kind || word.meaning == VH_W_FILLER || is_place ||
                      is_one_of(word.meaning, DESCRIBING | VH_FOREIGN_WORDS) ||
                      (piece->thing && piece->len > word_len);
    return true;
}
