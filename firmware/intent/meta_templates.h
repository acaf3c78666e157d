/* One language's replies about meta commands, times and history. templates.h lists the places. */
#ifndef VH_INTENT_META_TEMPLATES_H
#define VH_INTENT_META_TEMPLATES_H

#include "intent/writer.h"

typedef struct {
    /* Scenes, undoing, listing and cancelling. */
    const char *ran, *saved, *undone, *nothing_to_undo, *cancelled, *none, *which;
    const char *held, *dry_run, *failed;
    const char *after, *every, *when, *when_held;

    /* What was kept, or why it was not. */
    const char *no_clock, *no_location, *has_passed;
    const char *saved_for, *lasts_now, *lasts_then;

    /* Times. Those in the plural are '|' lists, and each list of days starts on Monday. */
    const char *spans; /* seconds, minutes, hours and days */
    const char *dates; /* yesterday, today, tomorrow and the day after */
    const char *day_names, *between_days, *on_day, *on_days;
    const char *day_groups; /* as vh_group_of_days() numbers them */
    const char *at_clock, *suns, *at_sun, *before_sun, *after_sun;

    /* The past. In the first five, {text} says when. */
    const char *turned_on, *turned_off, *opened, *closed, *changed;
    const char *ago, *at_moment, *before_restart, *changed_since, *no_record;
    const char *by_outside, *by_timer, *by_rule, *by_known_rule, *by_scene, *by_other;
    const char *by_origin[VH_FROM_CHANNEL + 1];
} vh_meta_templates;

extern const vh_meta_templates vh_english_meta_templates, vh_chinese_meta_templates;

static inline const vh_meta_templates *vh_meta_templates_in(vh_language language)
{
    return language == VH_CHINESE ? &vh_chinese_meta_templates : &vh_english_meta_templates;
}

/* Writes a template whose only places are {text} and {count}. */
static inline void vh_write_phrase(vh_out *out, const char *template, const char *text,
                                   unsigned count)
{
    vh_write_template(&(vh_writer){.out = out, .text = text, .count = count}, template);
}

#endif
