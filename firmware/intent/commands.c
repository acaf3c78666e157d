/* A command becomes a step for each kind of device that it addresses. */
#include "intent/action.h"
#include "intent/choosing.h"
#include "intent/operations.h"
#include "intent/roles.h"
#include "intent/scope.h"

typedef struct {
    const vh_clause *clause, *action;
    vh_meanings named;
    vh_set rooms;
    bool blanket; /* it covers its rooms whole, and so passes over those that lack the device */
} command;

/* The step to add to: one with the same devices, else a new one. NULL if none is left. */
static vh_plan_step *step_for(parser *p, const vh_kind *kind, vh_set devices)
{
    for (vh_plan_step *step = p->plan->steps; step < p->plan->end; step++) {
        if (step->kind == kind && vh_set_equals(step->devices, devices)) {
            return step;
        }
    }
    return vh_new_step(p, kind, devices);
}

/* "dim the kitchen light and the bedroom light to 20": a bare level at the end serves both. */
static bool shares_next_level(const parser *p, const vh_clause *clause)
{
    const vh_clause *next = clause + 1;
    return next < p->clauses->end && next->mood == VH_MOOD_COMMAND && next->joint == VH_W_AND &&
           vh_has_room(next) && (next->has & VH_IS(NUMBER)) &&
           !(next->has & (VH_IS(VERB) | VH_COMMAND_WORDS)) &&
           vh_set_equals(next->named.devices, clause->named.devices) &&
           (clause->has & VH_DIRECTION_WORDS) && !(clause->has & VH_VALUE_WORDS) &&
           vh_clause_find(next, VH_W_NUMBER)->mark == VH_MARK_TO;
}

static bool is_in_range(const vh_device *device, unsigned field, vh_setting setting)
{
    vh_range range = device->ranges[field];
    if (device->kind->fields[field].choices || setting.type == VH_MOVE_TO_END) {
        return true;
    }
    if (setting.type == VH_MOVE_BY) {
        int64_t span = (int64_t)range.max - range.min;
        return setting.value <= span && -setting.value <= span;
    }
    const vh_field *usual = &device->kind->fields[field];
    if (usual->role == VH_ROLE_COLOR_TEMP && vh_range_contains(usual->range, setting.value)) {
        return true; /* "warm white" is as warm as this lamp can be */
    }
    return vh_range_contains(range, setting.value) ||
           vh_range_contains(range, vh_range_round(range, setting.value));
}

/* Checks each device's own range, and leaves out the devices that have none of the fields. */
static vh_verdict fit_devices(parser *p, vh_plan_step *step)
{
    vh_bits lacking = step->fields;
    VH_EACH (index, &step->devices) {
        const vh_device *device = &p->layout->devices[index];
        vh_bits fields = device->fields & step->fields;
        VH_EACH_FIELD (field, fields) {
            if (!is_in_range(device, field, step->settings[field])) {
                p->plan->device = index;
                p->plan->field = field;
                return VH_OUT_OF_RANGE;
            }
        }
        lacking &= ~fields;
        if (!fields) {
            vh_set_remove(&step->devices, index);
        }
    }
    return lacking ? VH_NO_SUCH_SETTING : VH_UNDERSTOOD;
}

static vh_verdict read_step(parser *p, const command *c, vh_plan_step *step)
{
    p->faulty_word = vh_clause_find(c->action, VH_W_TOPIC); /* a fan that the home lacks */
    vh_verdict verdict = vh_action_read(p->sentence, c->action, c->named, step);
    if (!verdict && shares_next_level(p, c->clause)) {
        verdict = vh_action_read(p->sentence, c->clause + 1, c->named, step);
    }
    return verdict ? verdict : fit_devices(p, step);
}

static const vh_kind *first_kind(const vh_layout *layout, vh_set devices)
{
    return layout->devices[vh_set_first(devices)].kind;
}

static vh_verdict add_steps(parser *p, const command *c, vh_set devices)
{
    const vh_layout *layout = p->layout;
    for (unsigned i = 0; i < layout->kind_count && !vh_set_is_empty(devices); i++) {
        vh_set alike = vh_set_intersection(devices, layout->devices_of_kind[i]);
        if (vh_set_is_empty(alike)) {
            continue;
        }
        vh_plan_step *step = step_for(p, layout->kinds[i], alike);
        vh_verdict verdict = step ? read_step(p, c, step) : VH_TOO_LONG;
        if (verdict) {
            return verdict;
        }
        devices = vh_set_difference(devices, alike);
    }
    return VH_UNDERSTOOD;
}

/* Asks for the room, unless no answer would make the command one that can be carried out. */
static vh_verdict ask_which_room(parser *p, const command *c, vh_set devices)
{
    const vh_kind *kind = first_kind(p->layout, devices);
    vh_set alike = vh_set_intersection(devices, vh_layout_devices(p->layout, VH_ALL_ROOMS, kind));
    vh_plan_step trial = {.kind = kind, .devices = alike};
    vh_verdict verdict = vh_set_equals(alike, devices) ? read_step(p, c, &trial) : VH_UNDERSTOOD;
    p->plan->candidates = devices;
    return verdict ? verdict : VH_WHICH_ROOM;
}

/* Whether the devices of a room go together, as its lights and its curtains do. */
static bool go_together(const vh_layout *layout, vh_set devices)
{
    const vh_kind *kind = first_kind(layout, devices);
    vh_set others = vh_set_difference(devices, vh_layout_devices(layout, VH_ALL_ROOMS, kind));
    return vh_set_is_empty(others) && (kind->grouped || vh_is_cover(kind));
}

