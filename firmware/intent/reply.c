#include "intent/reply.h"

#include "intent/help.h"
#include "intent/questions.h"
#include "intent/roles.h"
#include "intent/time_replies.h"
#include "intent/writer.h"

#define MOST_DEVICES 12 /* that a reply tells of */
#define MOST_IN_ANSWER 6
#define ROLE(name) VH_BIT(VH_ROLE_##name)

typedef struct {
    vh_writer writer;
    bool started;
} reply;

static void begin_sentence(reply *r, const char *template)
{
    if (r->started && !r->writer.runs_on) {
        vh_write_template(&r->writer, r->writer.templates->between_sentences);
    }
    r->started = true;
    vh_write_template(&r->writer, template);
    r->writer.runs_on = false;
}

static const char *room_reading_template(const vh_templates *templates, const char *measures)
{
    if (vh_id_is(measures, "temperature")) {
        return templates->temperature;
    }
    return vh_id_is(measures, "humidity") ? templates->humidity : templates->illuminance;
}

/* The sentence about one field that is only read. */
static const char *reading_template(const vh_writer *w)
{
    const vh_templates *templates = w->templates;
    const vh_device *device = w->device;
    const vh_field *field = &device->kind->fields[w->field];
    int32_t value = w->state->value[w->field];
    if (value == VH_UNKNOWN) {
        return templates->not_reported;
    }
    if (device->kind->flat) {
        return room_reading_template(templates, field->measures);
    }
    if (field->choices && vh_id_is(field->measures, "presence")) {
        return value == VH_OFF ? templates->empty : templates->occupied;
    }
    if (vh_id_is(field->label.id, "value")) {
        return templates->sole_reading;
    }
    return vh_device_is_named(device) ? templates->reading : templates->nameless_reading;
}

/* Whether its fields have just these roles, and its numbers the units that the templates name. */
static bool has_usual_fields(const vh_device *device, vh_bits wanted)
{
    vh_bits roles = 0;
    VH_EACH_FIELD (i, device->fields) {
        const vh_field *field = &device->kind->fields[i];
        if (vh_bits_has(roles, field->role) ||
            (field->role == VH_ROLE_TARGET && !vh_id_is(field->unit, "°C")) ||
            (field->role == VH_ROLE_LEVEL && !vh_id_is(field->unit, "%"))) {
            return false;
        }
        roles |= VH_BIT(field->role);
    }
    return roles == wanted;
}

/* The one sentence that tells all of a usual lamp or AC; or NULL. */
static const char *usual_template(const vh_writer *w, bool on)
{
    if (has_usual_fields(w->device, ROLE(POWER) | ROLE(MODE) | ROLE(TARGET) | ROLE(SPEED))) {
        return on ? w->templates->thermostat_on : w->templates->thermostat_off;
    }
    bool is_lamp = vh_is_lamp(w->device->kind) &&
                   has_usual_fields(w->device, ROLE(POWER) | ROLE(LEVEL) | ROLE(COLOR_TEMP));
    return on && is_lamp ? w->templates->lamp_on : NULL;
}

/* The field to tell of first: the power, else the position, else the state, else the first one. */
static unsigned main_field(const vh_device *device)
{
    unsigned field = vh_power_field(device->kind);
    if (field == VH_NONE || !vh_bits_has(device->fields, field)) {
        field = vh_device_field_with_role(device, VH_ROLE_POSITION);
    }
    if (field == VH_NONE) {
        field = vh_device_field_with_role(device, VH_ROLE_STATE);
    }
    for (unsigned i = 0; field == VH_NONE && i < VH_MAX_FIELDS; i++) {
        if (vh_bits_has(device->fields, i)) {
            field = i;
        }
    }
    return field;
}

static const char *opening_template(const vh_writer *w)
{
    const vh_templates *templates = w->templates;
    const vh_field *field = &w->device->kind->fields[w->field];
    int32_t value = w->state->value[w->field];
    if (w->field == vh_power_field(w->device->kind)) {
        return value == VH_OFF ? templates->is_off : templates->is_on;
    }
    if (!field->choices && field->role == VH_ROLE_POSITION) {
        vh_range range = w->device->ranges[w->field];
        if (value == range.max) {
            return templates->is_open;
        }
        return value == range.min ? templates->is_closed : templates->is_partly_open;
    }
    if (!field->choices) {
        return templates->has_setting;
    }
    if (value == vh_field_choice(field, "open")) {
        return templates->is_open;
    }
    if (value == vh_field_choice(field, "closed")) {
        return templates->is_closed;
    }
    if (field->read_only && value == vh_field_choice(field, "detected")) {
        return templates->is_triggered;
    }
    bool is_state = field->role == VH_ROLE_STATE || vh_id_is(field->label.id, "state");
    return is_state ? templates->is_in_state : templates->has_setting;
}

