#include "intent/time_replies.h"

#include "automation/schedule.h"
#include "intent/meta_templates.h"
#include "intent/moments.h"

static const uint32_t unit_seconds[] = {1, VH_MINUTE, VH_HOUR, VH_DAY};

static void tell_span(vh_out *out, const char *template, uint32_t count, unsigned unit,
                      vh_language language)
{
    char form[VH_TIME_TEXT_SIZE], buffer[VH_TIME_TEXT_SIZE];
    vh_out span = vh_out_buffer(buffer, sizeof buffer);
    vh_text_copy(vh_list_item(vh_meta_templates_in(language)->spans, unit), form, sizeof form);
    vh_write_phrase(&span, form, NULL, count);
    vh_write_phrase(out, template, buffer, 0);
}

void vh_tell_rough_span(vh_out *out, const char *template, uint32_t seconds, vh_language language)
{
    unsigned unit = VH_COUNT(unit_seconds) - 1;
    while (unit > 0 && seconds < 2 * unit_seconds[unit]) {
        unit--;
    }
    tell_span(out, template, (seconds + unit_seconds[unit] / 2) / unit_seconds[unit], unit,
              language);
}

static void tell_exact_span(vh_out *out, const char *template, uint32_t seconds,
                            vh_language language)
{
    unsigned unit = VH_COUNT(unit_seconds) - 2; /* a day reads as "24 h" */
    while (seconds % unit_seconds[unit]) {
        unit--;
    }
    tell_span(out, template, seconds / unit_seconds[unit], unit, language);
}

static void tell_time_of_day(vh_out *out, vh_time_of_day time, const vh_meta_templates *templates)
{
    char buffer[VH_TIME_TEXT_SIZE];
    vh_out name = vh_out_buffer(buffer, sizeof buffer);
    const char *template = templates->at_clock;
    if (time.anchor == VH_AT_CLOCK) {
        vh_emit_clock_time(&name, (unsigned)time.minutes);
    } else {
        vh_out_raw(&name, vh_list_item(templates->suns, time.anchor == VH_AT_SUNSET));
        template = time.minutes < 0 ? templates->before_sun : templates->after_sun;
        template = time.minutes ? template : templates->at_sun;
    }
    vh_write_phrase(out, template, buffer,
                    (unsigned)(time.minutes < 0 ? -time.minutes : time.minutes));
}

void vh_tell_moment(vh_out *out, const vh_home *home, int64_t utc, vh_language language)
{
    const vh_meta_templates *templates = vh_meta_templates_in(language);
    const vh_zone *zone = &home->calendar.zone;
    int64_t now;
    int ahead = vh_calendar_now(home, &now)
                    ? (int)vh_zone_day(zone, utc) - (int)vh_zone_day(zone, now)
                    : INT16_MIN;
    if (ahead >= -1 && ahead <= 2) {
        vh_out_raw(out, vh_list_item(templates->dates, (unsigned)(ahead + 1)));
    } else {
        char date[VH_TIME_TEXT_SIZE];
        vh_out written = vh_out_buffer(date, sizeof date);
        vh_calendar_emit_time(&written, home, utc);
        vh_out_rewind(&written, sizeof "2027-03-13" - 1);
        vh_write_phrase(out, templates->on_day, date, 0);
    }
    vh_local_time local = vh_calendar_local(home, utc);
    int minutes = (int)(local.hour * 60 + local.minute);
    tell_time_of_day(out, (vh_time_of_day){VH_AT_CLOCK, minutes, false}, templates);
}

static void tell_repeats(vh_out *out, const vh_said_time *schedule,
                         const vh_meta_templates *templates)
{
    int group = vh_group_of_days(schedule->weekdays);
    if (group >= 0) {
        vh_out_raw(out, vh_list_item(templates->day_groups, (unsigned)group));
    } else {
        char buffer[VH_TIME_TEXT_SIZE];
        vh_out names = vh_out_buffer(buffer, sizeof buffer);
        for (unsigned day = 0; day < 7; day++) {
            if (vh_bits_has(schedule->weekdays, day)) {
                vh_emit(&names, "%s", names.len ? templates->between_days : "");
                vh_out_raw(&names, vh_list_item(templates->day_names, day));
            }
        }
        vh_write_phrase(out, templates->on_days, buffer, 0);
    }
    tell_time_of_day(out, schedule->time, templates);
}

