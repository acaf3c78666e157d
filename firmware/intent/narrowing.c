#include "intent/narrowing.h"

#include "intent/lookup.h"
#include "intent/pieces.h"
#include "intent/roles.h"

vh_set vh_fans(const vh_sentence *sentence)
{
    vh_piece piece;
    return !vh_layout_is_default(sentence->layout) && vh_read_piece(sentence, "fan", &piece)
               ? piece.fits
               : (vh_set){0};
}

static void remove_token(vh_sentence *sentence, vh_token *token)
{
    for (; token + 1 < sentence->end; token++) {
        *token = token[1];
    }
    vh_sentence_end_at(sentence, token);
}

static void narrow(vh_sentence *sentence, vh_token *token, vh_set devices)
{
    vh_set *own = &sentence->sets[token->devices - sentence->sets];
    *own = vh_set_intersection(*own, devices);
    if (vh_set_is_empty(*own)) {
        token->meaning = VH_W_OTHER_DEVICE;
    }
}

/* The nearest token with such a meaning before this one, with no joint between them; or NULL. */
static vh_token *earlier(vh_token *token, vh_meanings meanings)
{
    do {
        token--;
    } while (!vh_token_is(token, meanings | VH_JOINTS | VH_IS(EXCEPT) | VH_IS(NOT)));
    return vh_token_is(token, meanings) ? token : NULL;
}

/* Whether the last token of a sentence only says which of the things before it are meant. */
static bool joins_earlier(vh_sentence *sentence, vh_token *last)
{
    vh_token *device = earlier(last, VH_DEVICE_WORDS), *place = earlier(last, VH_IS(ROOM));
    if (last->meaning == VH_W_ROOM && place && place->rooms && !last->rooms &&
        vh_set_has(place->rooms, (unsigned)last->value)) {
        place->value = last->value;
        place->rooms = NULL;
        return true;
    }
    if (last->meaning == VH_W_ALL && device) {
        sentence->says_each = true;
        return true;
    }
    if (vh_token_is(last, VH_DEVICE_WORDS) && device && device->devices != last->devices &&
        vh_sets_overlap(device->devices, last->devices) && !earlier(device, VH_DEVICE_WORDS) &&
        (last->is_partial || !vh_token_is(last - 1, VH_IS(POWER) | VH_IS(ROOM)))) {
        narrow(sentence, device, *last->devices);
        return true;
    }
    return false;
}

static void join_last(vh_sentence *sentence)
{
    vh_token *first = vh_first_token(sentence), *last = sentence->end - 1;
    if (last <= first) {
        return;
    }
    if (last->meaning == VH_W_PRONOUN && last[-1].meaning == VH_W_ALL) {
        last--; /* "all of them" */
    }
    if (last > first && joins_earlier(sentence, last)) {
        vh_sentence_end_at(sentence, last);
    }
}

/* With no room in the sentence, a device whose own name has the words comes before the others. */
static void prefer_own_names(vh_sentence *sentence)
{
    vh_token *first = vh_first_token(sentence);
    if (vh_tokens_find(first, sentence->end, VH_IS(ROOM))) {
        return;
    }
    vh_set near = {0};
    if (sentence->here != VH_NONE) {
        near = vh_layout_devices(sentence->layout, sentence->here, NULL);
    }
    /* In 大灯和灯带都打开, 都 only sums up the list. */
    const vh_token *all = vh_tokens_find(first, sentence->end, VH_EVERY_ROOM_WORDS);
    bool says_all = all && !(vh_text_is(all->text, "都") && vh_tokens_find(first, all, VH_IS(AND)));
    for (vh_token *token = first; token < sentence->end; token++) {
        if (vh_token_is(token, VH_DEVICE_WORDS) && token->by_name &&
            (token->is_specific || !(says_all || vh_sets_overlap(token->devices, &near)))) {
            narrow(sentence, token, *token->by_name);
        }
    }
}

/* After "except", a fan is a device, and each room in a list belongs to the device after it. */
static void settle_exceptions(vh_sentence *sentence)
{
    vh_token *first = vh_first_token(sentence);
    while (first < sentence->end && !vh_token_is(first, VH_IS(EXCEPT) | VH_IS(BUT))) {
        first++;
    }
    unsigned count = 0;
    vh_token *end = first < sentence->end ? first + 1 : first;
    for (; end < sentence->end; end++) {
        if (end->meaning == VH_W_TOPIC && end->value == VH_TOPIC_FAN) {
            vh_token_name_devices(sentence, end, vh_fans(sentence));
        }
        if (!vh_token_is(end, VH_IS(ROOM) | VH_IS(AND) | VH_DEVICE_WORDS)) {
            break;
        }
        count += vh_token_is(end, VH_DEVICE_WORDS);
    }
    for (vh_token *token = end - 1; count > 1 && token > first + 1; token--) {
        if (vh_token_is(token, VH_DEVICE_WORDS) && token[-1].meaning == VH_W_ROOM) {
            vh_set rooms = vh_token_rooms(token - 1);
            narrow(sentence, token, vh_devices_in(sentence->layout, &rooms));
            remove_token(sentence, --token);
        }
    }
}

void vh_narrow_names(vh_sentence *sentence)
{
    join_last(sentence);
    prefer_own_names(sentence);
    settle_exceptions(sentence);
}