static const char *detail_template(const vh_templates *templates, vh_role role)
{
    if (role == VH_ROLE_PLAYBACK || role == VH_ROLE_MUTE) {
        return templates->bare_detail;
    }
    return role == VH_ROLE_TARGET ? templates->target_detail : templates->detail;
}

/* The fields that are worth a mention although nobody asked. Of a device that is off, none is. */
static vh_bits unasked_details(const vh_writer *w)
{
    vh_bits details = 0;
    VH_EACH_FIELD (field, w->device->fields) {
        vh_role role = w->device->kind->fields[field].role;
        int32_t value = w->state->value[field];
        if (value != VH_UNKNOWN && role != VH_ROLE_TRACK &&
            !(role == VH_ROLE_MUTE && value == VH_OFF)) {
            details |= VH_BIT(field);
        }
    }
    return details;
}

static void tell_device(reply *r, vh_bits asked)
{
    vh_writer *w = &r->writer;
    const vh_device *device = w->device;
    w->field = main_field(device);
    if (w->state->value[w->field] == VH_UNKNOWN) {
        begin_sentence(r, w->templates->not_reported);
        return;
    }
    bool is_off = w->field == vh_power_field(device->kind) && w->state->value[w->field] == VH_OFF;
    vh_state unknown = vh_state_unknown();
    vh_bits missing = device->fields & ~vh_state_diff(w->state, &unknown);
    const char *usual = missing ? NULL : usual_template(w, !is_off);
    if (usual) {
        begin_sentence(r, usual);
        return;
    }
    begin_sentence(r, opening_template(w));
    vh_bits details = device->fields & (is_off ? asked : asked | unasked_details(w));
    details &= ~vh_device_linked_fields(device, VH_BIT(w->field));
    if (is_off && vh_is_lamp(device->kind)) {
        details = 0;
    }
    VH_EACH_FIELD (field, details & ~missing) {
        w->field = field;
        vh_write_template(w, detail_template(w->templates, device->kind->fields[field].role));
    }
    vh_write_template(w, w->templates->full_stop);
    VH_EACH_FIELD (field, asked == device->fields ? 0 : details & missing) {
        w->field = field;
        begin_sentence(r, w->templates->not_reported);
    }
}

/* Tells of a device as a whole, or of each reading that was asked for. */
static void tell(reply *r, vh_bits fields)
{
    vh_writer *w = &r->writer;
    const vh_kind *kind = w->device->kind;
    if (!w->state) {
        begin_sentence(r, w->templates->unreachable);
    } else if ((fields & vh_kind_writable(kind)) ||
               (kind->field_count == 1 && vh_id_is(kind->fields[0].label.id, "state"))) {
        tell_device(r, fields);
    } else {
        VH_EACH_FIELD (field, fields) {
            w->field = field;
            begin_sentence(r, reading_template(w));
        }
    }
}

/* The fields of a device that any step changes or asks about. */
static vh_bits fields_to_tell(const vh_home *home, const vh_plan *plan, unsigned device)
{
    vh_bits fields = 0;
    for (const vh_plan_step *step = plan->steps; step < plan->end; step++) {
        if (vh_set_has(&step->devices, device)) {
            fields |= step->kind ? step->fields : vh_asked_fields(home, &step->question, device);
        }
    }
    return fields;
}

/* Tells only what an answer turns on: that the lamp is on, and not how bright it is. */
static void tell_briefly(reply *r)
{
    vh_writer *w = &r->writer;
    w->field = main_field(w->device);
    if (!w->state || w->state->value[w->field] == VH_UNKNOWN) {
        begin_sentence(r, w->state ? w->templates->not_reported : w->templates->unreachable);
    } else if (!vh_kind_writable(w->device->kind)) {
        tell(r, VH_BIT(w->field));
    } else {
        begin_sentence(r, opening_template(w));
        vh_write_template(w, w->templates->full_stop);
    }
}