static void tell_schedule(vh_out *out, const vh_schedule *schedule,
                          const vh_meta_templates *templates)
{
    vh_time_anchor sun = schedule->event == VH_SUNRISE ? VH_AT_SUNRISE : VH_AT_SUNSET;
    const vh_said_time said = {.time = {.anchor = schedule->follows_sun ? sun : VH_AT_CLOCK,
                                        .minutes = schedule->seconds / VH_MINUTE},
                               .weekdays = schedule->days};
    if (said.weekdays) {
        tell_repeats(out, &said, templates);
    } else {
        tell_time_of_day(out, said.time, templates);
    }
}

void vh_tell_start(vh_out *out, const vh_home *home, const vh_item *item, vh_language language)
{
    const vh_meta_templates *templates = vh_meta_templates_in(language);
    vh_text head = vh_text_of(item->head);
    vh_schedule schedule;
    if (item->type == VH_ITEM_RULE) {
        vh_write_phrase(out, templates->when, item->head, 0);
        if (item->hold) {
            tell_exact_span(out, templates->when_held, item->hold / VH_TICKS_PER_SECOND, language);
        }
    } else if (vh_schedule_read(&head, &schedule) && (schedule.days || !item->next_time)) {
        tell_schedule(out, &schedule, templates);
    } else if (item->span) {
        vh_tell_rough_span(out, templates->every, item->span / VH_TICKS_PER_SECOND, language);
    } else if (item->next_time) {
        vh_tell_moment(out, home, item->next_time, language);
    } else {
        uint32_t ticks = item->due > home->clock ? item->due - home->clock : 0;
        uint32_t seconds = (ticks + VH_TICKS_PER_SECOND - 1) / VH_TICKS_PER_SECOND;
        int64_t now;
        if (seconds > VH_HOUR && vh_calendar_now(home, &now)) {
            vh_tell_moment(out, home, now + seconds, language);
        } else {
            vh_tell_rough_span(out, templates->after, seconds, language);
        }
    }
}

static bool tell_kept(vh_out *out, const vh_home *home, const vh_plan *plan)
{
    const vh_meta_templates *templates = vh_meta_templates_in(plan->language);
    const vh_deferral *deferral = &plan->deferral;
    if (deferral->keep == VH_KEEP_A_WHILE) {
        tell_exact_span(out, templates->lasts_now, deferral->lasts, plan->language);
        return true;
    }
    if (deferral->keep != VH_KEEP_SCHEDULED) {
        return false;
    }
    char buffer[VH_TIME_TEXT_SIZE];
    vh_out when = vh_out_buffer(buffer, sizeof buffer);
    if (deferral->schedule.repeats) {
        tell_repeats(&when, &deferral->schedule, templates);
    } else {
        vh_tell_moment(&when, home, deferral->moment, plan->language);
    }
    vh_write_phrase(out, templates->saved_for, buffer, 0);
    if (deferral->lasts) {
        tell_exact_span(out, templates->lasts_then, deferral->lasts, plan->language);
    }
    return true;
}

bool vh_tell_deferral(vh_out *out, const vh_home *home, const vh_plan *plan)
{
    const vh_meta_templates *templates = vh_meta_templates_in(plan->language);
    switch (plan->verdict) {
    case VH_NO_CLOCK:
        vh_emit(out, "%s", templates->no_clock);
        return true;
    case VH_NO_LOCATION:
        vh_emit(out, "%s", templates->no_location);
        return true;
    case VH_HAS_PASSED:
        vh_emit(out, "%s", templates->has_passed);
        return true;
    default:
        return plan->verdict == VH_KEPT && !vh_store_has_failed(&home->store) &&
               tell_kept(out, home, plan);
    }
}
