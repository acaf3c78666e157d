#include "intent/hours.h"

#include "intent/frames.h"
#include "intent/numbers.h"

#define NOON (12 * 60)
#define NO_NUMBER (-1)

/* Each function here may use up text although it fails. The caller then goes back. */

static int take_chinese_digit(vh_text *text)
{
    static const char *const digits[] = {"零", "一", "二|两", "三", "四",
                                         "五", "六", "七",    "八", "九"};
    for (size_t i = 0; i < VH_COUNT(digits); i++) {
        if (vh_take_opening(text, digits[i])) {
            return (int)i;
        }
    }
    return NO_NUMBER;
}

/* A number below 100. The lexicon would read 一点 and 十分 as other words. */
static int take_chinese_number(vh_text *text)
{
    int first = take_chinese_digit(text);
    if (first != 0 && !vh_take_opening(text, "十")) {
        return first;
    }
    int ones = take_chinese_digit(text);
    return (first == NO_NUMBER ? 1 : first) * 10 + (ones == NO_NUMBER ? 0 : ones);
}

static int take_number(vh_text *text)
{
    if (text->len && (uint8_t)*text->at >= 0x80) {
        return take_chinese_number(text);
    }
    int32_t number;
    size_t len = vh_read_whole(text->at, &number);
    *text = vh_text_trim(vh_text_skip(*text, len));
    return len ? (int)number : NO_NUMBER;
}

/* "20 minutes", "half an hour", in minutes. Leaves the text as it is if there is none. */
static int take_offset(vh_text *text)
{
    if (vh_take_opening(text, VH_SAY_HALF_AN_HOUR)) {
        return 30;
    }
    if (vh_take_opening(text, VH_SAY_AN_HOUR)) {
        return 60;
    }
    vh_text rest = *text;
    int count = take_number(&rest);
    bool in_hours = vh_take_opening(&rest, VH_SAY_HOURS);
    if (count == NO_NUMBER || (!in_hours && !vh_take_opening(&rest, VH_SAY_MINUTES))) {
        return NO_NUMBER;
    }
    *text = rest;
    return in_hours ? count * 60 : count;
}

/* -1 for "before", 1 for "after", or 0. */
static int take_direction(vh_text *text)
{
    if (vh_take_opening(text, VH_SAY_EARLIER)) {
        return -1;
    }
    return vh_take_opening(text, VH_SAY_LATER) ? 1 : 0;
}

static bool take_sun(vh_text *text, vh_time_of_day *time)
{
    int offset = take_offset(text);
    int direction = offset == NO_NUMBER ? 0 : take_direction(text);
    bool is_clause = vh_take_opening(text, VH_SAY_SUN_CLAUSE);
    if (vh_take_opening(text, is_clause ? VH_SAY_RISES : VH_SAY_SUNRISE)) {
        time->anchor = VH_AT_SUNRISE;
    } else if (vh_take_opening(text, is_clause ? VH_SAY_SETS : VH_SAY_SUNSET)) {
        time->anchor = VH_AT_SUNSET;
    } else {
        return false;
    }
    if (offset == NO_NUMBER) { /* in Chinese it follows */
        direction = take_direction(text);
        offset = direction ? take_offset(text) : NO_NUMBER;
    }
    time->minutes = direction * offset;
    return (offset == NO_NUMBER) == (direction == 0);
}

/* What follows 点: 半, 一刻, 二十, 零五 or 五分. A single digit alone is a decimal. */
static int take_chinese_minutes(vh_text *text)
{
    if (vh_take_opening(text, "半")) {
        return 30;
    }
    vh_text rest = *text;
    bool has_zero = vh_opens_with(rest, "零") || vh_text_starts(rest, VH_TEXT("0"));
    int number = take_number(&rest);
    if (number == NO_NUMBER) {
        vh_take_opening(text, "钟|整|钟整");
        return 0;
    }
    *text = rest;
    if (vh_take_opening(text, "刻")) {
        return number * 15;
    }
    return vh_take_opening(text, "分") || has_zero || number >= 10 ? number : NO_NUMBER;
}

static bool has_two_digits_after(vh_text text, char separator)
{
    return text.len >= 3 && text.at[0] == separator && vh_is_digit((uint8_t)text.at[1]) &&
           vh_is_digit((uint8_t)text.at[2]);
}

