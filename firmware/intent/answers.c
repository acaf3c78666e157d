#include "intent/answers.h"

#include "intent/questions.h"
#include "intent/roles.h"
#include "intent/tokens.h"

static bool is_choice(const vh_field *field, int32_t value, vh_key choice)
{
    return vh_key_of(vh_list_item(field->choices, (unsigned)value)) == choice ||
           vh_key_of(vh_field_choice_name(field, value, VH_ENGLISH)) == choice ||
           vh_key_of(vh_field_choice_name(field, value, VH_CHINESE)) == choice;
}

static unsigned field_with_choice(const vh_device *device, vh_key choice)
{
    VH_EACH_FIELD (index, device->fields) {
        const vh_field *field = &device->kind->fields[index];
        for (unsigned i = 0; i < vh_list_count(field->choices); i++) {
            if (is_choice(field, (int32_t)i, choice)) {
                return index;
            }
        }
    }
    return VH_NONE;
}

static unsigned opening_field(const vh_device *device)
{
    unsigned field = field_with_choice(device, vh_key_of(VH_TEXT("closed")));
    return field != VH_NONE ? field : vh_device_field_with_role(device, VH_ROLE_POSITION);
}

unsigned vh_deciding_field(const vh_device *device, const vh_asked_state *asked)
{
    unsigned power = vh_power_field(device->kind);
    switch (asked->type) {
    case VH_ASKS_ON:
        return power != VH_NONE ? power : field_with_choice(device, vh_key_of(VH_TEXT("cleaning")));
    case VH_ASKS_OPEN:
        return opening_field(device);
    case VH_ASKS_ON_OR_OPEN:
        return power != VH_NONE ? power : opening_field(device);
    case VH_ASKS_DETECTED:
        return vh_device_field_with_role(device, VH_ROLE_READING);
    default:
        return field_with_choice(device, asked->choice);
    }
}

static bool is_in_state(const vh_device *device, const vh_state *state, unsigned index,
                        const vh_asked_state *asked)
{
    const vh_field *field = &device->kind->fields[index];
    int32_t value = state->value[index];
    if (asked->type == VH_ASKS_CHOICE) {
        unsigned power = vh_power_field(device->kind); /* a TV that is off is not playing */
        return is_choice(field, value, asked->choice) &&
               (power == VH_NONE || power == index || state->value[power] != VH_OFF);
    }
    if (!field->choices) {
        return value > device->ranges[index].min;
    }
    int cleaning = vh_field_choice(field, "cleaning"); /* a vacuum that is paused is not running */
    if (cleaning >= 0) {
        return value == cleaning;
    }
    int closed = vh_field_choice(field, "closed");
    return value != (closed >= 0 ? closed : VH_OFF);
}

/* The device with the highest or the lowest reading. */
static bool find_extreme(const vh_home *home, const vh_plan_step *step, vh_answer *answer)
{
    int32_t best = 0;
    VH_EACH (device, &step->devices) {
        const vh_state *state = vh_home_state(home, device);
        VH_EACH_FIELD (field, vh_asked_fields(home, &step->question, device)) {
            int32_t value = state ? state->value[field] : VH_UNKNOWN;
            if (value == VH_UNKNOWN) {
                continue;
            }
            if (vh_id_is(vh_device_unit(&home->layout.devices[device], field), "°F")) {
                value = vh_to_celsius(value, false);
            }
            value = step->question.form == VH_FORM_HIGHEST ? value : -value;
            if (answer->total++ == 0 || value > best) {
                best = value;
                answer->devices = vh_set_of(device);
            }
        }
    }
    return answer->total > 0;
}

/* Chooses how to open, and tells of the `others` where they are the reason for a "no". */
static void conclude(vh_form form, vh_set others, vh_answer *answer)
{
    bool is_certain = vh_set_is_empty(answer->silent), holds_for_all = vh_set_is_empty(others);
    if (form == VH_FORM_COUNT) {
        answer->opening = VH_OPENS_COUNT;
    } else if (form == VH_FORM_WHICH) {
        answer->opening = answer->count || !is_certain ? VH_OPENS_PLAINLY : VH_OPENS_NONE;
    } else if (form == VH_FORM_ANY && answer->count) {
        answer->opening = VH_OPENS_YES;
    } else if (form == VH_FORM_ALL && !holds_for_all) {
        answer->opening = VH_OPENS_NO;
        answer->devices = others;
    } else if (is_certain && holds_for_all) {
        answer->opening =
            form == VH_FORM_ALL && answer->total > 1 ? VH_OPENS_YES_ALL : VH_OPENS_YES;
    } else if (is_certain && !answer->count && form == VH_FORM_ANY && answer->total > 1) {
        answer->opening = VH_OPENS_NO_NONE;
    } else if (answer->count && answer->total > 2) {
        answer->opening = VH_OPENS_COUNT; /* some are, and some are not */
    } else {
        answer->opening = is_certain && !answer->count ? VH_OPENS_NO : VH_OPENS_PLAINLY;
        answer->devices = vh_set_union(answer->devices, others);
    }
}

bool vh_answer_question(const vh_home *home, const vh_plan_step *step, vh_answer *answer)
{
    const vh_question *question = &step->question;
    *answer = (vh_answer){0};
    if (step->kind || question->form == VH_FORM_REPORT) {
        return false;
    }
    if (question->form == VH_FORM_HIGHEST || question->form == VH_FORM_LOWEST) {
        return find_extreme(home, step, answer);
    }
    if (!question->state.type) {
        answer->opening = VH_OPENS_TOTAL;
        answer->total = vh_set_count(question->named);
        return !question->is_overview;
    }
    vh_set others = {0};
    VH_EACH (index, &question->named) {
        const vh_device *device = &home->layout.devices[index];
        const vh_state *state = vh_home_state(home, index);
        unsigned field = vh_deciding_field(device, &question->state);
        if (field == VH_NONE) {
            continue;
        }
        answer->total++;
        if (!state || state->value[field] == VH_UNKNOWN) {
            vh_set_add(&answer->silent, index);
        } else if (is_in_state(device, state, field, &question->state) == question->state.holds) {
            vh_set_add(&answer->devices, index);
        } else {
            vh_set_add(&others, index);
        }
    }
    answer->count = vh_set_count(answer->devices);
    if (answer->total == 0) {
        answer->opening = VH_OPENS_NO_DEVICE;
        return vh_set_count(question->named) > 1; /* the state of a single device says more */
    }
    conclude(question->form, others, answer);
    return true;
}
