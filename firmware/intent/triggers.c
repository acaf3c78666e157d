#include "intent/triggers.h"

#include "intent/deferral.h"
#include "intent/narrowing.h"
#include "intent/roles.h"
#include "intent/times.h"

#define LINKING (VH_IS(AUXILIARY) | VH_IS(STATEMENT) | VH_IS(PRONOUN) | VH_IS(PARTICIPLE))

static bool is_threshold(const vh_token *token)
{
    return vh_is_cue(token, VH_CUE_OVER) || vh_is_cue(token, VH_CUE_UNDER);
}

/* "someone", "a leak", "empty", "goes off" */
static bool is_sensing(const vh_token *token)
{
    return vh_is_cue(token, VH_CUE_SENSED) || vh_is_cue(token, VH_CUE_UNSENSED);
}

/* Reads what is watched, and then its state. Returns the token after them, or NULL. */
static vh_token *read_words(parser *p, vh_token *token)
{
    vh_trigger *trigger = &p->trigger;
    for (;; token++) {
        vh_token *after_hold =
            p->deferral.holds ? NULL : vh_read_hold(p->sentence, token, &p->deferral.holds);
        token = after_hold ? after_hold : token;
        bool is_said = trigger->state.text.len > 0;
        bool names_device = !vh_set_is_empty(trigger->named.devices);
        if (token->meaning == VH_W_ROOM &&
            (!is_said || token->mark == VH_MARK_IN || vh_is_cue(token + 1, VH_CUE_THEN))) {
            vh_mentions_add(&trigger->named, token);
        } else if (is_sensing(token) && (!is_said || is_sensing(&trigger->state))) {
            trigger->senses = token->id ? token->id : trigger->senses;
            if (!vh_is_cue(&trigger->state, VH_CUE_UNSENSED)) {
                trigger->state = *token;
            }
        } else if (token->meaning == VH_W_DONE || vh_token_is(token, LINKING)) {
            continue;
        } else if (is_said) {
            return token;
        } else if (vh_token_is(token, VH_DEVICE_WORDS)) {
            vh_mentions_add(&trigger->named, token);
        } else if (!names_device && token->meaning == VH_W_TOPIC && token->id &&
                   token->value != VH_TOPIC_NAMED) {
            trigger->named.devices = vh_fans(p->sentence); /* "fan" is also a setting of an AC */
        } else if (token->meaning == VH_W_TOPIC && !trigger->topic.text.len) {
            trigger->topic = *token;
        } else if (is_threshold(token) && token[1].meaning == VH_W_NUMBER) {
            trigger->relation = token->value == VH_CUE_OVER ? '>' : '<';
            trigger->state = *++token;
        } else if (vh_token_is(token, VH_IS(POWER) | VH_IS(ON) | VH_IS(CHOICE))) {
            trigger->state = *token;
        } else {
            return names_device ? token : NULL; /* a detector's name may say it all */
        }
    }
}

static bool measures_one_of(const vh_device *device, unsigned field, const char *list)
{
    const char *measures = vh_device_measures(device, field);
    return measures && vh_list_find(list, vh_text_of(measures)) >= 0;
}

/* Whether a field that is a number is the one that the words mean. */
static bool is_number_meant(const parser *p, const vh_device *device, unsigned field)
{
    const vh_token *topic = &p->trigger.topic;
    bool is_read = device->kind->fields[field].read_only;
    if (!topic->text.len) {
        return is_read &&
               (measures_one_of(device, field, "temperature") ||
                (device->kind->field_count == 1 && !vh_set_is_empty(p->trigger.named.devices)));
    }
    switch (topic->value) {
    case VH_TOPIC_TEMPERATURE:
        return is_read && measures_one_of(device, field, "temperature");
    case VH_TOPIC_HUMIDITY:
        return is_read && measures_one_of(device, field, "humidity");
    case VH_TOPIC_LUX:
        return is_read && measures_one_of(device, field, "illuminance");
    default: {
        const vh_name *name =
            vh_names_find(p->sentence->names, topic->key, VH_NAME_FIELD, device->kind);
        return name && name->index == field;
    }
    }
}

