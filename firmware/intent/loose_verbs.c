#include "intent/loose_verbs.h"

#include "intent/lookup.h"
#include "intent/roles.h"

/* The words that may stand around a loose verb. */
#define PLAIN_WORDS (VH_IS(ROOM) | VH_IS(KIND) | VH_IS(REQUEST) | VH_IS(QUERY_MARK) | VH_IS(BREAK))

static bool is_only_with(vh_sentence *sentence, const vh_token *verb, vh_meanings others)
{
    return !vh_tokens_find(vh_first_token(sentence), verb, ~others) &&
           !vh_tokens_find(verb + 1, sentence->end, ~others);
}

static bool names_lamps(const vh_sentence *sentence, const vh_token *verb)
{
    const vh_token *name = vh_tokens_find(verb, sentence->end, VH_IS(KIND));
    return name && vh_is_lamp(sentence->layout->devices[vh_set_first(*name->devices)].kind);
}

/* To add a device is to install one, where to add some degrees is to turn it up. */
static bool installs(const vh_token *verb)
{
    return (vh_text_is(verb->text, "add") || vh_text_is(verb->text, "加")) &&
           vh_token_is(verb + 1, VH_DEVICE_WORDS);
}

static void become_track_change(vh_token *verb, int direction)
{
    *verb = (vh_token){.meaning = VH_W_CHANGE,
                       .value = direction,
                       .id = "track",
                       .key = vh_key_of(VH_TEXT("track")),
                       .text = verb->text};
}

/* "Skip" may also spare a room, and "go back" may also lead to a level. */
static void settle_skipping(vh_sentence *sentence, vh_token *verb)
{
    const vh_meanings about_tracks = PLAIN_WORDS | VH_IS(TOPIC) | VH_IS(PRONOUN) | VH_IS(ON);
    const vh_token *change = vh_tokens_find(verb, sentence->end, VH_IS(CHANGE));
    bool skips = verb->meaning == VH_W_LEAVE && verb->value;
    const vh_token *object = verb[1].meaning == VH_W_PRONOUN ? verb + 2 : verb + 1;
    bool is_of_track = object->meaning == VH_W_TOPIC && vh_id_is(object->id, "track");
    if (skips && ((verb[1].mark == VH_MARK_TO && verb[1].meaning != VH_W_ROOM) ||
                  (change && vh_id_is(change->id, "track")))) {
        verb->meaning = VH_W_VERB; /* "skip to the previous song", "skip to track 3" */
        verb->value = 0;
    } else if (skips && verb[1].meaning != VH_W_ROOM &&
               (is_of_track || is_only_with(sentence, verb, about_tracks | VH_IS(NUMBER)))) {
        become_track_change(verb, sentence->says_back ? -1 : 1);
    } else if (sentence->says_back && vh_text_is(verb->text, "go") &&
               is_only_with(sentence, verb, about_tracks)) {
        become_track_change(verb, -1);
    }
}

/* "Locked" asks or reports, except in "make sure that the door is locked". */
static void settle_ensured_lock(vh_sentence *sentence, vh_token *word)
{
    if (vh_text_is(word->text, "locked") &&
        vh_tokens_find(vh_first_token(sentence), word, VH_IS(ENSURE))) {
        *word = (vh_token){.meaning = VH_W_POWER,
                           .value = VH_POWER_OFF,
                           .verb_class = VH_VERB_LOCKS,
                           .text = word->text};
    }
}

/* In "Tom put the kettle on", Tom is a person, although the home has a "Tom's Lamp". */
static void settle_person(vh_sentence *sentence, vh_token *name)
{
    const vh_token *verb = name + 1;
    if (name->meaning != VH_W_KIND || !name->is_partial || !vh_token_is(name - 1, VH_JOINTS)) {
        return;
    }
    bool is_verb = vh_token_is(verb, VH_IS(VERB) | VH_IS(PARTICIPLE)) ||
                   (verb->meaning == VH_W_POWER && verb->verb_class != VH_VERB_PLAIN);
    const vh_token *object = vh_tokens_find(verb, sentence->end, VH_DEVICE_WORDS | VH_JOINTS);
    if (is_verb && object && vh_token_is(object, VH_DEVICE_WORDS)) {
        *name = (vh_token){.meaning = VH_W_SUBJECT, .text = name->text};
    }
}

