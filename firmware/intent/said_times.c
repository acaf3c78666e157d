#include "intent/said_times.h"

#include "intent/frames.h"

#define HOUR 60
#define NOON (12 * HOUR)
#define NO_DAY (-1)

typedef enum { ANY_PART, MORNING, MIDDAY, AFTERNOON, NIGHT } day_part;

typedef struct {
    vh_said_time *schedule;
    day_part part;
    bool conflicts; /* something was said twice, in different ways */
} reading;

static const struct {
    const char *one, *many, *chinese;
} day_names[] = {
    {"monday", "mondays", "一"},       {"tuesday", "tuesdays", "二"},
    {"wednesday", "wednesdays", "三"}, {"thursday", "thursdays", "四"},
    {"friday", "fridays", "五"},       {"saturday", "saturdays", "六"},
    {"sunday", "sundays", "日|天"},
};

static void set_date(reading *r, vh_said_date date)
{
    r->conflicts = r->conflicts || (r->schedule->date && r->schedule->date != date);
    r->schedule->date = date;
}

static void set_weekdays(reading *r, vh_bits weekdays, bool repeats)
{
    r->conflicts = r->conflicts || r->schedule->weekdays;
    r->schedule->weekdays = weekdays;
    r->schedule->repeats = repeats;
}

static bool take_part(reading *r, vh_text *text)
{
    static const char *const parts[] = {[MORNING] = VH_SAY_MORNING,
                                        [MIDDAY] = VH_SAY_MIDDAY,
                                        [AFTERNOON] = VH_SAY_AFTERNOON,
                                        [NIGHT] = VH_SAY_NIGHT};
    for (day_part part = MORNING; part <= NIGHT; part++) {
        if (vh_take_opening(text, parts[part])) {
            r->conflicts = r->conflicts || (r->part && r->part != part);
            r->part = part;
            return true;
        }
    }
    return false;
}

/* These leave the text as it is when they find nothing. */
static int take_day_name(vh_text *text, bool *repeats)
{
    vh_text rest = *text;
    bool is_chinese = vh_take_opening(&rest, VH_SAY_WEEK);
    for (size_t day = 0; day < VH_COUNT(day_names); day++) {
        bool is_plural = !is_chinese && vh_take_opening(&rest, day_names[day].many);
        if (is_plural ||
            vh_take_opening(&rest, is_chinese ? day_names[day].chinese : day_names[day].one)) {
            *repeats = *repeats || is_plural;
            *text = rest;
            return (int)day;
        }
    }
    return NO_DAY;
}

/* "Mondays and Thursdays", 周一到周五. A range of days repeats. */
static vh_bits take_day_names(vh_text *text, bool *repeats)
{
    vh_bits days = 0;
    for (int day = take_day_name(text, repeats); day != NO_DAY;) {
        days |= VH_BIT(day);
        vh_text rest = *text;
        bool is_range = vh_take_opening(&rest, VH_SAY_THROUGH);
        vh_take_opening(&rest, VH_SAY_AND_DAY);
        int next = take_day_name(&rest, repeats);
        if (next != NO_DAY) {
            *text = rest;
            *repeats = *repeats || is_range;
            for (; is_range && day != next; day = (day + 1) % 7) {
                days |= VH_BIT(day);
            }
        }
        day = next;
    }
    return days;
}

static bool take_weekdays(reading *r, vh_text *text)
{
    vh_text rest = *text;
    bool repeats = vh_take_opening(&rest, VH_SAY_EACH);
    bool is_this = vh_opens_with(rest, "this|这|本");
    vh_take_opening(&rest, VH_SAY_ON_DAY);
    vh_bits days = take_day_names(&rest, &repeats);
    if (days) {
        set_weekdays(r, days, repeats);
    } else if (vh_take_opening(&rest, VH_SAY_WEEKDAYS)) {
        set_weekdays(r, VH_WORKING_DAYS, !is_this);
    } else if (vh_take_opening(&rest, VH_SAY_WEEKENDS)) {
        set_weekdays(r, VH_WHOLE_WEEK & ~VH_WORKING_DAYS, !is_this);
    } else if (repeats && take_part(r, &rest)) {
        set_weekdays(r, VH_WHOLE_WEEK, true); /* "every morning" */
    } else if (vh_take_opening(text, VH_SAY_DAILY)) {
        set_weekdays(r, VH_WHOLE_WEEK, true);
        return true;
    } else {
        return false;
    }
    *text = rest;
    return true;
}

