#include "home/calendar.h"

#include "home/home.h"

/* A board that has not been told the time starts in 1970, in 2036, or at some other fixed date. */
#define START_OF_2026 1767225600
#define START_OF_2036 2082758400
#define LONGEST_POWER_CUT (366 * VH_DAY)

#define TOLERANCE 2 /* seconds by which the board's clock may differ before it is followed */

bool vh_calendar_now(const vh_home *home, int64_t *utc_seconds)
{
    *utc_seconds = home->calendar.now;
    return home->calendar.now != 0;
}

vh_local_time vh_calendar_local(const vh_home *home, int64_t utc_seconds)
{
    return vh_zone_local(&home->calendar.zone, utc_seconds);
}

void vh_calendar_emit_time(vh_out *out, const vh_home *home, int64_t utc_seconds)
{
    vh_zone_emit(out, &home->calendar.zone, utc_seconds);
}

void vh_calendar_emit_member(vh_out *out, const vh_calendar *calendar, const char *name,
                             int64_t utc_seconds)
{
    if (utc_seconds) {
        vh_emit(out, ",'%s':'", name);
        vh_zone_emit(out, &calendar->zone, utc_seconds);
        vh_emit(out, "'");
    }
}

void vh_calendar_set(vh_home *home, int64_t utc_seconds)
{
    vh_calendar *calendar = &home->calendar;
    calendar->now = (uint32_t)utc_seconds;
    calendar->start = calendar->now - home->clock / VH_TICKS_PER_SECOND;
    calendar->revision++;
}

static bool is_believable(const vh_calendar *calendar, int64_t time)
{
    int64_t known = calendar->now ? calendar->now : calendar->saved;
    bool follows_on = known && time > known - VH_DAY && time < known + LONGEST_POWER_CUT;
    return follows_on || (time >= START_OF_2026 && time < START_OF_2036);
}

void vh_calendar_update(vh_home *home)
{
    vh_calendar *calendar = &home->calendar;
    if (calendar->now) {
        calendar->now = calendar->start + home->clock / VH_TICKS_PER_SECOND;
    }
    if (!calendar->board) {
        return;
    }
    int64_t time = calendar->board(), ahead = time - calendar->now;
    if ((ahead > TOLERANCE || ahead < -TOLERANCE) && is_believable(calendar, time)) {
        vh_calendar_set(home, time);
    }
}

static bool read_degrees(vh_text text, int32_t most, int32_t *degrees)
{
    return vh_number_read(text, degrees) && *degrees >= -VH_WHOLE(most) &&
           *degrees <= VH_WHOLE(most);
}

bool vh_calendar_locate(vh_calendar *calendar, vh_text rule, vh_text latitude, vh_text longitude)
{
    vh_zone zone;
    vh_position position = {0, 0};
    bool has_position = latitude.len || longitude.len;
    if (!vh_zone_read(rule, &zone) ||
        (has_position && !(read_degrees(latitude, 90, &position.latitude) &&
                           read_degrees(longitude, 180, &position.longitude)))) {
        return false;
    }
    calendar->zone = zone;
    calendar->position = position;
    calendar->has_zone = true;
    calendar->has_position = has_position;
    calendar->revision++;
    return true;
}

void vh_calendar_forget_location(vh_calendar *calendar)
{
    if (calendar->has_zone) {
        calendar->zone = (vh_zone){0};
        calendar->has_zone = calendar->has_position = false;
        calendar->revision++;
    }
}
