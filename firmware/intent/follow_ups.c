#include "intent/follow_ups.h"

#include "intent/answers.h"
#include "intent/lookup.h"
#include "intent/phrases.h"

#define PLACES (VH_IS(ROOM) | VH_IS(HOUSE))

/* The words of a follow-up that name another place or device. Either may be empty. */
typedef struct {
    vh_text place, device;
} replacement;

static bool tokenize(vh_sentence *sentence, vh_home *home, vh_text text)
{
    vh_names_renew(&home->names, &home->layout);
    sentence->layout = &home->layout;
    sentence->names = &home->names;
    sentence->here = VH_NONE;
    sentence->for_later = false;
    return vh_tokenize(sentence, text);
}

static void extend(vh_text *span, const vh_token *token)
{
    span->at = span->len ? span->at : token->text.at;
    span->len = (size_t)(token->text.at - span->at) + token->text.len;
}

/* False unless the sentence holds names and nothing else. */
static bool read_names(vh_sentence *sentence, replacement *names)
{
    for (const vh_token *token = vh_first_token(sentence); token < sentence->end; token++) {
        bool joins_places = token->meaning == VH_W_AND && vh_token_is(token - 1, PLACES) &&
                            vh_token_is(token + 1, PLACES);
        if (vh_token_is(token, PLACES)) {
            extend(&names->place, token);
        } else if (vh_token_is(token, VH_DEVICE_WORDS)) {
            extend(&names->device, token);
        } else if (!joins_places) {
            return false;
        }
    }
    return names->place.len || names->device.len;
}

static void emit_words(vh_out *whole, vh_text words)
{
    vh_out_raw(whole, words);
    vh_out_raw(whole, VH_TEXT(" "));
}

/* Writes the last sentence with the new names in place of the old. */
static void replace_names(vh_sentence *last, replacement names, vh_out *whole)
{
    const vh_meanings old =
        (names.place.len ? PLACES : 0) | (names.device.len ? VH_DEVICE_WORDS : 0) | VH_IS(PRONOUN);
    const char *copied = last->text;
    bool is_written = false;
    for (const vh_token *token = vh_first_token(last); token < last->end; token++) {
        bool is_old = vh_token_is(token, old);
        if (!is_old && (is_written || !vh_token_is(token, VH_DEVICE_WORDS))) {
            continue;
        }
        vh_out_raw(whole, (vh_text){copied, (size_t)(token->text.at - copied)});
        copied = token->text.at + (is_old ? token->text.len : 0);
        if (!is_written) {
            emit_words(whole, names.place);
            emit_words(whole, names.device);
            is_written = true;
        }
    }
    emit_words(whole, vh_text_of(copied));
    if (!is_written) {
        emit_words(whole, names.place);
        emit_words(whole, names.device);
    }
}

bool vh_follow_up_expand(const vh_exchange *last, vh_home *home, vh_text text, vh_out *whole)
{
    VH_LARGE_LOCAL vh_sentence now, before;
    vh_text sentence = vh_text_of(last->sentence);
    if (!sentence.len || !tokenize(&now, home, text)) {
        return false;
    }
    vh_text rest = vh_text_of(now.text);
    vh_phrase phrase = vh_take_phrases(&rest);
    if (!rest.len) {
        vh_out_raw(whole, sentence);
        return phrase == VH_PHRASE_AGAIN || (phrase == VH_PHRASE_MORE && last->moved);
    }
    /* "And the kitchen?" asks, and so it must not repeat a command. */
    bool follows = phrase == VH_PHRASE_ALSO || (phrase == VH_PHRASE_WHAT_ABOUT && last->asked);
    char words[sizeof last->sentence];
    replacement names = {0};
    if (!follows || !last->is_simple || !vh_text_copy(rest, words, sizeof words) ||
        !tokenize(&now, home, vh_text_of(words)) || !read_names(&now, &names) ||
        !tokenize(&before, home, sentence) ||
        vh_tokens_find(vh_first_token(&before), before.end, VH_IS(EXCEPT) | VH_IS(OTHERS))) {
        return false;
    }
    replace_names(&before, names, whole);
    return !whole->overflow;
}

void vh_follow_up_bind_them(vh_sentence *sentence, const vh_set *them)
{
    vh_token *first = vh_first_token(sentence), *word = first;
    while (word < sentence->end && !vh_is_plural_pronoun(word->text)) {
        word++;
    }
    if (word == sentence->end || sentence->end == first + VH_MAX_TOKENS ||
        (word->meaning != VH_W_PRONOUN && word[-1].meaning != VH_W_AUXILIARY) ||
        vh_tokens_find(first, sentence->end, PLACES | VH_NAMING_WORDS)) {
        return;
    }
    /* "Them" becomes two words: these devices, wherever in the house they are. */
    for (vh_token *token = sentence->end++; token >= word; token--) {
        token[1] = token[0];
    }
    word->meaning = VH_W_HOUSE;
    vh_token_name_devices(sentence, word + 1, *them);
}

static bool moves_a_level(const vh_plan_step *step)
{
    VH_EACH_FIELD (field, step->fields) {
        if (step->settings[field].type == VH_MOVE_BY &&
            step->kind->fields[field].role != VH_ROLE_POWER) {
            return true;
        }
    }
    return false;
}

void vh_follow_up_remember(vh_exchange *last, const vh_home *home, const vh_plan *plan)
{
    vh_set before = last->them;
    last->seq = home->audit.last;
    last->them = (vh_set){0};
    last->asked = true;
    last->moved = false;
    for (const vh_plan_step *step = plan->steps; step < plan->end; step++) {
        vh_set devices = step->kind ? step->devices : step->question.named;
        vh_answer answer;
        if (vh_answer_question(home, step, &answer) && step->question.state.type &&
            !vh_set_equals(devices, before)) {
            devices = answer.devices; /* "which lights are on?", and then "turn them off" */
        }
        last->them = vh_set_union(last->them, devices);
        last->asked = last->asked && !step->kind;
        last->moved = last->moved || (step->kind && moves_a_level(step));
        last->is_simple = step == plan->steps;
    }
}