static bool take_date(reading *r, vh_text *text)
{
    vh_text rest = *text;
    bool is_next = vh_opens_with(rest, "明");
    if (vh_take_opening(text, VH_SAY_TONIGHT)) {
        set_date(r, VH_TODAY);
        r->part = NIGHT;
    } else if (vh_take_opening(text, VH_SAY_IN_TWO_DAYS)) {
        set_date(r, VH_IN_TWO_DAYS);
    } else if (vh_take_opening(text, VH_SAY_TOMORROW)) {
        set_date(r, VH_TOMORROW);
    } else if (vh_take_opening(text, VH_SAY_TODAY)) {
        set_date(r, VH_TODAY);
    } else if (vh_take_opening(&rest, "this|今|明") && take_part(r, &rest)) {
        set_date(r, is_next ? VH_TOMORROW : VH_TODAY); /* "this evening", 明早 */
        *text = rest;
    } else {
        return false;
    }
    return true;
}

/* A part of the day counts only with a word such as "in the", or beside another phrase. */
static bool take_lone_part(reading *r, vh_text *text, bool follows_phrase)
{
    vh_text rest = *text;
    bool is_marked = vh_take_opening(&rest, VH_SAY_WITHIN "|在") || follows_phrase;
    reading trial = *r;
    if (!take_part(&trial, &rest)) {
        return false;
    }
    vh_text after = rest;
    vh_time_of_day time;
    if (!is_marked && !vh_take_time_of_day(&after, true, &time)) {
        return false; /* "the night light" */
    }
    *r = trial;
    *text = rest;
    return true;
}

static bool take_time(reading *r, vh_text *text, bool follows_phrase)
{
    bool has_time = r->schedule->time.anchor != VH_AT_NO_TIME;
    if (!vh_take_time_of_day(text, follows_phrase, &r->schedule->time)) {
        return false;
    }
    r->conflicts = r->conflicts || has_time;
    return true;
}

/* Takes a run of times and days. `before` is all that stands before it. */
static bool take_phrase(reading *r, vh_text before, vh_text *text)
{
    bool is_found = take_date(r, text) || take_weekdays(r, text);
    if (is_found && vh_closes_with(before, VH_SAY_BEFORE_OTHER_DAY)) {
        r->conflicts = true;
    }
    while (take_time(r, text, is_found) || take_date(r, text) || take_weekdays(r, text) ||
           take_lone_part(r, text, is_found)) {
        is_found = true;
    }
    if (is_found &&
        (vh_closes_with(before, VH_SAY_BEFORE_OTHER_TIME) || vh_opens_with(*text, "了"))) {
        r->conflicts = true;
    }
    return is_found;
}

/* Puts the time into its part of the day. False if it is not in it: "7 pm in the morning". */
static bool settle_part(vh_time_of_day *time, day_part part)
{
    static const int starts[] = {
        [MORNING] = 0, [MIDDAY] = 10 * HOUR, [AFTERNOON] = NOON, [NIGHT] = 16 * HOUR + 1};
    if (!part || time->anchor != VH_AT_CLOCK) {
        return true;
    }
    while (time->is_bare && time->minutes >= NOON) {
        time->minutes -= NOON;
    }
    while (time->minutes < starts[part]) {
        time->minutes += time->is_bare ? NOON : VH_DAY_MINUTES;
    }
    time->is_bare = false;
    return time->minutes <= starts[part] + NOON;
}

/* A schedule needs a time of day. Most sentences have none, and need not be searched for days. */
static bool has_time_of_day(vh_text text)
{
    for (size_t at = 0; at < text.len; at++) {
        vh_text rest = vh_text_skip(text, at);
        vh_time_of_day time;
        if (vh_is_word_start(text, at) && vh_take_time_of_day(&rest, true, &time)) {
            return true;
        }
    }
    return false;
}

bool vh_said_time_read(vh_said_time *schedule, const char *text, vh_out *rest)
{
    *schedule = (vh_said_time){0};
    reading r = {.schedule = schedule};
    const vh_text whole = vh_text_of(text);
    if (!has_time_of_day(whole)) {
        return false;
    }
    for (size_t at = 0; at < whole.len;) {
        vh_text after = vh_text_skip(whole, at), before = vh_text_trim((vh_text){text, at});
        bool may_start =
            vh_is_word_start(whole, at) && !vh_closes_with((vh_text){text, at}, "十|百|点|:|.");
        if (may_start && take_phrase(&r, before, &after)) {
            vh_emit(rest, " @ ");
            schedule->phrase_count++;
            at = whole.len - after.len;
        } else {
            vh_out_raw(rest, (vh_text){text + at++, 1});
        }
    }
    bool has_several_days = (schedule->weekdays & (schedule->weekdays - 1)) != 0;
    return schedule->time.anchor && !r.conflicts && !rest->overflow &&
           !(schedule->date && schedule->weekdays) && (schedule->repeats || !has_several_days) &&
           settle_part(&schedule->time, r.part);
}

int vh_group_of_days(vh_bits weekdays)
{
    static const vh_bits groups[] = {VH_WHOLE_WEEK, VH_WORKING_DAYS,
                                     VH_WHOLE_WEEK & ~VH_WORKING_DAYS};
    for (size_t i = 0; i < VH_COUNT(groups); i++) {
        if (weekdays == groups[i]) {
            return (int)i;
        }
    }
    return -1;
}
