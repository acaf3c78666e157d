#include "intent/amounts.h"

#define LAST_HOUR VH_WHOLE(24)
#define LAST_MINUTE VH_WHOLE(2359)
#define MOST_STEPS 5 /* in "up three notches" */

/* The field that a number or a limit sets: the one it stands under, else the one that moves. */
static unsigned field_at_hand(const reader *r)
{
    return r->topic_field != VH_NONE ? r->topic_field : vh_reader_moved_field(r);
}

/* Whether nothing says that an AC's temperature is meant, rather than how hard it works. */
static bool is_bare_ac(const reader *r)
{
    return r->thermostat != VH_NONE && r->level == r->thermostat && r->topic_field == VH_NONE &&
           r->moved == VH_NONE && !(r->named & (VH_IS(THERMOSTAT) | VH_IS(HEATER)));
}

/* Whether the field has an order: a number, or a speed. */
static bool has_order(const reader *r, unsigned field)
{
    return field != VH_NONE && (!field_at(r, field)->choices || field == r->speed);
}

void vh_read_limit(reader *r, const vh_token *token)
{
    unsigned field = field_at_hand(r);
    int end = token->value;
    if (end == 0) { /* "all the way" */
        end = r->direction < 0 ? -1 : 1;
        if (field == r->position && has(r, VH_IS(POWER))) {
            use(r, token);
            return; /* "close it all the way" is said in full by its verb */
        }
    }
    if (is_bare_ac(r)) {
        vh_reader_refuse(r, VH_WARMER_OR_COOLER); /* "the AC to the maximum" */
    }
    vh_reader_set(r, has_order(r, field) ? field : VH_NONE, VH_MOVE_TO_END, end);
    r->direction_used = true;
}

static bool has_unit(const reader *r, unsigned field, const char *unit)
{
    return field != VH_NONE && vh_id_is(field_at(r, field)->unit, unit);
}

/* The field at hand if it has that unit, else the field that has it and that no word rules out. */
static unsigned field_with_unit(const reader *r, const char *unit)
{
    if (has_unit(r, field_at_hand(r), unit)) {
        return field_at_hand(r);
    }
    unsigned moved = vh_reader_moved_field(r);
    return has_unit(r, moved, unit) ? moved : VH_NONE;
}

static unsigned field_with_named_unit(const reader *r, const vh_token *token)
{
    unsigned found = VH_NONE;
    VH_EACH_NAME (name, r->names, token->key) {
        bool fits = name->type == VH_NAME_UNIT && name->kind == r->kind;
        if (fits &&
            (name->index == r->topic_field || (r->topic_field == VH_NONE && found == VH_NONE))) {
            found = name->index;
        }
    }
    return found;
}

static bool is_white(const reader *r, const vh_token *token)
{
    return r->white != VH_NONE && vh_may_be_kelvin(token) &&
           (token->unit == VH_UNIT_KELVIN || vh_is_lamp(r->kind));
}

/* The field that a number's unit allows, or VH_NONE. */
static unsigned number_field(const reader *r, const vh_token *token)
{
    if (is_white(r, token)) {
        return r->white;
    }
    switch (token->unit) {
    case VH_UNIT_NONE:
    case VH_UNIT_STEPS:
        return has_order(r, field_at_hand(r)) ? field_at_hand(r) : VH_NONE;
    case VH_UNIT_NAMED:
        return field_with_named_unit(r, token);
    case VH_UNIT_KELVIN:
        return field_with_unit(r, "K");
    case VH_UNIT_PERCENT:
        if (r->speed != VH_NONE && field_at_hand(r) == r->speed) {
            return r->speed;
        }
        return field_with_unit(r, "%");
    default:
        if (token->unit == VH_UNIT_DEGREES && has_unit(r, field_at_hand(r), "°")) {
            return field_at_hand(r); /* an angle */
        }
        return field_with_unit(r, "°C") != VH_NONE ? field_with_unit(r, "°C") : r->thermostat;
    }
}

/* Whether a number with no unit may be an hour ("on at 7") or a name ("light 2 on"). */
static bool is_doubtful(const reader *r, const vh_token *token)
{
    if (token->mark == VH_MARK_IN || token->mark == VH_MARK_FROM) {
        return true;
    }
    if (vh_may_be_kelvin(token)) {
        return token->mark == VH_MARK_AT && token->value <= LAST_MINUTE && !r->clause->topics;
    }
    if (token->unit != VH_UNIT_NONE || token->mark == VH_MARK_TO || token->mark == VH_MARK_BY) {
        return token->mark == VH_MARK_FOR && token->unit == VH_UNIT_NAMED; /* "for 5 min" */
    }
    if (token->mark == VH_MARK_FOR || vh_token_is(token + 1, VH_DEVICE_WORDS)) {
        return true;
    }
    if (token > r->clause->first && token[-1].meaning == VH_W_ROOM && token->value == VH_ONE &&
        token->text.len > 1) {
        return true; /* "the bedroom one" */
    }
    if (r->topic_field != VH_NONE) {
        return false;
    }
    if (!vh_is_lamp(r->kind) && r->thermostat == VH_NONE) {
        return true; /* "pump 2" is more often a name than a level */
    }
    bool switched = has(r, VH_IS(POWER) | VH_IS(ON) | VH_IS(ILLUMINATE));
    bool small = token->value <= (r->thermostat != VH_NONE ? LAST_HOUR / 2 : LAST_HOUR);
    bool sets = has(r, VH_IS(VERB) | VH_ASKING) && !r->direction;
    return small && (switched || (token->mark == VH_MARK_AT && !sets));
}

