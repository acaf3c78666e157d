#include "intent/history_questions.h"

#include "home/changes.h"
#include "intent/frames.h"
#include "intent/meta_templates.h"
#include "intent/roles.h"
#include "intent/time_replies.h"
#include "intent/triggers.h"

/* The latest change that gave a device's field the value; or NULL. */
static const vh_change *last_change(const vh_home *home, const vh_condition *event)
{
    const vh_change *change;
    for (unsigned back = 0; (change = vh_changes_at(home, event->device, back)) != NULL; back++) {
        if (vh_bits_has(vh_change_fields(change), event->field) &&
            change->after.value[event->field] == event->value) {
            return change;
        }
    }
    return NULL;
}

static bool is_later(const vh_change *change, const vh_change *other)
{
    return change->clock == other->clock ? change->utc > other->utc : change->clock > other->clock;
}

/* Writes the text without the words of the question, which leaves "the door open". */
static void write_event(vh_out *out, vh_text text)
{
    vh_text before;
    while (vh_split_at(&text, VH_SAY_ASIDES_OF_PAST "|" VH_SAY_WHY "|" VH_SAY_WHEN, &before)) {
        vh_out_raw(out, before);
        vh_out_char(out, ' ');
    }
    vh_out_raw(out, text);
}

/* Gives the meta command its type. False if the text asks neither when nor why. */
static bool read_type(vh_meta_command *meta, vh_text text)
{
    bool is_english = meta->language == VH_ENGLISH;
    vh_text rest = text, before;
    if (is_english ? vh_opens_with(text, VH_SAY_WHY) : vh_split_at(&rest, VH_SAY_WHY, &before)) {
        meta->type = VH_META_WHY;
        /* 怎么开灯 asks how to do it. */
        return !vh_split_at(&text, "怎么|谁", &before) || vh_closes_with(text, VH_SAY_PAST_MARKS);
    }
    meta->type = VH_META_WHEN;
    if (is_english) {
        return vh_opens_with(text, VH_SAY_WHEN);
    }
    /* 灯什么时候开 asks about the future. */
    return vh_split_at(&rest, VH_SAY_WHEN, &before) &&
           (vh_closes_with(text, VH_SAY_PAST_MARKS) || vh_split_at(&text, VH_SAY_LAST, &before));
}

bool vh_history_question_read(vh_meta_command *meta, const vh_home *home, vh_text text)
{
    if (!read_type(meta, text)) {
        return false;
    }
    char buffer[VH_MAX_SENTENCE + 1];
    vh_out event = vh_out_buffer(buffer, sizeof buffer);
    write_event(&event, text);
    VH_LARGE_LOCAL vh_sentence words;
    words = (vh_sentence){
        .layout = &home->layout, .names = &home->names, .here = VH_NONE, .for_later = true};
    parser p = {.layout = &home->layout, .sentence = &words};
    if (event.overflow || !vh_tokenize(&words, vh_out_text(&event))) {
        return false;
    }
    vh_set devices = vh_read_event(&p);
    const vh_change *latest = NULL;
    VH_EACH (device, &devices) {
        vh_condition condition;
        vh_condition_on(&p, device, &condition);
        const vh_change *change = last_change(home, &condition);
        if (!latest || (change && is_later(change, latest))) {
            meta->event = condition;
            latest = change;
        }
    }
    return !vh_set_is_empty(devices);
}

static void write_age(vh_out *out, const vh_home *home, const vh_change *change,
                      vh_language language)
{
    const vh_meta_templates *templates = vh_meta_templates_in(language);
    int64_t seconds;
    if (vh_change_age(home, change, &seconds) && seconds >= 0 && seconds <= UINT32_MAX) {
        vh_tell_rough_span(out, templates->ago, (uint32_t)seconds, language);
    } else {
        vh_emit(out, "%s", templates->before_restart);
    }
    if (change->utc) {
        vh_emit(out, "%s", templates->at_moment);
        vh_tell_moment(out, home, change->utc, language);
    }
}

static const char *event_template(const vh_meta_templates *templates, const vh_kind *kind,
                                  const vh_condition *event)
{
    const vh_field *field = &kind->fields[event->field];
    if (event->field == vh_power_field(kind)) {
        return event->value == VH_OFF ? templates->turned_off : templates->turned_on;
    }
    if (event->value == vh_field_choice(field, "open")) {
        return templates->opened;
    }
    return event->value == vh_field_choice(field, "closed") ? templates->closed
                                                            : templates->changed;
}

static void tell_cause(vh_out *out, vh_home *home, const vh_change *change,
                       const vh_meta_templates *templates)
{
    /* After a restart, an id may belong to another item. */
    const vh_item *item =
        change->clock ? vh_items_find(&home->items, VH_EVERY_TYPE, vh_text_of(change->via)) : NULL;
    if (change->outside) {
        vh_emit(out, "%s", templates->by_outside);
        return;
    }
    if (change->origin == VH_FROM_TIMER) {
        vh_write_phrase(out, templates->by_timer, change->via, 0);
    } else if (change->origin == VH_FROM_RULE) {
        vh_write_phrase(out, templates->by_rule, change->via, 0);
    } else if (change->origin < VH_COUNT(templates->by_origin)) {
        vh_emit(out, "%s", templates->by_origin[change->origin]);
    } else {
        vh_write_phrase(out, templates->by_other, vh_origin_name(change->origin), 0);
    }
    if (item && item->type == VH_ITEM_RULE) {
        vh_write_phrase(out, templates->by_known_rule, item->head, 0);
    } else if (item && item->type == VH_ITEM_SCENE) {
        vh_write_phrase(out, templates->by_scene, item->head, 0);
    }
}

void vh_history_question_answer(vh_out *out, vh_home *home, const vh_meta_command *meta)
{
    const vh_meta_templates *templates = vh_meta_templates_in(meta->language);
    const vh_condition *event = &meta->event;
    const vh_change *change = last_change(home, event);
    if (!change) {
        vh_emit(out, "%s", templates->no_record);
        return;
    }
    char buffer[VH_TIME_TEXT_SIZE];
    vh_out age = vh_out_buffer(buffer, sizeof buffer);
    write_age(&age, home, change, meta->language);
    const vh_writer writer = {.out = out,
                              .layout = &home->layout,
                              .templates = meta->language == VH_CHINESE ? &vh_chinese_templates
                                                                        : &vh_english_templates,
                              .device = &home->layout.devices[event->device],
                              .state = &change->after,
                              .field = event->field,
                              .text = buffer};
    vh_write_template(&writer, event_template(templates, writer.device->kind, event));
    if (meta->type == VH_META_WHY) {
        tell_cause(out, home, change, templates);
        const vh_state *now = vh_home_state(home, event->device);
        if (now && now->value[event->field] != event->value) {
            vh_emit(out, "%s", templates->changed_since);
        }
    }
}
