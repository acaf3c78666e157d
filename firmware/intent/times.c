#include "intent/times.h"

#include "intent/deferral.h"

#define MINUTE 60
#define HOUR 3600
#define DAY 86400
#define LONGEST_GAP 4 /* bytes between a number and its unit: " an " and 个, but not 一个 */

static uint32_t seconds_in(const vh_token *unit)
{
    return unit->value < 0 ? 1 : (uint32_t)unit->value * MINUTE;
}

/* Multiplies a unit of time by the number before it. False if they make no clear time. */
static bool count_units(const vh_token *number, const vh_token *unit, uint32_t *seconds)
{
    bool is_fraction = number->unit == VH_UNIT_PERCENT; /* "half an hour" */
    bool is_plain_unit = *seconds <= MINUTE || *seconds == HOUR || *seconds == DAY;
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

/* Adds the end of "an hour and 20 minutes". Returns the token after the whole time. */
static vh_token *add_smaller_unit(vh_token *after, uint32_t *seconds)
{
    vh_token *number = after->meaning == VH_W_AND ? after + 1 : after, *unit = number + 1;
    if (number->meaning != VH_W_NUMBER || number->mark || unit->meaning != VH_W_TIME ||
        !unit->value) {
        return after;
    }
    uint32_t more = seconds_in(unit);
    if (!count_units(number, unit, &more) || more >= *seconds) {
        return after;
    }
    *seconds += more;
    return unit + 1;
}

/* The 7 of "in two days at 7" is no level. */
static bool names_an_hour(const vh_sentence *sentence)
{
    for (const vh_token *token = sentence->slots; token < sentence->end; token++) {
        if (token->meaning == VH_W_NUMBER && token->mark == VH_MARK_AT && !token->unit &&
            token->value <= VH_WHOLE(24)) {
            return true;
        }
    }
    return false;
}

/* Reads the length of time that starts at a token. Returns the token after it, or NULL. */
static vh_token *read_span(vh_token *from, uint32_t *seconds)
{
    bool has_number = from->meaning == VH_W_NUMBER;
    vh_token *unit = has_number ? from + 1 : from;
    if (unit->meaning != VH_W_TIME || !unit->value || (has_number && unit->mark) ||
        (from[-1].meaning == VH_W_NUMBER && !from->mark)) {
        return NULL; /* 两三分钟 */
    }
    *seconds = seconds_in(unit);
    bool is_clear = has_number ? count_units(from, unit, seconds)
                               : unit->text.at[unit->text.len - 1] != 's'; /* "in minutes" */
    return is_clear && *seconds ? add_smaller_unit(unit + 1, seconds) : NULL;
}

vh_token *vh_read_hold(const vh_sentence *sentence, vh_token *token, uint32_t *seconds)
{
    vh_token *from = vh_is_cue(token, VH_CUE_OVER) ? token + 1 : token; /* "for over an hour" */
    uint32_t span;
    vh_token *to = token->mark == VH_MARK_FOR || (sentence->language == VH_CHINESE && !token->mark)
                       ? read_span(from, &span)
                       : NULL;
    if (!to) {
        return NULL;
    }
    *seconds = span;
    return vh_is_cue(to, VH_CUE_LATER) ? to + 1 : to;
}

/* "in ten minutes", "every hour", 半小时后. The span is from `from` to `to`. */
static bool take_delay(parser *p, vh_token *from, vh_token *to, uint32_t seconds)
{
    vh_mark mark = from->mark;
    if (seconds == DAY && from->meaning == VH_W_TIME && mark != VH_MARK_IN) {
        return false; /* "every day" needs a time of day */
    }
    bool once = mark == VH_MARK_IN, repeats = false;
    if (!mark && from[-1].meaning == VH_W_ALL && from[-1].value) {
        repeats = true;
        from--;
    } else if (!mark && vh_is_cue(from - 1, VH_CUE_AFTER)) {
        once = true;
        from--;
    }
    if (vh_is_cue(to, VH_CUE_LATER)) {
        if (!mark || (mark == VH_MARK_TO && p->sentence->language == VH_CHINESE)) {
            once = true;
        }
        to++;
    }
    if (once == repeats || names_an_hour(p->sentence) || !vh_cut_deferral(p, from, to)) {
        return false;
    }
    p->deferral.keep = repeats ? VH_KEEP_REPEATING : VH_KEEP_TIMER;
    p->deferral.seconds = seconds;
    return true;
}

bool vh_take_time(parser *p)
{
    for (vh_token *from = vh_first_token(p->sentence); from < p->sentence->end; from++) {
        uint32_t seconds;
        vh_token *to = read_span(from, &seconds);
        if (to && take_delay(p, from, to, seconds)) {
            return true;
        }
    }
    return false;
}

void vh_take_duration(parser *p)
{
    const vh_sentence *sentence = p->sentence;
    for (vh_token *from = vh_first_token(p->sentence); from < sentence->end; from++) {
        uint32_t seconds;
        vh_token *to = read_span(from, &seconds);
        bool follows_verb = sentence->language == VH_CHINESE && !from->mark &&
                            vh_tokens_find(sentence->slots, from, VH_ACTION_WORDS); /* 开20分钟 */
        bool is_delay = to && (vh_is_cue(to, VH_CUE_LATER) || vh_is_cue(from - 1, VH_CUE_AFTER) ||
                               from[-1].meaning == VH_W_ALL);
        if (to && !is_delay && (from->mark == VH_MARK_FOR || follows_verb) &&
            vh_cut_deferral(p, from, to)) {
            p->deferral.lasts = seconds;
            return;
        }
    }
}

vh_verdict vh_why_not_timed(const vh_sentence *sentence)
{
    for (const vh_token *token = sentence->slots + 1; token < sentence->end; token++) {
        if (token->meaning == VH_W_TIME && !token->value) {
            return VH_NO_CALENDAR;
        }
    }
    return names_an_hour(sentence) ? VH_NO_CALENDAR : VH_NO_SCHEDULES;
}
