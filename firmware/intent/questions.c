#include "intent/questions.h"

#include "intent/forms.h"
#include "intent/roles.h"
#include "intent/scope.h"

static vh_bits topics_of(const vh_clause *clause)
{
    vh_bits topics = clause->topics;
    if (clause->has & (VH_IS(THERMAL) | VH_IS(THERMOSTAT))) {
        topics |= VH_TOPIC(TEMPERATURE);
    }
    if (clause->has & (VH_IS(SHADE) | VH_IS(BRIGHTER))) {
        topics |= VH_TOPIC(BRIGHTNESS);
    }
    return topics;
}

/* The first field that a topic word names in the home's own words, or 0. */
static vh_key named_field(const parser *p, const vh_clause *clause)
{
    for (const vh_token *token = clause->first; token < clause->end; token++) {
        if (token->meaning == VH_W_TOPIC &&
            vh_names_find(p->sentence->names, token->key, VH_NAME_FIELD, NULL)) {
            return token->key;
        }
    }
    return 0;
}

/* The devices that a question names, by its own words or by those that it borrows. */
static vh_set named_devices(const parser *p, const vh_clause *clause, bool has_topic)
{
    const vh_clause *from = has_topic ? clause : vh_scope_source(p, clause, vh_says_what);
    bool asks_of_it =
        clause->topics == VH_TOPIC(NAMED) && !vh_has_device(clause); /* "is it muted" */
    if (from && !asks_of_it) {
        return vh_scope_door_or_lock(p, from->named.devices, clause);
    }
    unsigned last = clause->has & VH_IS(PRONOUN) ? vh_scope_antecedent(p, clause) : VH_NONE;
    return last != VH_NONE ? vh_set_of(last) : (vh_set){0};
}

/* Where to look when no room is named: where the devices are, or those with that field. */
static vh_set rooms_by_default(const parser *p, const vh_question *question)
{
    vh_set devices = question->named;
    if (vh_set_is_empty(devices) && question->topics == VH_TOPIC(NAMED)) {
        devices = vh_names_devices(p->sentence->names, question->field, VH_NAME_FIELD);
    }
    return vh_set_is_empty(devices) ? vh_set_range(0, p->layout->room_count)
                                    : vh_layout_rooms_of(p->layout, devices);
}

/* Whether it asks for a cause, or about the past. The present state would be no answer to that. */
static bool asks_for_history(const vh_clause *clause)
{
    for (const vh_token *token = clause->first; token < clause->end; token++) {
        if ((token->meaning == VH_W_QUESTION && token->value == VH_QUESTION_WHY) ||
            (token->meaning == VH_W_PAST && token->value)) {
            return true;
        }
    }
    return false;
}

vh_verdict vh_plan_question(parser *p, const vh_clause *clause)
{
    if (asks_for_history(clause)) {
        return VH_NO_HISTORY;
    }
    bool blanket;
    vh_question question = {.topics = topics_of(clause), .field = named_field(p, clause)};
    if (p->sentence->scale) {
        question.topics |= VH_TOPIC(TEMPERATURE);
    }
    question.named = named_devices(p, clause, question.topics != 0);
    if (VH_WITH_HOMES) {
        vh_read_form(p, clause, &question);
    }
    question.is_overview = !question.topics && vh_set_is_empty(question.named);
    if (question.is_overview && !vh_says_where(clause)) {
        return VH_NOT_UNDERSTOOD;
    }
    question.rooms = vh_scope_rooms(p, clause, &blanket);
    bool searches = vh_form_searches(question.form) && !vh_scope_source(p, clause, vh_says_where) &&
                    (!p->sentence->says_here || question.form >= VH_FORM_HIGHEST);
    if (searches || vh_set_is_empty(question.rooms) || vh_scope_antecedent(p, clause) != VH_NONE) {
        question.rooms = rooms_by_default(p, &question);
    }
    question.rooms = vh_set_difference(question.rooms, p->clauses->except.rooms);
    vh_plan_step *step = vh_new_step(p, NULL, vh_devices_in(p->layout, &question.rooms));
    if (!step) {
        return VH_TOO_LONG;
    }
    question.named = vh_set_intersection(question.named, step->devices);
    if (VH_WITH_HOMES && p->clauses->has_exception && question.state.type) {
        vh_set excepted = vh_mentions_devices(p->layout, &p->clauses->except);
        question.named = vh_set_difference(question.named, excepted);
    }
    step->question = question;
    return vh_set_is_empty(question.rooms) ? VH_CONTRADICTORY : VH_UNDERSTOOD;
}

