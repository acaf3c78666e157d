/* Setting and reading the wall clock. */
#include "console/owner.h"

#define START_OF_2020 1577836800
#define START_OF_2100 4102444800

/* Takes "Z" or "+08:00" off the end of a time. It is empty if there is neither. */
static vh_text take_offset(vh_text *time)
{
    size_t len = 0;
    while (len < time->len && !vh_list_prefix("z|+|-", vh_text_skip(*time, len))) {
        len++;
    }
    vh_text offset = vh_text_skip(*time, len);
    time->len = len;
    return offset;
}

/* Reads a time in `zone`. If it has an offset of its own, `zone` becomes that offset. */
static bool read_moment(vh_text text, vh_zone *zone, int64_t *moment)
{
    const size_t date_len = sizeof "2027-03-13" - 1;
    uint32_t day;
    int32_t seconds;
    if (text.len <= date_len || !vh_date_read((vh_text){text.at, date_len}, &day) ||
        !vh_list_prefix("t| ", vh_text_skip(text, date_len))) {
        return false;
    }
    vh_text time = vh_text_skip(text, date_len + 1), offset = take_offset(&time);
    if (offset.len) {
        *zone = (vh_zone){0};
        if (!vh_text_is(offset, "z") && !vh_offset_read(offset, &zone->standard)) {
            return false;
        }
    }
    if (!vh_time_of_day_read(time, &seconds) || zone->standard <= -VH_DAY ||
        zone->standard >= VH_DAY) {
        return false;
    }
    *moment = vh_zone_moment(zone, day, seconds);
    return *moment >= START_OF_2020 && *moment < START_OF_2100;
}

static vh_outcome show_clock(const vh_transaction *transaction, vh_text arguments, vh_out *out)
{
    (void)arguments;
    const vh_calendar *calendar = &transaction->home->calendar;
    vh_emit(out, VH_OK ",'set':%s", vh_bool(calendar->now != 0));
    vh_calendar_emit_member(out, calendar, "time", calendar->now);
    vh_emit_close(out);
    return VH_OUTCOME_READ;
}

static vh_outcome set_clock(const vh_transaction *transaction, vh_text arguments, vh_out *out)
{
    vh_calendar *calendar = &transaction->home->calendar;
    vh_zone zone = calendar->zone;
    int64_t moment;
    if (!read_moment(arguments, &zone, &moment)) {
        return vh_refuse(out, VH_ERROR_INVALID_TIME,
                         "write it like 2027-03-13T22:00:00, in the years 2020 to 2099; it may "
                         "end in Z or an offset such as +08:00");
    }
    int64_t jump = moment - calendar->now;
    if (!calendar->has_zone) {
        calendar->zone = zone;
    }
    calendar->board = NULL;
    vh_calendar_set(transaction->home, moment);
    show_clock(transaction, arguments, out);

    /* A host keeps the clock right by setting it often, which is not worth an audit entry. */
    return jump >= -2 && jump <= 2 ? VH_OUTCOME_READ : VH_OUTCOME_DONE;
}

static const vh_command commands[] = {
    {.name = "clock",
     .arguments = "",
     .purpose = "Show the date and the time",
     .run = show_clock,
     .for_agents = true,
     .usage = "clock"},
    {.name = "clock_set",
     .arguments = "<2027-03-13T22:00:00>",
     .purpose = "Set them",
     .run = set_clock},
    {0},
};

const vh_part vh_calendar_part = {.name = "calendar", .commands = commands};
