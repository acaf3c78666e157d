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

/* "in ten minutes", "every hour", 半小时后 */
bool vh_take_time(parser *p, vh_token *unit)
{
    vh_token *from = unit, *to = unit + 1;
    uint32_t seconds = seconds_in(unit);
    if (from[-1].meaning == VH_W_NUMBER && !unit->mark) {
        if (!count_units(--from, unit, &seconds)) {
            return false;
        }
    } else if (unit->text.at[unit->text.len - 1] == 's' ||
               (seconds == DAY && unit->mark != VH_MARK_IN)) {
        return false; /* "in minutes"; "every day" needs a time of day */
    }
    to = add_smaller_unit(to, &seconds);
    vh_mark mark = from->mark;
    bool once = mark == VH_MARK_IN, repeats = false;
    if (!mark) {
        if (from[-1].meaning == VH_W_NUMBER) {
            return false; /* 两三分钟 */
        }
        if (from[-1].meaning == VH_W_ALL && from[-1].value) {
            repeats = true;
            from--;
        } else if (vh_is_cue(from - 1, VH_CUE_AFTER)) {
            once = true;
            from--;
        }
    }
    if (vh_is_cue(to, VH_CUE_LATER)) {
        if (!mark || (mark == VH_MARK_TO && p->sentence->language == VH_CHINESE)) {
            once = true;
        }
        to++;
    }
    p->deferral.keep = repeats ? VH_KEEP_REPEATING : VH_KEEP_TIMER;
    p->deferral.seconds = seconds;
    return once != repeats && !names_an_hour(p->sentence) && vh_cut_deferral(p, from, to);
}

vh_verdict vh_why_not_timed(const vh_sentence *sentence)
{
    for (const vh_token *token = sentence->slots + 1; token < sentence->end; token++) {
        if (token->meaning != VH_W_TIME) {
            continue;
        }
        if (!token->value) {
            return VH_NO_CALENDAR;
        }
        bool follows_verb = sentence->language == VH_CHINESE && token + 1 == sentence->end;
        if (token->mark == VH_MARK_FOR || token[-1].mark == VH_MARK_FOR || follows_verb) {
            return VH_NO_DURATIONS; /* 开二十分钟 */
        }
    }
    return names_an_hour(sentence) ? VH_NO_CALENDAR : VH_NO_SCHEDULES;
}
