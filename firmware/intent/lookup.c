#include "intent/lookup.h"

#include "intent/lexicon.h"
#include "intent/noun_phrases.h"
#include "intent/numbers.h"

vh_set vh_devices_of_kinds(const vh_layout *layout, const char *ids)
{
    vh_set devices = {0};
    for (vh_text rest = vh_text_of(ids); rest.len;) {
        const vh_kind *kind = vh_layout_kind(layout, vh_text_until(&rest, '|'));
        if (kind) {
            devices = vh_set_union(devices, vh_layout_devices(layout, VH_ALL_ROOMS, kind));
        }
    }
    return devices;
}

void vh_token_name_devices(vh_sentence *sentence, vh_token *token, vh_set devices)
{
    if (vh_set_is_empty(devices) || sentence->set_count == VH_MAX_DEVICE_WORDS) {
        token->meaning = VH_W_OTHER_DEVICE;
        return;
    }
    if (!vh_token_is(token, VH_NAMING_WORDS)) {
        token->meaning = VH_W_KIND;
    }
    sentence->sets[sentence->set_count] = devices;
    token->devices = &sentence->sets[sentence->set_count++];
}

/* Ties a word of the lexicon to the kind, the field or the choice whose id it has. */
static void bind_id(vh_sentence *sentence, vh_token *token)
{
    bool names_a_field = vh_token_is(token, VH_IS(CHANGE) | VH_IS(MUTE) | VH_IS(SPEED)) ||
                         (token->meaning == VH_W_TOPIC && token->value == VH_TOPIC_NAMED);
    if (names_a_field || token->meaning == VH_W_CHOICE) {
        token->key = vh_key_of(vh_text_of(token->id));
        vh_name_type type = names_a_field ? VH_NAME_FIELD : VH_NAME_CHOICE;
        if (!vh_names_find(sentence->names, token->key, type, NULL)) {
            *token = (vh_token){.meaning = VH_W_UNKNOWN, .text = token->text};
        }
    } else if (vh_token_is(token, VH_NAMING_WORDS | VH_IS(SUBJECT))) {
        vh_set devices = vh_devices_of_kinds(sentence->layout, token->id);
        if (token->meaning != VH_W_SUBJECT || !vh_set_is_empty(devices)) {
            vh_token_name_devices(sentence, token, devices);
        }
    }
}

/* Whether a sense from the home takes the place of `word`, which is spelt the same. */
static bool outranks(const vh_name *name, const vh_token *word, vh_mark mark)
{
    if (vh_token_is(word, VH_FOREIGN_WORDS)) {
        return true;
    }
    if (name->built_in) {
        return false; /* the lexicon knows better when "switch" is a verb */
    }
    switch (name->type) {
    case VH_NAME_FIELD:
        return word->meaning == VH_W_FILLER || vh_token_is(word, VH_IS(VERB) | VH_IS(TIME));
    case VH_NAME_CHOICE: /* the reader still finds a choice behind an action word, by its key */
        return mark == VH_MARK_TO && !vh_token_is(word, VH_ACTION_WORDS | VH_IS(TOPIC)) &&
               word->meaning < VH_W_MARK;
    default:
        return true;
    }
}

static void take_name(vh_sentence *sentence, const vh_name *name, vh_token *token)
{
    *token = (vh_token){.key = name->key, .text = token->text};
    switch (name->type) {
    case VH_NAME_ROOM:
        token->meaning = VH_W_ROOM;
        token->value = name->index;
        break;
    case VH_NAME_FIELD:
        token->meaning = VH_W_TOPIC;
        token->value = VH_TOPIC_NAMED;
        break;
    case VH_NAME_CHOICE:
        token->meaning = VH_W_CHOICE;
        break;
    default:
        vh_token_name_devices(sentence, token, name->devices);
        break;
    }
}

/* The sense of a name that comes first, or NULL. Unless it `is_longer`, it must outrank `word`. */
static const vh_name *best_sense(const vh_sentence *sentence, vh_key key, bool is_longer,
                                 const vh_token *word, vh_mark mark)
{
    static const vh_name_type order[] = {VH_NAME_ROOM, VH_NAME_DEVICE, VH_NAME_KIND, VH_NAME_FIELD,
                                         VH_NAME_CHOICE};
    for (size_t i = 0; i < VH_COUNT(order); i++) {
        VH_EACH_NAME (name, sentence->names, key) {
            if (name->type == order[i] && (is_longer || outranks(name, word, mark))) {
                return name;
            }
        }
    }
    return NULL;
}