/* How far "up" moves a field. */
static int32_t usual_step(const reader *r, unsigned field)
{
    vh_range range = r->sample->ranges[field];
    int32_t tenth = range.max / 10 - range.min / 10;
    if (field == r->thermostat) {
        return VH_WHOLE(2);
    }
    if (field == r->white) {
        return VH_WHOLE(600);
    }
    if (field_at(r, field)->role == VH_ROLE_TRACK) {
        return VH_ONE;
    }
    return vh_is_lamp(r->kind) ? 2 * tenth : tenth;
}

/* The same with "a little" and "a lot", on the field's own step. A speed moves by choices. */
static int32_t default_step(const reader *r, unsigned field)
{
    if (field_at(r, field)->choices) {
        return r->size > 0 ? 2 : 1;
    }
    vh_range range = r->sample->ranges[field];
    int32_t step = usual_step(r, field);
    if (r->size) {
        step = r->size > 0 ? step * 2 : step / 2;
    }
    step = vh_range_round(range, step);
    return step > range.step ? step : range.step;
}

static bool is_fahrenheit(const reader *r, const vh_token *token, unsigned field, bool relative)
{
    if (!has_unit(r, field, "°C")) {
        return false;
    }
    bool guessed = !relative && field == r->thermostat && vh_may_be_fahrenheit(token) &&
                   !vh_range_contains(r->sample->ranges[field], token->value);
    return token->unit == VH_UNIT_FAHRENHEIT || guessed;
}

/* A speed's choices count from one, and so do its steps. */
static int32_t speed_of(reader *r, const vh_token *token, bool relative)
{
    int32_t number = token->value / VH_ONE;
    if (token->unit == VH_UNIT_PERCENT) { /* the speeds share the range evenly */
        if (relative || number < 1 || number > 100) {
            vh_reader_refuse(r, VH_WHICH_ACTION);
            return 0;
        }
        return (number * vh_speed_count(field_at(r, r->speed)) - 1) / 100;
    }
    int32_t most = relative ? MOST_STEPS : vh_speed_count(field_at(r, r->speed));
    if (number < 1 || number > most) {
        vh_reader_refuse(r, VH_NOT_UNDERSTOOD);
    }
    return relative ? number : number - 1;
}

/* The number in the field's own unit. */
static int32_t amount_of(reader *r, const vh_token *token, unsigned field, bool relative)
{
    if (field_at(r, field)->choices) {
        return speed_of(r, token, relative);
    }
    if (is_fahrenheit(r, token, field, relative)) {
        return vh_to_celsius(token->value, relative);
    }
    if (token->unit != VH_UNIT_STEPS) {
        return token->value;
    }
    int32_t count = token->value / VH_ONE, step = default_step(r, field);
    if (!relative) {
        vh_reader_refuse(r, VH_NOT_UNDERSTOOD);
    }
    bool too_far = count < 0 || count > MOST_STEPS || step > VH_NUMBER_LIMIT / MOST_STEPS;
    return too_far ? VH_NUMBER_LIMIT + 1 : count * step;
}

/* "up 24" is a temperature and "down 3000" a white, where "up 2" is a step. */
static bool is_level(const reader *r, const vh_token *token, unsigned field)
{
    if (field == r->position && token->value == VH_WHOLE(50)) {
        return true; /* "lower the blinds halfway" */
    }
    bool starts_high = field == r->thermostat || field == r->white;
    int32_t lowest = field_at(r, field)->range.min;
    return starts_high && lowest > 0 && token->value >= lowest;
}

void vh_read_number(reader *r, const vh_token *token)
{
    unsigned field = number_field(r, token);
    if (field == VH_NONE || is_doubtful(r, token)) {
        vh_reader_refuse(r, field != VH_NONE && token->mark ? VH_NO_SCHEDULES : VH_NOT_UNDERSTOOD);
        return;
    }
    bool moves = field == vh_reader_moved_field(r);
    bool relative = token->mark == VH_MARK_BY ||
                    (r->direction && !token->mark && moves && !is_level(r, token, field));
    int32_t value = amount_of(r, token, field, relative);
    /* "Down by half" may halve the value, or take half the range and so leave nothing. */
    bool is_ratio = vh_text_is(token->text, "half") || vh_text_is(token->text, "一半");
    if (relative && (!r->direction || value < 0 || (is_ratio && r->direction < 0))) {
        vh_reader_refuse(r, VH_WHICH_ACTION);
    }
    if (moves) {
        r->direction_used = true;
    }
    if (relative) {
        vh_reader_set(r, field, VH_MOVE_BY, value * r->direction);
    } else {
        vh_reader_set(r, field, VH_SET_TO, value);
    }
}

void vh_read_bare_direction(reader *r)
{
    unsigned field = vh_reader_moved_field(r);
    bool english = r->clause->language == VH_ENGLISH;
    if (vh_is_cover(r->kind) && r->topic_field == VH_NONE && !has(r, VH_IS(STEP) | VH_IS(MORE))) {
        vh_reader_set(r, field, VH_MOVE_TO_END, r->direction); /* "raise the blinds" */
        return;
    }
    /* "Turn up the AC" means colder to some and warmer to others. */
    if (is_bare_ac(r) && english) {
        vh_reader_refuse(r, VH_WARMER_OR_COOLER);
    } else if (!has_order(r, field)) {
        vh_reader_refuse(r, VH_WHICH_ACTION);
        return;
    }
    /* "the bedroom fan speed" alone could be a fan's that the home lacks. */
    if (at_speed(r) && english && !r->named) {
        vh_reader_refuse(r, VH_WHICH_DEVICE);
    }
    vh_reader_set(r, field, VH_MOVE_BY, r->direction * default_step(r, field));
}
