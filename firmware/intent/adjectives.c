#include "intent/adjectives.h"

#define WARM_WHITE VH_WHOLE(2700)
#define COOL_WHITE VH_WHOLE(4000)

void vh_read_warmer(reader *r, int direction)
{
    if (vh_reader_warmth_field(r) == VH_NONE) {
        vh_reader_refuse(r, VH_NOT_UNDERSTOOD);
    }
    /* A warmer light has a lower colour temperature. */
    vh_reader_point(r, r->thermostat != VH_NONE ? direction : -direction,
                    vh_reader_warmth_field(r));
}

void vh_read_thermal_goal(reader *r, int direction)
{
    const vh_token *number = vh_clause_find(r->clause, VH_W_NUMBER);
    if (r->thermostat != VH_NONE && !r->named && number && number->mark == VH_MARK_TO) {
        vh_reader_choose(r, r->mode, direction > 0 ? "heat" : "cool");
    }
}

/* "too cold" points the other way, and so does "less warm". */
static int adjective_direction(const reader *r, int sign)
{
    const vh_token *turn =
        vh_tokens_find(r->clause->first, r->clause->end, VH_IS(TOO) | VH_IS(MORE));
    return turn ? sign * turn->value : sign;
}

static bool is_graded(const reader *r)
{
    return has(r, VH_IS(TOO) | VH_IS(MORE) | VH_IS(STEP));
}

/* Whether "heat" or "cool" names an AC's mode, rather than a direction. */
static bool names_mode(const reader *r, const vh_token *token)
{
    return token->mark == VH_MARK_TO || (r->clause->topics & VH_TOPIC(MODE)) ||
           has(r, VH_IS(POWER) | VH_IS(ON)) ||
           ((r->named & VH_IS(KIND)) && !(r->clause->topics & VH_TOPIC(TEMPERATURE)));
}

void vh_read_thermal(reader *r, const vh_token *token)
{
    bool warm = token->value > 0;
    int sign = warm ? 1 : -1;
    const vh_token *number = vh_clause_find(r->clause, VH_W_NUMBER);
    const vh_token *change = vh_clause_find(r->clause, VH_W_CHANGE);
    if (is_graded(r) && !change) {
        vh_read_warmer(r, adjective_direction(r, sign));
    } else if (r->thermostat == VH_NONE) {
        vh_reader_set(r, r->white, VH_SET_TO, warm ? WARM_WHITE : COOL_WHITE);
    } else if (change || has(r, VH_IS(WARMER))) {
        use(r, token);
        r->moved = r->thermostat; /* "turn down the heat", "cool down" */
        if (!warm && change && change->value > 0) {
            vh_reader_refuse(r, VH_WARMER_OR_COOLER);
        }
    } else if (names_mode(r, token) || (number && number->mark == VH_MARK_TO)) {
        vh_reader_choose(r, r->mode, warm ? "heat" : "cool");
    } else {
        vh_read_warmer(r, sign);
    }
}

/* Sets "low", "medium" or "high", as a speed or as a share of a level's range. */
static void set_grade(reader *r, int grade)
{
    unsigned field = r->topic_field;
    if (field == VH_NONE) {
        field = r->speed != VH_NONE ? r->speed : r->level;
    }
    bool is_level = field != VH_NONE && field_at(r, field)->role == VH_ROLE_LEVEL;
    if (field == VH_NONE || (field != r->speed && !is_level)) {
        vh_reader_refuse(r, VH_WHICH_ACTION);
    } else if (field_at(r, field)->choices) {
        int last = vh_speed_count(field_at(r, field)) - 1;
        vh_reader_set(r, field, VH_SET_TO, last * (grade - VH_SPEED_LOW) / 2);
    } else {
        static const int32_t tenths[] = {2, 5, 10};
        vh_range range = r->sample->ranges[field];
        int64_t above = (int64_t)(range.max / 10 - range.min / 10) * tenths[grade - VH_SPEED_LOW];
        vh_reader_set(r, field, VH_SET_TO, (int32_t)(range.min + above));
    }
}

void vh_read_speed(reader *r, const vh_token *token)
{
    bool is_fan = r->speed != VH_NONE && (r->clause->topics & VH_FAN_TOPICS);
    bool is_temperature = (r->clause->topics & (VH_TOPIC(TEMPERATURE) | VH_TOPIC(WHITE))) ||
                          (r->named & (VH_IS(THERMOSTAT) | VH_IS(HEATER)));
    const vh_token *next = token + 1;
    if (token->id) { /* "loud" is said of one field, and never means its very top */
        unsigned field = vh_reader_named_field(r, token);
        const vh_token *subject = vh_clause_find(r->clause, VH_W_SUBJECT);
        if (field == VH_NONE) {
            vh_reader_refuse(r, VH_NO_SUCH_SETTING);
        } else if (subject && !subject->value) {
            vh_reader_refuse(r, VH_NOT_A_COMMAND); /* "the kids are too loud" */
        }
        vh_reader_point(r, adjective_direction(r, token->value), field);
        return;
    }
    bool before_number = next->meaning == VH_W_NUMBER;
    if (token->value != VH_SPEED_MEDIUM &&
        (is_graded(r) || (before_number && !next->mark && !is_fan))) {
        vh_reader_point(r, adjective_direction(r, token->value), VH_NONE);
    } else if (is_fan) {
        r->topic_field = r->speed;
        set_grade(r, token->value);
    } else if (is_temperature) {
        vh_reader_refuse(r, VH_WHICH_ACTION);
    } else {
        set_grade(r, token->value);
    }
    if (!is_graded(r) && !before_number) {
        r->direction_used = true;
    }
}

void vh_read_shade(reader *r, const vh_token *token)
{
    if (r->playback != VH_NONE && vh_text_is(token->text, "softer")) {
        vh_reader_point(r, -1, r->level); /* said of sound as well as of light */
    } else if (!vh_is_lamp(r->kind)) {
        vh_reader_refuse(r, VH_NOT_UNDERSTOOD);
    } else if (token->meaning == VH_W_BRIGHTER || is_graded(r) ||
               !has(r, VH_IS(NUMBER) | VH_IS(CHANGE) | VH_IS(WHITE))) {
        vh_reader_point(r, adjective_direction(r, token->value), r->level);
    } else {
        use(r, token); /* "50% bright" names the level */
    }
}