/* "It's dark in here", with nothing else, asks for light. "The kitchen is dark" only reports. */
static void settle_darkness(vh_sentence *sentence, vh_token *word)
{
    const vh_token *shade = word + 1;
    if (sentence->says_here && sentence->here != VH_NONE && word == vh_first_token(sentence) &&
        word->meaning == VH_W_STATEMENT && shade->meaning == VH_W_SHADE && shade->value < 0 &&
        !vh_tokens_find(shade + 1, sentence->end, ~VH_IS(BREAK))) {
        word->meaning = VH_W_TOO;
        word->value = -1;
    }
}

/* People also go home and work, so these words command only straight after a device. */
static void settle_chore(vh_token *word)
{
    if (word[-1].meaning != VH_W_KIND || word->mark) {
        return;
    }
    if (vh_text_is(word->text, "回家")) {
        *word =
            (vh_token){.meaning = VH_W_OPERATION, .value = VH_OPERATION_DOCK, .text = word->text};
    } else if (vh_list_find("干活|出来干活|工作|出动", word->text) >= 0) {
        *word = (vh_token){.meaning = VH_W_POWER, .value = VH_POWER_ON, .text = word->text};
    }
}

/* In 客厅两个灯都打开, the number means "all" if the room has just so many. */
static void settle_count(const vh_sentence *sentence, vh_token *number)
{
    if (number->meaning != VH_W_NUMBER || number->unit || number[-1].meaning != VH_W_ROOM ||
        number[1].meaning != VH_W_KIND || sentence->language != VH_CHINESE) {
        return;
    }
    vh_set rooms = vh_token_rooms(number - 1);
    vh_set there = vh_set_intersection(vh_devices_in(sentence->layout, &rooms), *number[1].devices);
    if (number->value == VH_WHOLE((int32_t)vh_set_count(there))) {
        *number = (vh_token){.meaning = VH_W_ALL, .text = number->text};
    }
}

/* Whether a word ends a wish for a device's state: "I'd like the blinds opened". */
static bool ends_wish(vh_sentence *sentence, const vh_token *word)
{
    const vh_token *wish = vh_first_token(sentence);
    return wish->meaning == VH_W_REQUEST &&
           (wish->value || vh_list_find("can i have|could i have|may i have", wish->text) >= 0) &&
           vh_token_is(word - 1, VH_DEVICE_WORDS) &&
           vh_token_is(word + 1, VH_JOINTS | VH_IS(REQUEST) | VH_IS(QUERY_MARK)) &&
           !vh_tokens_find(wish + 1, word, ~VH_TARGET_WORDS);
}

/* "Would you mind closing it" and "I want the door locked" ask as the plain verb does. */
static void settle_polite_form(vh_sentence *sentence, vh_token *word)
{
    static const struct {
        const char *verb, *after_mind, *after_wish;
    } forms[] = {
        {"open", "opening", "opened"},     {"close", "closing", "closed"},
        {"lock", "locking", "locked"},     {"unlock", "unlocking", "unlocked"},
        {"start", "starting", "started"},  {"stop", "stopping", "stopped"},
        {"pause", "pausing", "paused"},    {"mute", "muting", "muted"},
        {"unmute", "unmuting", "unmuted"},
    };
    bool follows_mind =
        word[-1].meaning == VH_W_REQUEST && vh_list_find("mind|do you mind", word[-1].text) >= 0;
    if (!follows_mind && !ends_wish(sentence, word)) {
        return;
    }
    vh_text text = word->text;
    for (size_t i = 0; i < VH_COUNT(forms); i++) {
        if (vh_text_is(text, follows_mind ? forms[i].after_mind : forms[i].after_wish)) {
            vh_look_up_verb(sentence, forms[i].verb, word);
            word->text = text;
            vh_token_simplify(word);
        }
    }
}

void vh_settle_loose_verbs(vh_sentence *sentence)
{
    for (vh_token *verb = vh_first_token(sentence); verb < sentence->end; verb++) {
        bool may_toggle = vh_text_is(verb->text, "get") || vh_text_is(verb->text, "hit");
        if (may_toggle && names_lamps(sentence, verb) &&
            is_only_with(sentence, verb, PLAIN_WORDS)) {
            verb->meaning = VH_W_POWER;
            verb->value = VH_POWER_TOGGLE;
        } else if (installs(verb)) {
            verb->meaning = VH_W_TALK;
        } else if (!vh_layout_is_default(sentence->layout)) {
            settle_person(sentence, verb);
            settle_polite_form(sentence, verb);
            settle_darkness(sentence, verb);
            settle_ensured_lock(sentence, verb);
            settle_skipping(sentence, verb);
            settle_chore(verb);
            settle_count(sentence, verb);
        }
    }
}
