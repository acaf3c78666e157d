#include "automation/schedule.h"

#include "automation/item_commands.h"

#define EVERY_DAY 0x7Fu
#define WEEKDAYS 0x1Fu
#define SHORT_NAMES "mon|tue|wed|thu|fri|sat|sun"
#define LONG_NAMES "monday|tuesday|wednesday|thursday|friday|saturday|sunday"
#define LONGEST_SHIFT (12 * VH_HOUR)
#define DAYS_TO_SEARCH 370 /* past the longest polar night */

/* The days that a word names; empty if it is some other word. */
static vh_bits read_days(vh_text word)
{
    static const vh_bits groups[] = {EVERY_DAY, WEEKDAYS, EVERY_DAY & ~WEEKDAYS};
    int group = vh_list_find("daily|weekdays|weekends", word);
    if (group >= 0) {
        return groups[group];
    }
    vh_bits days = 0;
    while (word.len) {
        vh_text name = vh_text_until(&word, ',');
        int day = vh_list_find(name.len == 3 ? SHORT_NAMES : LONG_NAMES, name);
        if (day < 0) {
            return 0;
        }
        days |= VH_BIT(day);
    }
    return days;
}

static bool read_shift(vh_text text, int32_t *seconds)
{
    uint32_t ticks;
    if (!vh_list_prefix("+|-", text) ||
        !vh_read_duration(vh_text_skip(text, 1), &ticks, &vh_nowhere)) {
        return false;
    }
    int32_t amount = (int32_t)(ticks / VH_TICKS_PER_SECOND);
    *seconds = text.at[0] == '-' ? -amount : amount;
    return amount <= LONGEST_SHIFT;
}

bool vh_schedule_read(vh_text *rest, vh_schedule *schedule)
{
    *schedule = (vh_schedule){0};
    vh_text time = vh_text_word(rest);
    size_t name_len = vh_list_prefix("sunrise|sunset", time);
    if (name_len) {
        schedule->follows_sun = true;
        schedule->event = vh_list_prefix("sunrise", time) ? VH_SUNRISE : VH_SUNSET;
        vh_text shift = vh_text_skip(time, name_len);
        if (!shift.len && vh_list_prefix("+|-", *rest)) {
            shift = vh_text_word(rest);
        }
        if (shift.len && !read_shift(shift, &schedule->seconds)) {
            return false;
        }
    } else if (!vh_time_of_day_read(time, &schedule->seconds)) {
        return false;
    }
    vh_text after_days = *rest;
    schedule->days = read_days(vh_text_word(&after_days));
    if (schedule->days) {
        *rest = after_days;
    }
    return true;
}

/* Its turn on a local day; or 0. */
static int64_t turn_on_day(const vh_schedule *schedule, const vh_calendar *calendar, uint32_t day)
{
    if (schedule->days && !vh_bits_has(schedule->days, vh_weekday(day))) {
        return 0;
    }
    if (!schedule->follows_sun) {
        return vh_zone_moment(&calendar->zone, day, schedule->seconds);
    }
    int64_t event;
    if (!calendar->has_position ||
        !vh_sun_moment(calendar->position, &calendar->zone, day, schedule->event, &event)) {
        return 0;
    }
    return event + schedule->seconds;
}

uint32_t vh_schedule_next(const vh_schedule *schedule, const vh_calendar *calendar, uint32_t after)
{
    uint32_t yesterday = vh_zone_day(&calendar->zone, after) - 1; /* its turn may pass midnight */
    for (uint32_t day = yesterday; day < yesterday + DAYS_TO_SEARCH; day++) {
        int64_t turn = turn_on_day(schedule, calendar, day);
        if (turn > after) {
            return (uint32_t)turn;
        }
    }
    return 0;
}