/* Tells that a player is paused or muted, if that is what was asked. Returns whether it did. */
static bool tell_player(reply *r, const vh_asked_state *asked)
{
    vh_writer *w = &r->writer;
    w->field = vh_deciding_field(w->device, asked);
    if (!w->state || w->field == VH_NONE || w->state->value[w->field] == VH_UNKNOWN) {
        return false;
    }
    vh_role role = w->device->kind->fields[w->field].role;
    if ((role != VH_ROLE_PLAYBACK && role != VH_ROLE_MUTE) ||
        !vh_device_is_active(w->device, w->state)) {
        return false;
    }
    begin_sentence(r, w->templates->is_in_state);
    vh_write_template(w, w->templates->full_stop);
    return true;
}

static void tell_answer(reply *r, const vh_home *home, const vh_question *question,
                        const vh_answer *answer)
{
    vh_writer *w = &r->writer;
    vh_opening opening = answer->opening;
    w->count = answer->count;
    w->total = answer->total;
    if (opening != VH_OPENS_PLAINLY) {
        begin_sentence(r, w->templates->openings[opening]);
        w->runs_on = opening == VH_OPENS_YES || opening == VH_OPENS_NO;
    }
    vh_set devices = opening == VH_OPENS_YES_ALL ? (vh_set){0} : answer->devices;
    if (!w->runs_on) {
        devices = vh_set_union(devices, answer->silent);
    }
    unsigned told = 0;
    VH_EACH (device, &devices) {
        if (told++ == MOST_IN_ANSWER) {
            w->count = vh_set_count(devices) - MOST_IN_ANSWER;
            begin_sentence(r, w->templates->more_devices);
            return;
        }
        w->device = &home->layout.devices[device];
        w->state = vh_home_state(home, device);
        if (answer->total > 1 && question->state.type && question->state.type != VH_ASKS_CHOICE) {
            tell_briefly(r);
        } else if (!tell_player(r, &question->state)) {
            tell(r, vh_asked_fields(home, question, device));
        }
    }
}

static void tell_state(reply *r, const vh_home *home, const vh_plan *plan)
{
    vh_writer *w = &r->writer;
    vh_set devices = {0};
    unsigned told = 0;
    for (const vh_plan_step *step = plan->steps; step < plan->end; step++) {
        vh_answer answer;
        if (VH_WITH_HOMES && vh_answer_question(home, step, &answer)) {
            tell_answer(r, home, &step->question, &answer);
        } else {
            devices = vh_set_union(devices, step->devices);
        }
    }
    VH_EACH (device, &devices) {
        vh_bits fields = fields_to_tell(home, plan, device);
        if (fields && told++ < MOST_DEVICES) {
            w->device = &home->layout.devices[device];
            w->state = vh_home_state(home, device);
            tell(r, fields);
        }
    }
    if (told > MOST_DEVICES) {
        w->count = told - MOST_DEVICES;
        begin_sentence(r, w->templates->more_devices);
    } else if (!r->started) {
        begin_sentence(r, w->templates->verdicts[VH_NO_SUCH_SETTING]);
    }
}

static const char *verdict_template(const vh_templates *templates, const vh_home *home,
                                    vh_verdict verdict)
{
    if (verdict == VH_KEPT && vh_store_has_failed(&home->store)) {
        return templates->kept_unsaved;
    }
    if (verdict == VH_WHICH_DEVICE && vh_layout_is_default(&home->layout)) {
        return templates->light_or_ac;
    }
    return templates->verdicts[verdict];
}

void vh_reply(vh_out *out, const vh_home *home, const vh_plan *plan)
{
    const vh_templates *templates =
        plan->language == VH_CHINESE ? &vh_chinese_templates : &vh_english_templates;
    reply r = {
        .writer = {.out = out, .layout = &home->layout, .plan = plan, .templates = templates}};
    if (plan->verdict == VH_UNDERSTOOD) {
        tell_state(&r, home, plan);
        return;
    }
    if (vh_plan_defers(plan) && vh_tell_deferral(out, home, plan)) {
        return;
    }
    if (plan->verdict == VH_OUT_OF_RANGE) {
        r.writer.device = &home->layout.devices[plan->device];
        r.writer.field = plan->field;
    }
    begin_sentence(&r, verdict_template(templates, home, plan->verdict));
    if (VH_WITH_HOMES && plan->verdict == VH_HELP) {
        vh_write_examples(&r.writer);
    }
}