/* The threshold in a field's own unit, or VH_UNKNOWN if its unit does not suit the field. */
static int32_t threshold_for(const vh_token *number, const vh_device *device, unsigned field)
{
    const char *unit = vh_device_unit(device, field);
    bool suits = number->unit == VH_UNIT_NONE || number->unit == VH_UNIT_NAMED;
    if (number->unit == VH_UNIT_NAMED) {
        suits = unit && number->key == vh_key_of(vh_text_of(unit));
    } else if (number->unit == VH_UNIT_PERCENT) {
        suits = vh_id_is(unit, "%");
    } else if (vh_id_is(unit, "°F")) {
        suits = suits || number->unit == VH_UNIT_DEGREES || number->unit == VH_UNIT_FAHRENHEIT;
    } else if (measures_one_of(device, field, "temperature")) {
        if (vh_may_be_fahrenheit(number)) {
            return vh_range_round(device->ranges[field], vh_to_celsius(number->value, false));
        }
        suits = suits || number->unit == VH_UNIT_DEGREES || number->unit == VH_UNIT_CELSIUS;
    }
    return suits ? vh_range_round(device->ranges[field], number->value) : VH_UNKNOWN;
}

/* The choice of a field that the words mean, or -1. */
static int choice_meant(const parser *p, const vh_device *device, unsigned index)
{
    const vh_trigger *trigger = &p->trigger;
    const vh_token *state = &trigger->state;
    const vh_field *field = &device->kind->fields[index];
    if (!state->text.len || is_sensing(state)) {
        bool fits = trigger->senses ? measures_one_of(device, index, trigger->senses)
                                    : !vh_set_is_empty(trigger->named.devices);
        bool senses = field->role == VH_ROLE_READING && vh_device_measures(device, index);
        return fits && senses ? !vh_is_cue(state, VH_CUE_UNSENSED) : -1;
    }
    if (vh_set_is_empty(trigger->named.devices)) {
        return -1;
    }
    if (state->meaning == VH_W_CHOICE) {
        VH_EACH_NAME (name, p->sentence->names, state->key) {
            if (name->type == VH_NAME_CHOICE && name->kind == device->kind &&
                name->index == index) {
                return name->choice;
            }
        }
        return -1;
    }
    bool on = state->meaning == VH_W_ON || state->value == VH_POWER_ON;
    switch (state->verb_class) {
    case VH_VERB_LOCKS:
        return vh_field_choice(field, on ? "unlocked" : "locked");
    case VH_VERB_ARMS:
        return vh_field_choice(field, on ? "armed" : "disarmed");
    default:
        if (index == vh_power_field(device->kind)) {
            return state->value == VH_POWER_TOGGLE ? -1 : on;
        }
        return vh_field_choice(field, on ? "open" : "closed");
    }
}

bool vh_condition_on(const parser *p, unsigned index, vh_condition *condition)
{
    const vh_device *device = &p->layout->devices[index];
    const vh_trigger *trigger = &p->trigger;
    VH_EACH_FIELD (field, device->fields) {
        int32_t value = VH_UNKNOWN;
        if (device->kind->fields[field].choices) {
            int choice = trigger->relation == '=' ? choice_meant(p, device, field) : -1;
            value = choice < 0 ? VH_UNKNOWN : choice;
        } else if (trigger->relation != '=' && is_number_meant(p, device, field)) {
            value = threshold_for(&trigger->state, device, field);
        }
        if (value != VH_UNKNOWN) {
            *condition = (vh_condition){index, field, trigger->relation, value};
            return true;
        }
    }
    return false;
}

static vh_set watchable(const parser *p)
{
    const vh_mentions *named = &p->trigger.named;
    vh_set fitting = {0};
    vh_set devices = vh_set_is_empty(named->rooms) && vh_set_is_empty(named->devices)
                         ? vh_set_range(0, p->layout->device_count)
                         : vh_mentions_devices(p->layout, named);
    VH_EACH (device, &devices) {
        vh_condition condition;
        if (vh_condition_on(p, device, &condition)) {
            vh_set_add(&fitting, device);
        }
    }
    return fitting;
}

