#include "intent/deferral.h"

#include "intent/roles.h"

#define MINUTE 60
#define HOUR 3600
#define LONGEST_GAP 4 /* bytes between a number and its unit: " an " and 个, but not 一个 */

static bool is_cue(const vh_token *token, int cue)
{
    return token->meaning == VH_W_CONDITION && token->value == cue;
}

/* Removes tokens, unless they stand between two actions: 打开十分钟后调暗. */
static bool cut(parser *p, vh_token *from, const vh_token *to)
{
    const vh_token *start = p->sentence->slots, *end = p->sentence->end;
    while (is_cue(to, VH_CUE_THEN)) {
        to++;
    }
    if (vh_tokens_find(start, from, VH_ACTION_WORDS) &&
        (from[-1].meaning == VH_W_AND || vh_tokens_find(to, end, VH_ACTION_WORDS))) {
        return false;
    }
    p->deferral_leads = !vh_tokens_find(start, from, VH_ACTION_WORDS | VH_TARGET_WORDS);
    while (to <= end) {
        p->sentence->end = from;
        *from++ = *to++;
    }
    return true;
}

/* Multiplies a unit of time by the number before it. False if they make no clear time. */
static bool count_units(const vh_token *number, const vh_token *unit, uint32_t *seconds)
{
    bool is_fraction = number->unit == VH_UNIT_PERCENT; /* "half an hour" */
    bool is_plain_unit = *seconds <= MINUTE || *seconds == HOUR;
    if ((number->unit != VH_UNIT_NONE && !is_fraction) || !is_plain_unit || number->value < 0 ||
        unit->text.at - (number->text.at + number->text.len) > LONGEST_GAP) {
        return false;
    }
    uint32_t value = (uint32_t)number->value, one = is_fraction ? VH_WHOLE(100) : VH_ONE;
    if (value / one > UINT32_MAX / 2 / *seconds) {
        return false;
    }
    *seconds = *seconds * (value / one) + *seconds * (value % one) / one;
    return true;
}

/* "in ten minutes", "every hour", 半小时后 */
static bool take_time(parser *p, vh_token *unit)
{
    vh_token *from = unit, *to = unit + 1;
    uint32_t seconds = unit->value < 0 ? 1 : (uint32_t)unit->value * MINUTE;
    if (from[-1].meaning == VH_W_NUMBER && !unit->mark) {
        if (!count_units(--from, unit, &seconds)) {
            return false;
        }
    } else if (unit->text.at[unit->text.len - 1] == 's') {
        return false; /* "in minutes" */
    }
    vh_mark mark = from->mark;
    bool once = mark == VH_MARK_IN, repeats = false;
    if (!mark) {
        if (from[-1].meaning == VH_W_NUMBER) {
            return false; /* 两三分钟 */
        }
        if (from[-1].meaning == VH_W_ALL && from[-1].value) {
            repeats = true;
            from--;
        } else if (is_cue(from - 1, VH_CUE_AFTER)) {
            once = true;
            from--;
        }
    }
    if (is_cue(to, VH_CUE_LATER)) {
        if (!mark || (mark == VH_MARK_TO && p->sentence->language == VH_CHINESE)) {
            once = true;
        }
        to++;
    }
    p->deferral.keep = repeats ? VH_KEEP_REPEATING : VH_KEEP_TIMER;
    p->deferral.seconds = seconds;
    return once != repeats && cut(p, from, to);
}

static bool read_threshold(parser *p, vh_bits topics, const vh_token *number)
{
    p->deferral.condition.value = number->value;
    if (topics == VH_TOPIC(HUMIDITY)) {
        p->watched = "humidity";
        return number->unit == VH_UNIT_NONE || number->unit == VH_UNIT_PERCENT;
    }
    p->watched = "temperature";
    if (vh_may_be_fahrenheit(number)) {
        p->deferral.condition.value = vh_to_celsius(number->value, false);
    }
    bool is_degrees = number->unit == VH_UNIT_NONE || number->unit == VH_UNIT_DEGREES ||
                      number->unit == VH_UNIT_CELSIUS || number->unit == VH_UNIT_FAHRENHEIT;
    return is_degrees && !(topics & ~VH_TOPIC(TEMPERATURE));
}