static bool starts_quantity(const char *text, vh_meaning meaning)
{
    return vh_is_digit((uint8_t)*text) || meaning == VH_W_NUMBER || meaning == VH_W_FRACTION ||
           meaning == VH_W_PERCENT_OF || meaning == VH_W_MINUS || meaning == VH_W_HALF_DEGREES;
}

/* Adds a unit of the home to the number before it: "3.5 l/min". "In 5 minutes" stays a time. */
static void take_named_unit(const vh_sentence *sentence, vh_mark mark, vh_token *number)
{
    const char *after = number->text.at + number->text.len;
    if (*after == ' ') {
        after++;
    }
    vh_key key = 0;
    size_t len = vh_names_match(sentence->names, after, &key);
    if (!vh_names_find(sentence->names, key, VH_NAME_UNIT, NULL)) {
        return;
    }
    vh_word word = {.meaning = VH_W_UNKNOWN};
    bool is_other = vh_lexicon_match(after, false, &word) > len ||
                    (word.meaning == VH_W_TIME && mark != VH_MARK_TO && mark != VH_MARK_BY);
    if (!is_other) {
        number->unit = VH_UNIT_NAMED;
        number->key = key;
        number->text.len = (size_t)(after - number->text.at) + len;
    }
}

/*
 * Chinese has no spaces, so a verb may swallow the start of a name: 开小 ("turn down") in
 * 开小爱音箱. Returns the length of the verb without its last character if that is so, and else
 * `len`.
 */
static size_t yield_to_name(const vh_sentence *sentence, const char *text, size_t len,
                            vh_word *word)
{
    const size_t character = sizeof "小" - 1;
    if (word->meaning != VH_W_CHANGE || len != 2 * character ||
        !vh_has_chinese((vh_text){text, len})) {
        return len;
    }
    vh_key key = 0;
    char verb[sizeof "小"];
    vh_text_copy((vh_text){text, character}, verb, sizeof verb);
    bool starts_name = vh_names_match(sentence->names, text + character, &key) > character &&
                       vh_names_find(sentence->names, key, VH_NAME_DEVICE, NULL);
    return starts_name && vh_lexicon_match(verb, false, word) ? character : len;
}

/* A word of operations.txt wins a tie, except against the condition of a rule: 漏水就关风扇. */
static size_t prefer_operation(const vh_sentence *sentence, const char *text, size_t len,
                               vh_word *word)
{
    vh_word operation = *word;
    size_t operation_len = vh_lexicon_match_operation(text, len, &operation);
    bool is_condition = sentence->for_later && word->meaning == VH_W_CONDITION;
    if (operation_len > len || !is_condition) {
        *word = operation;
    }
    return operation_len;
}

static void read_from_lexicon(vh_sentence *sentence, const char *text, vh_mark mark,
                              vh_token *token)
{
    vh_word word = {.meaning = VH_W_UNKNOWN};
    size_t len = vh_lexicon_match(text, sentence->for_later, &word);
    if (!vh_layout_is_default(sentence->layout)) {
        len = prefer_operation(sentence, text, len, &word);
        len = yield_to_name(sentence, text, len, &word);
    }
    *token = (vh_token){
        .meaning = word.meaning, .value = word.value, .id = word.id, .text = {text, len}};
    if (starts_quantity(text, word.meaning)) {
        token->text.len = vh_read_quantity(text, token);
        if (token->text.len && token->meaning == VH_W_NUMBER && token->unit == VH_UNIT_NONE) {
            take_named_unit(sentence, mark, token);
        }
    } else if (token->id) {
        bind_id(sentence, token);
    }
}

void vh_look_up_verb(vh_sentence *sentence, const char *verb, vh_token *token)
{
    read_from_lexicon(sentence, verb, VH_MARK_NONE, token);
}

void vh_look_up(vh_sentence *sentence, const char *text, vh_mark mark, vh_token *token)
{
    unsigned set_count = sentence->set_count;
    read_from_lexicon(sentence, text, mark, token);
    vh_key key = 0;
    size_t len = vh_names_match(sentence->names, text, &key);
    if (len && len >= token->text.len) {
        bool is_longer = len > token->text.len;
        const vh_name *name = best_sense(sentence, key, is_longer, token, mark);
        if (name) {
            sentence->set_count = set_count; /* the lexicon's word needs its set no more */
            token->text.len = len;
            take_name(sentence, name, token);
        } else if (!is_longer && !token->key) {
            token->key = key;
        }
    }
    if (!vh_layout_is_default(sentence->layout)) {
        vh_read_noun_phrase(sentence, text, token);
    }
    if (token->text.len == 0) {
        *token = (vh_token){.meaning = VH_W_UNKNOWN, .text = {text, vh_word_length(text)}};
    }
}
