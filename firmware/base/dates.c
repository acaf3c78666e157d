#include "base/dates.h"

#define FIRST_YEAR 1970
#define LAST_YEAR 2105
#define THURSDAY 3      /* the first day of 1970 */
#define MOST_HOURS 167u /* in a POSIX rule */

static unsigned leap_years_before(unsigned year)
{
    return (year - 1) / 4 - (year - 1) / 100 + (year - 1) / 400;
}

/* Month 13 stands for the start of the next year. */
static uint32_t first_of_month(unsigned year, unsigned month)
{
    static const uint16_t before[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
    unsigned leap_days = leap_years_before(month > 2 ? year + 1 : year);
    return (year - FIRST_YEAR) * 365 + before[month - 1] + leap_days -
           leap_years_before(FIRST_YEAR);
}

static unsigned year_of(uint32_t day)
{
    unsigned year = FIRST_YEAR + day / 365;
    return first_of_month(year, 1) > day ? year - 1 : year;
}

unsigned vh_weekday(uint32_t day)
{
    return (day + THURSDAY) % 7;
}

static int64_t moment_of_change(const vh_clock_change *change, unsigned year, int32_t offset)
{
    uint32_t first = first_of_month(year, change->month);
    uint32_t day = first + (change->weekday + 7 - vh_weekday(first)) % 7 + 7u * (change->week - 1u);
    if (day >= first_of_month(year, change->month + 1u)) {
        day -= 7;
    }
    return (int64_t)day * VH_DAY + change->time - offset;
}

static int32_t offset_at(const vh_zone *zone, int64_t moment)
{
    if (!zone->to_summer.month) {
        return zone->standard;
    }
    unsigned year = year_of((uint32_t)moment / VH_DAY);
    int64_t start = moment_of_change(&zone->to_summer, year, zone->standard);
    int64_t end = moment_of_change(&zone->to_standard, year, zone->summer);
    bool is_summer =
        start < end ? moment >= start && moment < end : moment >= start || moment < end;
    return is_summer ? zone->summer : zone->standard;
}

uint32_t vh_zone_day(const vh_zone *zone, int64_t moment)
{
    return (uint32_t)(moment + offset_at(zone, moment)) / VH_DAY;
}

vh_local_time vh_zone_local(const vh_zone *zone, int64_t moment)
{
    vh_local_time local = {.month = 1, .offset = offset_at(zone, moment)};
    uint32_t seconds = (uint32_t)(moment + local.offset), day = seconds / VH_DAY;
    local.year = year_of(day);
    while (first_of_month(local.year, local.month + 1) <= day) {
        local.month++;
    }
    local.day = day - first_of_month(local.year, local.month) + 1;
    local.weekday = vh_weekday(day);
    local.hour = seconds % VH_DAY / VH_HOUR;
    local.minute = seconds % VH_HOUR / VH_MINUTE;
    local.second = seconds % VH_MINUTE;
    return local;
}

int64_t vh_zone_moment(const vh_zone *zone, uint32_t day, int32_t seconds)
{
    int64_t local = (int64_t)day * VH_DAY + seconds;
    int32_t other = zone->to_summer.month ? zone->summer : zone->standard;
    int32_t larger = other > zone->standard ? other : zone->standard;
    int32_t smaller = other > zone->standard ? zone->standard : other;
    return local - (offset_at(zone, local - larger) == larger ? larger : smaller);
}

static void emit_two_digits(vh_out *out, const char *before, unsigned number)
{
    vh_emit(out, "%s%u%u", before, number / 10, number % 10);
}

void vh_zone_emit(vh_out *out, const vh_zone *zone, int64_t moment)
{
    vh_local_time local = vh_zone_local(zone, moment);
    unsigned offset = (unsigned)(local.offset < 0 ? -local.offset : local.offset);
    vh_emit(out, "%u", local.year);
    emit_two_digits(out, "-", local.month);
    emit_two_digits(out, "-", local.day);
    emit_two_digits(out, "T", local.hour);
    emit_two_digits(out, ":", local.minute);
    emit_two_digits(out, ":", local.second);
    emit_two_digits(out, local.offset < 0 ? "-" : "+", offset / VH_HOUR);
    emit_two_digits(out, ":", offset % VH_HOUR / VH_MINUTE);
}

void vh_duration_emit(vh_out *out, uint32_t seconds)
{
    static const uint32_t units[] = {VH_DAY, VH_HOUR, VH_MINUTE, 1};
    unsigned unit = 0;
    while (seconds % units[unit]) {
        unit++;
    }
    vh_emit(out, "%u", (unsigned)(seconds / units[unit]));
    vh_emit_item(out, "%.*s", "d|h|m|s", unit);
}

static bool read_between(vh_text text, uint32_t least, uint32_t most, uint32_t *number)
{
    return vh_text_number(text, number) && *number >= least && *number <= most;
}

bool vh_date_read(vh_text text, uint32_t *day)
{
    uint32_t year, month, date;
    if (!read_between(vh_text_until(&text, '-'), FIRST_YEAR + 1, LAST_YEAR, &year) ||
        !read_between(vh_text_until(&text, '-'), 1, 12, &month) ||
        !read_between(text, 1, 31, &date)) {
        return false;
    }
    *day = first_of_month(year, month) + date - 1;
    return *day < first_of_month(year, month + 1);
}

/* Reads hours, and then minutes and seconds as far as they are given. Returns how many were. */
static unsigned read_clock(vh_text text, uint32_t most_hours, int32_t *seconds)
{
    static const uint32_t units[] = {VH_HOUR, VH_MINUTE, 1};
    if (!text.len || !vh_is_digit((uint8_t)text.at[text.len - 1])) {
        return 0;
    }
    unsigned count = 0;
    for (*seconds = 0; text.len; count++) {
        uint32_t number;
        vh_text digits = vh_text_until(&text, ':');
        if (count == VH_COUNT(units) || (count && digits.len != 2) ||
            !read_between(digits, 0, count ? 59 : most_hours, &number)) {
            return 0;
        }
        *seconds += (int32_t)(number * units[count]);
    }
    return count;
}

bool vh_time_of_day_read(vh_text text, int32_t *seconds)
{
    return read_clock(text, 23, seconds) >= 2;
}

bool vh_offset_read(vh_text text, int32_t *seconds)
{
    if (!read_clock(vh_text_skip(text, vh_list_prefix("+|-", text)), MOST_HOURS, seconds)) {
        return false;
    }
    *seconds = text.at[0] == '-' ? -*seconds : *seconds;
    return true;
}

static bool is_part_of_offset(char c)
{
    return vh_is_digit((uint8_t)c) || c == '+' || c == '-' || c == ':';
}

/* Takes a zone's name, "EST" or "<-03>", and the offset behind it. Returns that offset. */
static vh_text take_named_offset(vh_text *rest)
{
    if (vh_list_prefix("<", *rest)) {
        vh_text_until(rest, '>');
    }
    while (rest->len && !is_part_of_offset(rest->at[0])) {
        *rest = vh_text_skip(*rest, 1);
    }
    vh_text offset = {rest->at, 0};
    while (offset.len < rest->len && is_part_of_offset(rest->at[offset.len])) {
        offset.len++;
    }
    *rest = vh_text_skip(*rest, offset.len);
    return offset;
}

/* POSIX counts the hours behind UTC. */
static bool read_posix_offset(vh_text text, int32_t *ahead)
{
    int32_t behind;
    if (!vh_offset_read(text, &behind) || behind <= -VH_DAY || behind >= VH_DAY) {
        return false;
    }
    *ahead = -behind;
    return true;
}

/* Reads "M3.2.0" or "M3.5.0/1": the month, the week, the day from Sunday, and the time. */
static bool read_change(vh_text text, vh_clock_change *change)
{
    uint32_t month, week, from_sunday;
    vh_text date = vh_text_until(&text, '/');
    if (!vh_list_prefix("m", date)) {
        return false;
    }
    date = vh_text_skip(date, 1);
    if (!read_between(vh_text_until(&date, '.'), 1, 12, &month) ||
        !read_between(vh_text_until(&date, '.'), 1, 5, &week) ||
        !read_between(date, 0, 6, &from_sunday)) {
        return false;
    }
    *change = (vh_clock_change){(uint8_t)month, (uint8_t)week, (uint8_t)((from_sunday + 6) % 7),
                                2 * VH_HOUR};
    return !text.len || vh_offset_read(text, &change->time);
}

bool vh_zone_read(vh_text rule, vh_zone *zone)
{
    *zone = (vh_zone){0};
    vh_text offsets = vh_text_until(&rule, ',');
    if (!read_posix_offset(take_named_offset(&offsets), &zone->standard)) {
        return false;
    }
    if (!offsets.len) {
        return !rule.len;
    }
    vh_text summer = take_named_offset(&offsets);
    zone->summer = zone->standard + VH_HOUR;
    return !offsets.len && (!summer.len || read_posix_offset(summer, &zone->summer)) &&
           read_change(vh_text_until(&rule, ','), &zone->to_summer) &&
           read_change(rule, &zone->to_standard);
}