/* The minutes after an hour, or 0. Sets `is_clear` if the form can only be a time. */
static int take_minutes(vh_text *text, bool *is_clear)
{
    if (vh_take_opening(text, "点")) {
        *is_clear = true;
        return take_chinese_minutes(text);
    }
    if (has_two_digits_after(*text, ':') || has_two_digits_after(*text, '.')) {
        *is_clear = *is_clear || *text->at == ':';
        *text = vh_text_skip(*text, 1);
        return take_number(text);
    }
    vh_text rest = *text;
    bool has_zero = vh_take_opening(&rest, "oh|o");
    int number = take_number(&rest);
    if (number == NO_NUMBER || has_zero != (number < 10)) {
        return 0;
    }
    *text = rest;
    return number;
}

/* "half past", "ten to", as minutes to add. Leaves the text as it is, and gives 0, for none. */
static int take_leading_minutes(vh_text *text, bool has_at)
{
    vh_text rest = *text;
    int minutes = 30;
    bool is_number = false;
    if (vh_take_opening(&rest, VH_SAY_QUARTER)) {
        minutes = 15;
    } else if (!vh_take_opening(&rest, VH_SAY_HALF)) {
        minutes = take_number(&rest);
        is_number = !vh_take_opening(&rest, VH_SAY_MINUTES);
    }
    bool is_past = vh_take_opening(&rest, VH_SAY_PAST);
    if (minutes <= 0 || minutes > 30 || (is_number && (!has_at || minutes % 5)) ||
        (!is_past && (minutes == 30 || !vh_take_opening(&rest, VH_SAY_TO)))) {
        return 0; /* "set lamp 2 to 10" */
    }
    *text = rest;
    return is_past ? minutes : -minutes;
}

static bool take_clock(vh_text *text, bool has_at, bool is_expected, vh_time_of_day *time)
{
    int leading = take_leading_minutes(text, has_at);
    bool is_clear = has_at || leading;
    bool has_zero = vh_text_starts(*text, VH_TEXT("0"));
    if (vh_opens_with(*text, "一点") && !is_expected &&
        !vh_opens_with(*text, "一点钟|一点半|一点整")) {
        return false; /* it means "a little" */
    }
    int hour = take_number(text);
    int minutes = leading ? 0 : take_minutes(text, &is_clear);
    is_clear = vh_take_opening(text, VH_SAY_OCLOCK) || is_clear;
    bool is_pm = vh_take_opening(text, VH_SAY_PM);
    bool has_half = is_pm || vh_take_opening(text, VH_SAY_AM);
    if (hour < 0 || hour > (leading ? 12 : 24) || minutes < 0 || minutes > 59 ||
        (!is_clear && !has_half) || (has_half && !is_pm && hour > 12) ||
        vh_opens_with(*text, VH_SAY_UNITS)) {
        return false;
    }
    time->anchor = VH_AT_CLOCK;
    time->is_bare = !has_half && !has_zero && hour >= 1 && hour <= 12;
    time->minutes = (has_half ? hour % 12 : hour) * 60 + (is_pm ? NOON : 0) + minutes + leading;
    return time->minutes >= 0;
}

/* "noon", "midnight". In 中午一点 the first word is only a part of the day. */
static bool take_named_time(vh_text *text, vh_time_of_day *time)
{
    vh_take_opening(text, "12|twelve");
    bool is_noon = vh_take_opening(text, VH_SAY_NOON);
    if (!is_noon && !vh_take_opening(text, VH_SAY_MIDNIGHT)) {
        return false;
    }
    vh_text rest = *text;
    *time = (vh_time_of_day){VH_AT_CLOCK, is_noon ? NOON : VH_DAY_MINUTES, false};
    return take_number(&rest) == NO_NUMBER;
}

bool vh_take_time_of_day(vh_text *text, bool is_expected, vh_time_of_day *time)
{
    vh_text start = *text;
    bool has_at = vh_take_opening(&start, VH_SAY_AT) && (uint8_t)*text->at < 0x80;
    vh_text as_sun = start, as_name = start, as_clock = start;
    vh_time_of_day found = {0};
    if (take_sun(&as_sun, &found)) {
        *text = as_sun;
    } else if (take_named_time(&as_name, &found)) {
        *text = as_name;
    } else if (take_clock(&as_clock, has_at, is_expected, &found)) {
        *text = as_clock;
    } else {
        return false;
    }
    vh_take_opening(text, VH_SAY_AT_THAT_TIME);
    *time = found;
    return true;
}
