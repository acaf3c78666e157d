#include "intent/action.h"

#include "intent/adjectives.h"
#include "intent/amounts.h"
#include "intent/operations.h"
#include "intent/switching.h"

/* The field that a topic word names for this kind, or VH_NONE. */
static unsigned field_of_topic(const reader *r, const vh_token *token)
{
    bool is_lamp = vh_is_lamp(r->kind);
    unsigned named = vh_reader_named_field(r, token);
    if (named != VH_NONE && !(is_lamp && token->value == VH_TOPIC_WHITE)) {
        return named;
    }
    switch (token->value) {
    case VH_TOPIC_BRIGHTNESS:
        return is_lamp ? r->level : VH_NONE;
    case VH_TOPIC_WHITE:
        return r->white;
    case VH_TOPIC_TEMPERATURE:
        return vh_reader_warmth_field(r);
    case VH_TOPIC_HUMIDITY:
        return vh_kind_field_measuring(r->kind, "humidity");
    case VH_TOPIC_FAN:
    case VH_TOPIC_FAN_SPEED:
        return r->speed;
    case VH_TOPIC_MODE:
        return r->mode;
    default:
        return VH_NONE;
    }
}

/* Makes a topic word the one that the next words stand under. */
static void read_topic(reader *r, const vh_token *token)
{
    r->topic_field = field_of_topic(r, token);
    if (token->value == VH_TOPIC_MODE && (r->topic_field == r->mode || vh_is_lamp(r->kind))) {
        /* "cool mode, 24": a number is never the mode. A lamp has its "warm mode". */
        if (r->mode == VH_NONE && !vh_is_lamp(r->kind)) {
            vh_reader_refuse(r, VH_NOT_UNDERSTOOD);
        }
        r->topic_field = VH_NONE;
    } else if (r->topic_field == VH_NONE) {
        vh_reader_refuse(r, VH_NOT_UNDERSTOOD);
    } else if (token->value == VH_TOPIC_FAN && !r->named) {
        vh_reader_refuse(r, VH_NO_SUCH_DEVICE);
    }
}

static void read_mode(reader *r, const vh_token *token)
{
    vh_bits next_topic = token[1].meaning == VH_W_TOPIC ? VH_BIT(token[1].value) : 0;
    bool of_speed = (next_topic & VH_FAN_TOPICS) || (at_speed(r) && next_topic != VH_TOPIC(MODE));
    if (token->meaning == VH_W_SETTING && !r->named && !r->clause->topics) {
        vh_reader_refuse(r, VH_NOT_UNDERSTOOD);
    } else {
        vh_reader_choose(r, of_speed && vh_id_is(token->id, "auto") ? r->speed : r->mode,
                         token->id);
    }
}

static void read_change(reader *r, const vh_token *token)
{
    unsigned field = token->id ? vh_reader_named_field(r, token) : VH_NONE;
    if (token->id && field == VH_NONE) {
        vh_reader_refuse(r, VH_NOT_UNDERSTOOD); /* "louder", of a lamp */
    } else if (token->value) {
        vh_reader_point(r, token->value, field);
    } else {
        use(r, token); /* "I want it turned off" */
    }
}

/*
 * Reads a word as the home's own name for a choice, or for muting; returns whether it is one. The
 * words for an AC's modes and speeds depend on their neighbours, and have readers of their own.
 */
static bool read_home_word(reader *r, const vh_token *token)
{
    if (!token->key || !vh_token_is(token, VH_ACTION_WORDS) ||
        (token->meaning == VH_W_OPERATION && !r->kind->declared)) {
        return false;
    }
    unsigned field = vh_reader_named_field(r, token);
    if (field != VH_NONE && field_at(r, field)->role == VH_ROLE_MUTE) {
        vh_reader_set(r, field, VH_SET_TO, token->meaning == VH_W_MUTE ? token->value : VH_ON);
        return true;
    }
    const vh_name *name = vh_named_choice(r, token);
    if (!name || (token->meaning != VH_W_CHOICE && name->built_in)) {
        return false;
    }
    /* "Turn it off" is about the power, although a mode may be "off" too. */
    bool is_verb = vh_token_is(token, VH_COMMAND_WORDS) && token->mark != VH_MARK_TO;
    bool is_topic = name->index == r->topic_field;
    if (is_verb && !is_topic && (r->power != VH_NONE || token->meaning == VH_W_CHANGE)) {
        return false;
    }
    if (vh_bits_has(field_at(r, name->index)->reported_choices, name->choice)) {
        vh_reader_refuse(r, VH_NOT_UNDERSTOOD);
    }
    vh_reader_set(r, name->index, VH_SET_TO, name->choice);
    return true;
}

