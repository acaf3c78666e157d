#include "intent/switching.h"

#define HALF VH_WHOLE(50)

static bool state_has(const reader *r, const char *choice)
{
    return vh_field_choice(field_at(r, r->state), choice) >= 0;
}

/* "Close it 30%" may leave it 30 or 70 percent open. "To 30%" and "by 30%" are clear. */
static void read_for_position(reader *r, bool opens, const vh_token *number)
{
    bool is_by_amount = number ? number->mark == VH_MARK_BY : has(r, VH_IS(STEP) | VH_IS(MORE));
    if (is_by_amount) {
        const vh_token *more = vh_clause_find(r->clause, VH_W_MORE);
        bool is_less = more && more->value < 0;
        vh_reader_point(r, opens != is_less ? 1 : -1, r->position);
    } else if (!number) {
        vh_reader_set(r, r->position, VH_MOVE_TO_END, opens ? 1 : -1);
    } else if (!opens && number->value != HALF && number->mark != VH_MARK_TO) {
        vh_reader_refuse(r, VH_WHICH_ACTION);
    }
}

/* "Stop the music" pauses it, and "turn off the sound" mutes it. Returns whether it is such. */
static bool read_for_player(reader *r, int power, vh_verb_class verb_class)
{
    unsigned mute = vh_kind_field_with_role(r->kind, VH_ROLE_MUTE);
    bool is_about_sound = mute != VH_NONE && r->topic_field == r->level &&
                          !has(r, VH_VALUE_WORDS | VH_DIRECTION_WORDS | VH_ADJECTIVE_WORDS);
    if (is_about_sound && power != VH_POWER_TOGGLE) {
        vh_reader_set(r, mute, VH_SET_TO, power == VH_POWER_OFF ? VH_ON : VH_OFF);
    } else if (verb_class == VH_VERB_STOPS) {
        vh_reader_set(r, r->playback, VH_SET_TO, VH_OFF);
    } else {
        return false;
    }
    return true;
}

/* 打开大门的锁 unlocks, but 打开大门 asks for more than a lock can do. */
static bool names_the_lock(const reader *r)
{
    const vh_text lock = VH_TEXT("的锁");
    const vh_token *name = vh_clause_find(r->clause, VH_W_KIND);
    return name && name->text.len >= lock.len &&
           vh_text_is(vh_text_skip(name->text, name->text.len - lock.len), "的锁");
}

/* Returns false if the verb is not clear for this state. */
static bool read_for_state(reader *r, bool on, vh_verb_class verb_class)
{
    if (state_has(r, "locked")) {
        vh_reader_choose(r, r->state, on ? "unlocked" : "locked");
        return verb_class == VH_VERB_LOCKS ||
               (on && verb_class == VH_VERB_OPENS && names_the_lock(r));
    }
    if (state_has(r, "armed")) {
        vh_reader_choose(r, r->state, on ? "armed" : "disarmed");
        return verb_class != VH_VERB_LOCKS;
    }
    if (verb_class == VH_VERB_LOCKS || verb_class == VH_VERB_ARMS) {
        return false;
    }
    if (state_has(r, "open")) {
        /* What may be partly open lets something flow, and so is also "on". A door is not. */
        vh_reader_choose(r, r->state, on ? "open" : "closed");
        return verb_class == VH_VERB_OPENS || r->position != VH_NONE;
    }
    /* The first choice is the state of rest, and the second is then the one at work. */
    if (!on && state_has(r, "paused")) {
        vh_reader_choose(r, r->state, "paused");
    } else {
        vh_reader_set(r, r->state, VH_SET_TO, on ? VH_ON : VH_OFF);
    }
    return !r->kind->safety;
}

static bool read_for_kind(reader *r, int power, vh_verb_class verb_class)
{
    bool on = power == VH_POWER_ON, opens = verb_class == VH_VERB_OPENS;
    const vh_token *number = vh_clause_find(r->clause, VH_W_NUMBER);
    if (VH_WITH_HOMES && r->playback != VH_NONE && read_for_player(r, power, verb_class)) {
        return true;
    }
    if (r->power != VH_NONE) {
        if (power == VH_POWER_TOGGLE) {
            vh_reader_set(r, r->power, VH_MOVE_BY, 1);
        } else {
            vh_reader_set(r, r->power, VH_SET_TO, power);
        }
        return verb_class != VH_VERB_LOCKS && verb_class != VH_VERB_ARMS;
    }
    if (!VH_WITH_HOMES || power == VH_POWER_TOGGLE) {
        return false;
    }
    if (r->position != VH_NONE && (r->state == VH_NONE || number)) {
        read_for_position(r, on, number);
        return opens || (r->state != VH_NONE && on); /* "stop" must not close a curtain */
    }
    return r->state != VH_NONE && read_for_state(r, on, verb_class);
}

void vh_read_switching(reader *r, int power, vh_verb_class verb_class)
{
    use(r, r->word);
    if (!read_for_kind(r, power, verb_class)) {
        vh_reader_refuse(r, r->power != VH_NONE ? VH_NOT_UNDERSTOOD : VH_WHICH_ACTION);
    }
}

const vh_name *vh_named_choice(const reader *r, const vh_token *token)
{
    /* Two fields may have a choice of one name. The topic then says which is meant. */
    const vh_name *found = NULL;
    VH_EACH_NAME (name, r->names, token->key) {
        if (name->type == VH_NAME_CHOICE && name->kind == r->kind &&
            (!found || name->index == r->topic_field)) {
            found = name;
        }
    }
    return found;
}