/* The topics under which a field falls. A thermostat's target is not the room's temperature. */
static vh_bits topics_of_field(const vh_device *device, unsigned index)
{
    const vh_field *field = &device->kind->fields[index];
    const char *measures = vh_device_measures(device, index);
    if (field->read_only) {
        if (vh_id_is(measures, "temperature")) {
            return VH_TOPIC(TEMPERATURE);
        }
        if (vh_id_is(measures, "humidity")) {
            return VH_TOPIC(HUMIDITY);
        }
        return vh_id_is(measures, "illuminance") ? VH_TOPIC(LUX) : 0;
    }
    if (field->role == VH_ROLE_SPEED) {
        return VH_FAN_TOPICS;
    }
    if (field->role == VH_ROLE_MODE) {
        return VH_TOPIC(MODE);
    }
    return vh_is_lamp(device->kind) ? VH_LIGHT_TOPICS : 0;
}

static vh_bits fields_under_topics(const vh_home *home, const vh_question *question, unsigned index)
{
    const vh_device *device = &home->layout.devices[index];
    vh_bits topics = question->topics, fields = 0;
    if (question->is_overview && device->kind->flat) {
        topics = VH_TOPIC(TEMPERATURE) | VH_TOPIC(HUMIDITY);
    }
    VH_EACH_FIELD (field, device->fields) {
        if (topics & topics_of_field(device, field)) {
            fields |= VH_BIT(field);
        }
    }
    VH_EACH_NAME (name, &home->names, question->field) {
        if (name->type == VH_NAME_FIELD && vh_set_has(&name->devices, index)) {
            fields |= VH_BIT(name->index);
        }
    }
    return fields;
}

/* Whether a room's own readings belong in the answer about a device: the thermostat's do. */
static bool wants_room_readings(const vh_layout *layout, const vh_question *question)
{
    const vh_kind *kind = layout->devices[vh_set_first(question->named)].kind;
    return kind->affects && !(vh_is_lamp(kind) && (question->topics & VH_TOPIC(TEMPERATURE)));
}

/* What to tell of a device when no field is asked about. */
static vh_bits fields_in_general(const vh_device *device)
{
    unsigned power = vh_power_field(device->kind);
    return power != VH_NONE && vh_bits_has(device->fields, power) ? VH_BIT(power) : device->fields;
}

static bool names_an_appliance(const char *names)
{
    static const char appliances[] = "freezer|fridge|refrigerator|oven|boiler|water heater|kettle|"
                                     "冰箱|冰柜|冷冻|冷藏|烤箱|热水器|水壶";
    for (vh_text rest = vh_text_of(names); rest.len; rest = vh_text_skip(rest, 1)) {
        if (vh_list_prefix(appliances, rest)) {
            return true;
        }
    }
    return false;
}

/* Whether the temperature that it measures is that of its own inside, and not the room's. */
static bool is_appliance(const vh_device *device)
{
    const vh_label *label = &device->label;
    return VH_WITH_HOMES &&
           (names_an_appliance(label->id) || names_an_appliance(label->names[VH_ENGLISH]) ||
            names_an_appliance(label->names[VH_CHINESE]));
}

vh_bits vh_asked_fields(const vh_home *home, const vh_question *question, unsigned index)
{
    const vh_device *device = &home->layout.devices[index];
    const vh_kind *kind = device->kind;
    vh_bits fields = fields_under_topics(home, question, index);
    bool is_named = vh_set_has(&question->named, index);
    if (fields && !is_named && (question->topics & VH_TOPIC(TEMPERATURE)) && is_appliance(device)) {
        return 0;
    }
    if (question->is_overview && !kind->flat) {
        return fields_in_general(device);
    }
    if (!is_named && !vh_set_is_empty(question->named)) {
        return kind->flat && wants_room_readings(&home->layout, question) ? fields : 0;
    }
    return is_named && !fields ? fields_in_general(device) : fields;
}