/* Every word but numbers and limits, which need to know the direction first. */
static void read_word(reader *r, const vh_token *token)
{
    switch (token->meaning) {
    case VH_W_POWER:
        vh_read_switching(r, token->value, token->verb_class);
        break;
    case VH_W_ILLUMINATE:
        vh_read_switching(r, VH_POWER_ON, VH_VERB_PLAIN);
        break;
    case VH_W_OPERATION:
    case VH_W_NEED:
        if (VH_WITH_HOMES) {
            vh_read_operation(r, token);
        }
        break;
    case VH_W_PARTICIPLE:
    case VH_W_CHANGE:
        read_change(r, token);
        break;
    case VH_W_SHADE:
    case VH_W_BRIGHTER:
        vh_read_shade(r, token);
        break;
    case VH_W_WARMER:
        vh_read_warmer(r, token->value);
        vh_read_thermal_goal(r, token->value);
        break;
    case VH_W_MORE:
        if (!has(r, VH_DIRECTION_WORDS | VH_ADJECTIVE_WORDS) &&
            !(r->position != VH_NONE && has(r, VH_IS(POWER)))) {
            vh_reader_point(r, token->value, VH_NONE);
        }
        break;
    case VH_W_THERMAL:
        vh_read_thermal(r, token);
        break;
    case VH_W_SPEED:
        vh_read_speed(r, token);
        break;
    case VH_W_MODE:
    case VH_W_SETTING:
        read_mode(r, token);
        break;
    case VH_W_WHITE:
        vh_reader_set(r, r->white, VH_SET_TO, VH_WHOLE(token->value));
        break;
    case VH_W_CHOICE:
    case VH_W_MUTE:
        vh_reader_refuse(r, VH_NO_SUCH_SETTING); /* it belongs to another kind */
        break;
    case VH_W_STEP:
        r->size = token->value;
        break;
    default:
        break;
    }
}

static void read_amount(reader *r, const vh_token *token)
{
    if (token->meaning == VH_W_NUMBER) {
        vh_read_number(r, token);
    } else if (token->meaning == VH_W_LIMIT) {
        vh_read_limit(r, token);
    }
}

/* Walks the clause, keeping track of the topic that each word stands under. */
static void read_pass(reader *r, void (*read)(reader *, const vh_token *))
{
    const vh_token *topic = vh_clause_find(r->clause, VH_W_TOPIC);
    r->topic_field = VH_NONE;
    if (topic) {
        read_topic(r, topic);
    }
    for (const vh_token *token = r->clause->first; token < r->clause->end; token++) {
        r->word = token;
        if (token->meaning == VH_W_TOPIC) {
            read_topic(r, token);
        } else if (!read_home_word(r, token)) {
            read(r, token);
        }
    }
    r->word = NULL;
}

/* Whether "on" is about power, and not as in "the temperature on the thermostat". */
static bool on_is_power(reader *r)
{
    const vh_token *on = vh_clause_find(r->clause, VH_W_ON);
    if (!on || has(r, VH_IS(POWER)) || read_home_word(r, on)) {
        return false;
    }
    bool is_first = on == r->clause->first;
    bool after_verb = !is_first && on[-1].meaning == VH_W_VERB;
    if ((r->direction || has(r, VH_IS(OPERATION) | VH_IS(MUTE))) &&
        vh_token_is(on + 1, VH_TARGET_WORDS) && !after_verb) {
        return false;
    }
    return is_first || on[-1].meaning != VH_W_TOPIC || !r->step->fields;
}

static bool is_set_to(const reader *r, unsigned field, int32_t value)
{
    return is_set(r, field) && r->step->settings[field].type == VH_SET_TO &&
           r->step->settings[field].value == value;
}