/* Whether "someone" or "the temperature", with no place, means the room of the rule's devices. */
static bool is_local(const vh_trigger *trigger)
{
    bool is_presence = trigger->senses && vh_list_find(trigger->senses, VH_TEXT("presence")) >= 0;
    bool is_climate = trigger->relation != '=' && trigger->topic.value != VH_TOPIC_NAMED;
    return vh_set_is_empty(trigger->named.rooms) && vh_set_is_empty(trigger->named.devices) &&
           (is_presence || is_climate);
}

bool vh_take_trigger(parser *p)
{
    vh_token *first = vh_first_token(p->sentence), *from = first;
    while (from < p->sentence->end && !vh_is_cue(from, VH_CUE_WHEN)) {
        from++;
    }
    bool has_when = from < p->sentence->end;
    from = has_when ? from : first;
    p->trigger = (vh_trigger){.relation = '='};
    vh_token *to = read_words(p, has_when ? from + 1 : from);
    if (!to || to->meaning == VH_W_AND) {
        return false;
    }
    const char *start = has_when ? from->text.at + from->text.len : from->text.at;
    const char *end = to[-1].text.at + to[-1].text.len;
    if (p->notifies && end > start) {
        vh_set_last_step(p->plan, "notify", vh_text_trim((vh_text){start, (size_t)(end - start)}));
    }
    if (to->meaning == VH_W_BREAK && to->text.len) {
        to++;
    }
    vh_set fitting = watchable(p);
    bool is_clear = has_when || vh_is_cue(to, VH_CUE_THEN) || p->notifies ||
                    (p->deferral.holds && is_sensing(&p->trigger.state)); /* 没人十分钟后关灯 */
    if (!is_clear || vh_set_is_empty(fitting)) {
        return false;
    }
    p->deferral.keep = VH_KEEP_RULE;
    /* "It" would be the room or the reading, except in "when the fan has been on for an hour". */
    bool may_be_it = p->deferral.holds && !vh_set_is_empty(p->trigger.named.devices);
    p->last_device = may_be_it ? vh_set_single(fitting) : VH_NONE;
    p->watched_rooms = p->trigger.named.rooms;
    if (is_local(&p->trigger) && p->sentence->here == VH_NONE && vh_set_count(fitting) == 1) {
        p->watched_rooms = vh_layout_rooms_of(p->layout, fitting);
    }
    return vh_cut_deferral(p, from, to);
}

bool vh_place_trigger(parser *p, vh_set devices)
{
    const vh_layout *layout = p->layout;
    vh_set fitting = watchable(p);
    if (is_local(&p->trigger) && !vh_set_is_empty(devices)) {
        vh_set rooms = vh_layout_rooms_of(layout, devices);
        fitting = vh_set_intersection(fitting, vh_devices_in(layout, &rooms));
    }
    unsigned watched = vh_set_single(fitting);
    unsigned room = vh_set_single(vh_layout_rooms_of(layout, fitting));
    if (watched == VH_NONE && room != VH_NONE) {
        watched = vh_layout_room_sensors(layout, room); /* a room's own readings come first */
    }
    /* "If the light is on, turn it off" is meant once. As a rule it would hold the light off. */
    return watched != VH_NONE && vh_set_has(&fitting, watched) &&
           (!vh_set_has(&devices, watched) || p->deferral.holds) &&
           vh_condition_on(p, watched, &p->plan->deferral.condition);
}

/* Puts the state last, as a condition has it: "on the fan", 开门. A lamp that is 亮 is on. */
static void put_state_last(vh_sentence *sentence)
{
    for (vh_token *token = vh_first_token(sentence); token < sentence->end; token++) {
        if (token->meaning == VH_W_SHADE && vh_text_is(token->text, "亮")) {
            token->meaning = VH_W_ON;
        }
        if (vh_token_is(token, VH_IS(POWER) | VH_IS(ON)) && token + 1 < sentence->end) {
            const vh_token state = *token;
            token[0] = token[1];
            token[1] = state;
        }
    }
}

vh_set vh_read_event(parser *p)
{
    put_state_last(p->sentence);
    p->trigger = (vh_trigger){.relation = '='};
    const vh_token *to = read_words(p, vh_first_token(p->sentence));
    bool is_whole = to && to >= p->sentence->end && !p->deferral.holds;
    return is_whole && p->trigger.relation == '=' ? watchable(p) : (vh_set){0};
}