/* Checks that a command which names its rooms means something clear in each of them. */
static vh_verdict check_rooms(parser *p, const command *c, vh_set rooms, vh_set wanted)
{
    const vh_clause *clause = c->clause;
    if (!vh_set_equals(vh_layout_rooms_of(p->layout, wanted), rooms)) {
        p->faulty_word = vh_tokens_find(clause->first, clause->end, VH_DEVICE_WORDS);
        return p->faulty_word ? VH_NO_SUCH_DEVICE : VH_NO_SUCH_SETTING;
    }
    if (vh_sets_overlap(&wanted, &p->spared)) {
        return VH_CONTRADICTORY;
    }
    return VH_UNDERSTOOD;
}

/* Where a room has several devices that fit, narrows `wanted` to those meant, or asks. */
static vh_verdict choose_devices(parser *p, const vh_token *word, vh_set *wanted)
{
    if (vh_layout_is_default(p->layout) || vh_wants_each(p, word) ||
        vh_set_count(*wanted) == vh_set_count(vh_layout_rooms_of(p->layout, *wanted))) {
        return VH_UNDERSTOOD;
    }
    bool names_one = word && (word->is_partial || word->is_specific);
    if (!names_one && go_together(p->layout, *wanted)) {
        return VH_UNDERSTOOD;
    }
    vh_set players = vh_choose_players(p, word, *wanted);
    if (vh_set_is_empty(players)) {
        p->plan->candidates = *wanted;
        return VH_WHICH_ONE;
    }
    *wanted = players;
    return VH_UNDERSTOOD;
}

/* Plans the command for one of the things that it addresses, which may be any of `fitting`. */
static vh_verdict add_target(parser *p, const command *c, const vh_token *word, vh_set fitting)
{
    const vh_clause *clause = c->clause;
    fitting = vh_scope_door_or_lock(p, vh_choose_settable(p->layout, fitting), c->action);
    for (const vh_plan_step *step = p->plan->steps;
         (clause->has & VH_IS(OTHERS)) && step < p->plan->end; step++) {
        fitting = vh_set_difference(fitting, step->devices);
    }
    if (vh_set_is_empty(fitting)) {
        return VH_NO_SUCH_SETTING;
    }
    unsigned sole = vh_set_single(fitting);
    bool has_own_name =
        !vh_has_room(clause) && sole != VH_NONE && vh_device_is_named(&p->layout->devices[sole]);
    vh_set rooms = has_own_name && !c->blanket && !p->sentence->says_here ? (vh_set){0} : c->rooms;
    rooms = vh_choose_rooms(p, clause, word, rooms, &fitting);
    if (vh_set_is_empty(rooms)) {
        return ask_which_room(p, c, fitting);
    }
    vh_set wanted = vh_set_intersection(fitting, vh_devices_in(p->layout, &rooms));
    vh_verdict verdict = c->blanket ? VH_UNDERSTOOD : check_rooms(p, c, rooms, wanted);
    if (!verdict && !c->blanket) {
        verdict = choose_devices(p, word, &wanted);
    }
    if (verdict) {
        return verdict;
    }
    /* A room that is excepted in one clause may be named in another. */
    bool named_apart = (vh_has_room(clause) || has_own_name) && p->plan->end > p->plan->steps &&
                       !(clause->has & VH_EVERY_ROOM_WORDS);
    if (p->clauses->has_exception && !named_apart) {
        wanted = vh_set_difference(wanted, vh_mentions_devices(p->layout, &p->clauses->except));
    }
    return add_steps(p, c, vh_set_difference(wanted, p->spared));
}

/* Each word for a device must find one. Words in a row that name one thing share their set. */
static vh_verdict add_named_targets(parser *p, const command *c, const vh_clause *source)
{
    const vh_set *previous = NULL;
    for (const vh_token *token = source->first; token < source->end; token++) {
        if (!vh_token_is(token, VH_NAMING_WORDS) || token->devices == previous) {
            continue;
        }
        previous = token->devices;
        if (token->meaning == VH_W_ILLUMINATE && (source->has & VH_DEVICE_WORDS)) {
            continue; /* "light up the strip" names the strip alone */
        }
        vh_verdict verdict = add_target(p, c, token, *token->devices);
        if (verdict) {
            return verdict;
        }
    }
    return VH_UNDERSTOOD;
}

vh_verdict vh_plan_command(parser *p, const vh_clause *clause, const vh_clause *action)
{
    vh_targets targets = vh_scope_targets(p, clause, action);
    command c = {.clause = clause, .action = action, .named = targets.named};
    c.rooms = vh_scope_rooms(p, clause, &c.blanket);
    if (vh_names_place_to_clean(p->sentence, action)) {
        if (p->clauses->has_exception || !vh_set_is_empty(p->spared)) {
            return VH_NO_SUCH_SETTING; /* a vacuum cannot be told to leave a room out */
        }
        c.rooms = (vh_set){0};
    }
    if (vh_set_is_empty(targets.devices)) {
        bool is_addressed = !vh_set_is_empty(c.rooms) || (clause->has & VH_IS(PRONOUN));
        return is_addressed ? VH_WHICH_DEVICE : VH_NOT_UNDERSTOOD;
    }
    vh_verdict verdict = targets.source ? add_named_targets(p, &c, targets.source)
                                        : add_target(p, &c, NULL, targets.devices);
    p->named_rooms = vh_set_union(p->named_rooms, clause->named.rooms);
    return verdict;
}