/* Whether the rest implies "on": a level lights a lamp, and a mode or a speed starts a machine. */
static bool wakes(const reader *r)
{
    if (r->thermostat != VH_NONE) {
        return is_set(r, r->mode) || (r->moved == r->thermostat && !r->named);
    }
    if (!is_set(r, r->level)) {
        return vh_is_lamp(r->kind) && r->step->fields;
    }
    vh_setting level = r->step->settings[r->level];
    if (vh_is_lamp(r->kind)) {
        return level.type == VH_MOVE_TO_END || level.value > 0;
    }
    return r->level == r->speed && level.type != VH_MOVE_BY;
}

static bool mode_is(const reader *r, const char *id)
{
    return r->mode != VH_NONE && is_set_to(r, r->mode, vh_field_choice(field_at(r, r->mode), id));
}

static void read_implied(reader *r)
{
    if (is_set_to(r, r->power, VH_OFF)) {
        if (mode_is(r, "cool") || mode_is(r, "heat")) {
            r->step->fields &= ~VH_BIT(r->mode); /* "turn off the cooling" only names the device */
        }
        if (r->step->fields != VH_BIT(r->power)) {
            vh_reader_refuse(r, VH_CONTRADICTORY);
        }
        return;
    }
    if (is_set(r, r->power) && (r->named & VH_IS(HEATER)) && device_has(r, r->mode) &&
        !is_set(r, r->mode)) {
        vh_reader_choose(r, r->mode, "heat");
    }
    if (r->power != VH_NONE && !is_set(r, r->power) && wakes(r)) {
        vh_reader_set(r, r->power, VH_SET_TO, VH_ON);
    }
}

/* Whether the step does no more than switch, and so leaves a topic over: "turn on the AC's fan". */
static bool passes_topic_by(const reader *r)
{
    unsigned switched = r->power;
    if (switched == VH_NONE) {
        switched = r->state != VH_NONE ? r->state : r->position;
    }
    return switched != VH_NONE && r->step->fields == VH_BIT(switched) &&
           (r->clause->topics & ~VH_TOPIC(TEMPERATURE)) && r->topic_field != switched;
}

/* Marks the words that set nothing themselves, if what they qualify has been set. */
static void use_qualifiers(const reader *r)
{
    use_words(r, VH_IS(ON)); /* it was power, or else a preposition */
    if (r->direction) {
        use_words(r, VH_IS(STEP) | VH_IS(MORE));
    }
    if (!passes_topic_by(r)) {
        use_words(r, VH_IS(TOPIC));
    }
}

static reader reader_for(vh_sentence *sentence, vh_plan_step *step)
{
    const vh_kind *kind = step->kind;
    return (reader){
        .sentence = sentence,
        .names = sentence->names,
        .step = step,
        .kind = kind,
        .sample = &sentence->layout->devices[vh_set_first(step->devices)],
        .power = vh_power_field(kind),
        .level = vh_level_field(kind),
        .thermostat = vh_thermostat_field(kind),
        .white = vh_kind_field_with_role(kind, VH_ROLE_COLOR_TEMP),
        .mode = vh_kind_field_with_role(kind, VH_ROLE_MODE),
        .speed = vh_kind_field_with_role(kind, VH_ROLE_SPEED),
        .position = vh_kind_field_with_role(kind, VH_ROLE_POSITION),
        .state = vh_kind_field_with_role(kind, VH_ROLE_STATE),
        .playback = vh_kind_field_with_role(kind, VH_ROLE_PLAYBACK),
        .moved = VH_NONE,
    };
}

vh_verdict vh_action_read(vh_sentence *sentence, const vh_clause *clause, vh_meanings named,
                          vh_plan_step *step)
{
    reader r = reader_for(sentence, step);
    r.clause = clause;
    r.named = named;
    read_pass(&r, read_word);
    read_pass(&r, read_amount);
    if (r.direction && !r.direction_used) {
        vh_read_bare_direction(&r);
    }
    if (on_is_power(&r)) {
        vh_read_switching(&r, VH_POWER_ON, VH_VERB_PLAIN);
    }
    use_qualifiers(&r);
    read_implied(&r);
    return r.verdict == VH_UNDERSTOOD && !step->fields ? VH_WHICH_ACTION : r.verdict;
}
