#include "intent/reply.h"

#include "intent/questions.h"
#include "intent/roles.h"
#include "intent/writer.h"

#define MOST_DEVICES 32 /* that a reply tells of */
#define ROLE(name) VH_BIT(VH_ROLE_##name)

typedef struct {
    vh_writer writer;
    bool started;
} reply;

static void begin_sentence(reply *r, const char *template)
{
    if (r->started) {
        vh_write_template(&r->writer, r->writer.templates->between_sentences);
    }
    r->started = true;
    vh_write_template(&r->writer, template);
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
    if (device->kind->flat) {
        return room_reading_template(templates, field->measures);
    }
    if (field->choices && vh_id_is(field->measures, "presence")) {
        if (value == VH_UNKNOWN) {
            return templates->unreachable;
        }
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
    if (!field->choices) {
        return field->role == VH_ROLE_POSITION ? templates->is_partly_open : templates->has_setting;
    }
    if (value == vh_field_choice(field, "open")) {
        return templates->is_open;
    }
    if (value == vh_field_choice(field, "closed")) {
        return templates->is_closed;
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

static void tell_device(reply *r)
{
    vh_writer *w = &r->writer;
    const vh_device *device = w->device;
    w->field = main_field(device);
    if (w->state->value[w->field] == VH_UNKNOWN) {
        begin_sentence(r, w->templates->unreachable);
        return;
    }
    bool is_off = w->field == vh_power_field(device->kind) && w->state->value[w->field] == VH_OFF;
    const char *usual = usual_template(w, !is_off);
    if (usual) {
        begin_sentence(r, usual);
        return;
    }
    begin_sentence(r, opening_template(w));
    vh_bits details = device->fields & ~vh_device_linked_fields(device, VH_BIT(w->field));
    if (is_off && vh_is_lamp(device->kind)) {
        details = 0;
    }
    VH_EACH_FIELD (field, details) {
        w->field = field;
        vh_write_template(w, detail_template(w->templates, device->kind->fields[field].role));
    }
    vh_write_template(w, w->templates->full_stop);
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
        tell_device(r);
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
    for (const vh_step *step = plan->steps; step < plan->end; step++) {
        if (vh_set_has(&step->devices, device)) {
            fields |= step->kind ? step->fields : vh_asked_fields(home, &step->question, device);
        }
    }
    return fields;
}

static void tell_state(reply *r, const vh_home *home, const vh_plan *plan)
{
    vh_writer *w = &r->writer;
    vh_set devices = {0};
    unsigned told = 0;
    for (const vh_step *step = plan->steps; step < plan->end; step++) {
        devices = vh_set_union(devices, step->devices);
    }
    VH_EACH (device, &devices) {
        vh_bits fields = fields_to_tell(home, plan, device);
        if (!fields) {
            continue;
        }
        if (told++ == MOST_DEVICES) {
            begin_sentence(r, w->templates->more_items);
            return;
        }
        w->device = &home->layout.devices[device];
        w->state = vh_home_state(home, device);
        tell(r, fields);
    }
    if (!told) {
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
    if (plan->verdict == VH_OUT_OF_RANGE) {
        r.writer.device = &home->layout.devices[plan->device];
        r.writer.field = plan->field;
    }
    begin_sentence(&r, verdict_template(templates, home, plan->verdict));
}
