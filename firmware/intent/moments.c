#include "intent/moments.h"

#define HALF_A_DAY (VH_DAY_MINUTES / 2)
#define FURTHEST_DAY 7

/* The first moment after `now` at which that time comes on a day; or 0. */
static int64_t moment_on(const vh_calendar *calendar, uint32_t day, vh_time_of_day time)
{
    int64_t moment;
    if (time.anchor != VH_AT_CLOCK) {
        vh_sun_event event = time.anchor == VH_AT_SUNRISE ? VH_SUNRISE : VH_SUNSET;
        if (!vh_sun_moment(calendar->position, &calendar->zone, day, event, &moment)) {
            return 0;
        }
        moment += time.minutes * VH_MINUTE;
    } else {
        int minutes = time.is_bare ? time.minutes % HALF_A_DAY : time.minutes;
        moment = vh_zone_moment(&calendar->zone, day, minutes * VH_MINUTE);
        if (time.is_bare && moment <= calendar->now) {
            moment = vh_zone_moment(&calendar->zone, day, (minutes + HALF_A_DAY) * VH_MINUTE);
        }
    }
    return moment > calendar->now ? moment : 0;
}

/* The first such time on one of some days, where bit 0 is today; or 0. */
static int64_t first_moment(const vh_calendar *calendar, vh_bits days, vh_time_of_day time)
{
    uint32_t today = vh_zone_day(&calendar->zone, calendar->now);
    int64_t moment = 0;
    for (unsigned ahead = 0; !moment && ahead <= FURTHEST_DAY; ahead++) {
        moment = vh_bits_has(days, ahead) ? moment_on(calendar, today + ahead, time) : 0;
    }
    return moment;
}

/* The days that a schedule allows, where bit 0 is today. */
static vh_bits days_allowed(const vh_said_time *schedule, uint32_t today, bool is_after_midnight)
{
    if (schedule->date) {
        vh_bits day = VH_BIT(schedule->date - VH_TODAY + is_after_midnight);
        return schedule->date == VH_TODAY ? day | VH_BIT(0) : day; /* the night may have begun */
    }
    vh_bits days = 0;
    for (unsigned ahead = 0; ahead <= FURTHEST_DAY; ahead++) {
        if (!schedule->weekdays || vh_bits_has(schedule->weekdays, vh_weekday(today + ahead))) {
            days |= VH_BIT(ahead);
        }
    }
    return days;
}

vh_verdict vh_settle_schedule(const vh_home *home, vh_deferral *deferral)
{
    const vh_calendar *calendar = &home->calendar;
    vh_said_time *schedule = &deferral->schedule;
    vh_time_of_day *time = &schedule->time;
    int64_t now;
    if (!vh_calendar_now(home, &now)) {
        return VH_NO_CLOCK;
    }
    if (time->anchor != VH_AT_CLOCK && !calendar->has_position) {
        return VH_NO_LOCATION;
    }
    bool is_after_midnight = time->anchor == VH_AT_CLOCK && time->minutes >= VH_DAY_MINUTES;
    if (is_after_midnight) { /* one o'clock on Monday night is on Tuesday */
        time->minutes -= VH_DAY_MINUTES;
        schedule->weekdays = (schedule->weekdays << 1 | schedule->weekdays >> 6) & VH_WHOLE_WEEK;
    }
    time->is_bare = time->is_bare && !schedule->weekdays && schedule->date <= VH_TODAY;
    if (schedule->repeats) {
        return VH_UNDERSTOOD;
    }
    vh_bits days = days_allowed(schedule, vh_zone_day(&calendar->zone, now), is_after_midnight);
    deferral->moment = first_moment(calendar, days, *time);
    if (!deferral->moment) {
        return schedule->date == VH_TODAY ? VH_HAS_PASSED : VH_NO_CALENDAR;
    }
    if (time->is_bare) {
        bool is_afternoon = vh_calendar_local(home, deferral->moment).hour >= 12;
        time->minutes = time->minutes % HALF_A_DAY + (is_afternoon ? HALF_A_DAY : 0);
        time->is_bare = false;
    }
    if (deferral->moment != first_moment(calendar, ~(vh_bits)0, *time)) {
        deferral->seconds = (uint32_t)(deferral->moment - now);
    }
    return VH_UNDERSTOOD;
}

void vh_emit_clock_time(vh_out *out, unsigned minutes)
{
    unsigned hour = minutes / 60, minute = minutes % 60;
    vh_emit(out, "%u%u:%u%u", hour / 10, hour % 10, minute / 10, minute % 10);
}

void vh_emit_schedule(vh_out *out, const vh_said_time *schedule)
{
    const vh_time_of_day *time = &schedule->time;
    vh_emit(out, "at ");
    if (time->anchor == VH_AT_CLOCK) {
        vh_emit_clock_time(out, (unsigned)time->minutes);
    } else {
        vh_emit(out, time->anchor == VH_AT_SUNRISE ? "sunrise" : "sunset");
        if (time->minutes) {
            vh_emit(out, "%s%dm", time->minutes > 0 ? "+" : "", time->minutes);
        }
    }
    if (!schedule->repeats) {
        return;
    }
    int group = vh_group_of_days(schedule->weekdays);
    if (group >= 0) {
        vh_emit_item(out, " %.*s", "daily|weekdays|weekends", (unsigned)group);
        return;
    }
    const char *format = " %.*s";
    for (unsigned day = 0; day < 7; day++) {
        if (vh_bits_has(schedule->weekdays, day)) {
            vh_emit_item(out, format, "mon|tue|wed|thu|fri|sat|sun", day);
            format = ",%.*s";
        }
    }
}