/* "when the bedroom is over 28 °C", 卧室湿度低于40%就 */
static bool take_condition(parser *p, vh_token *relation)
{
    const vh_meanings subject =
        VH_IS(ROOM) | VH_IS(TOPIC) | VH_IS(AUXILIARY) | VH_IS(PRONOUN) | VH_IS(STATEMENT);
    vh_token *from = relation, *number = relation + 1, *to = number + 1;
    vh_bits topics = 0;
    if (number->meaning != VH_W_NUMBER) {
        return false;
    }
    while (vh_token_is(from - 1, subject)) {
        from--;
        if (from->meaning == VH_W_ROOM) {
            vh_set_add(&p->watched_rooms, (unsigned)from->value);
        } else if (from->meaning == VH_W_TOPIC) {
            topics |= VH_BIT(from->value);
        }
    }
    if (to->meaning == VH_W_ROOM && to->mark == VH_MARK_IN) {
        vh_set_add(&p->watched_rooms, (unsigned)to->value);
        to++;
    }
    p->deferral.keep = VH_KEEP_RULE;
    p->deferral.condition.relation = relation->value == VH_CUE_OVER ? '>' : '<';
    p->last_device = VH_NONE; /* "it" would be the room, or the reading */
    if (to->meaning == VH_W_BREAK && to->text.len) {
        to++;
    }
    if (is_cue(from - 1, VH_CUE_WHEN)) {
        from--;
    } else if (from != vh_first_token(p->sentence) || !is_cue(to, VH_CUE_THEN)) {
        return false;
    }
    return read_threshold(p, topics, number) && cut(p, from, to);
}

/* "I like the bedroom at 24" is read as "set the bedroom at 24 degrees". */
static bool take_liking(parser *p, vh_token *token)
{
    token->meaning = VH_W_VERB;
    token->value = 0;
    while (vh_token_is(token, VH_IS(VERB) | VH_IS(ROOM))) {
        token++;
    }
    if (token->meaning == VH_W_NUMBER && !token->unit) {
        token->unit = VH_UNIT_DEGREES;
    }
    while (!vh_token_is(token, VH_IS(NUMBER) | VH_IS(BREAK))) {
        token++;
    }
    p->deferral.keep = VH_KEEP_PREFERENCE;
    return token->meaning == VH_W_NUMBER;
}

bool vh_take_deferral(parser *p)
{
    vh_token *token = vh_first_token(p->sentence);
    if (is_cue(token, VH_CUE_LIKE)) {
        return take_liking(p, token);
    }
    for (; token < p->sentence->end; token++) {
        if (token->meaning == VH_W_TIME && token->value) {
            return take_time(p, token);
        }
        if (is_cue(token, VH_CUE_OVER) || is_cue(token, VH_CUE_UNDER)) {
            return take_condition(p, token);
        }
    }
    return false;
}

const vh_command *vh_deferral_command(const vh_home *home, const vh_deferral *deferral)
{
    static const char *const names[] = {
        [VH_KEEP_TIMER] = "timer",
        [VH_KEEP_REPEATING] = "timer",
        [VH_KEEP_RULE] = "rule",
        [VH_KEEP_PREFERENCE] = "remember",
    };
    return vh_home_command(home, vh_text_of(names[deferral->keep]));
}

/* An amount is kept only for a field with a delta argument. Any other would be settled now. */
static bool can_be_kept(const vh_step *step)
{
    VH_EACH_FIELD (field, step->fields) {
        if (step->settings[field].type == VH_MOVE_BY && !step->kind->fields[field].delta) {
            return false;
        }
    }
    return step->fields != 0; /* a question has none */
}

/* Points a rule's condition at the sensors of its own room, or else of the room of its devices. */
static bool place_condition(parser *p, vh_set devices)
{
    const vh_layout *layout = p->layout;
    vh_condition *condition = &p->plan->deferral.condition;
    bool names_room = !vh_set_is_empty(p->watched_rooms);
    unsigned room =
        vh_set_single(names_room ? p->watched_rooms : vh_layout_rooms_of(layout, devices));
    condition->device = room == VH_NONE ? VH_NONE : vh_layout_room_sensors(layout, room);
    if (condition->device == VH_NONE) {
        return false;
    }
    const vh_device *sensors = &layout->devices[condition->device];
    condition->field = vh_kind_field_measuring(sensors->kind, p->watched);
    if (condition->field == VH_NONE) {
        return false;
    }
    condition->value = vh_range_round(sensors->ranges[condition->field], condition->value);
    return true;
}

bool vh_check_deferral(parser *p)
{
    vh_plan *plan = p->plan;
    vh_set devices = {0};
    if (!p->deferral_leads && p->clauses->end != p->clauses->at + 1) {
        return false; /* after two requests, a time may be meant for the second alone */
    }
    for (const vh_clause *clause = p->clauses->at; clause < p->clauses->end; clause++) {
        if (!vh_may_command(clause)) {
            return false;
        }
    }
    for (vh_step *step = plan->steps; step < plan->end; step++) {
        unsigned power = step->kind ? vh_power_field(step->kind) : VH_NONE;
        if (p->deferral.keep == VH_KEEP_PREFERENCE && power != VH_NONE) {
            step->fields &= ~VH_BIT(power);
        }
        if (!can_be_kept(step)) {
            return false;
        }
        devices = vh_set_union(devices, step->devices);
    }
    return p->deferral.keep != VH_KEEP_RULE || place_condition(p, devices);
}
