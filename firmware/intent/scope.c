#include "intent/scope.h"

#include "intent/implied.h"
#include "intent/lookup.h"
#include "intent/narrowing.h"
#include "intent/roles.h"

bool vh_says_where(const vh_clause *clause)
{
    return vh_has_room(clause) || (clause->has & VH_EVERY_ROOM_WORDS);
}

bool vh_says_what(const vh_clause *clause)
{
    return vh_has_device(clause) || (clause->has & VH_IS(EVERYTHING));
}

const vh_clause *vh_scope_source(const parser *p, const vh_clause *clause,
                                 bool (*says)(const vh_clause *))
{
    for (const vh_clause *after = clause + 1; after > p->clauses->at; after--) {
        const vh_clause *other = after - 1;
        if (other < clause && (other->mood == VH_MOOD_HANDS_OFF ||
                               (other->has & (VH_IS(OTHER_ROOM) | VH_IS(OTHER_DEVICE))))) {
            return NULL;
        }
        if (says(other)) {
            return other;
        }
    }
    const vh_clause *next = clause + 1;
    bool continues = next < p->clauses->end && next->mood != VH_MOOD_HANDS_OFF &&
                     !(next->has & (VH_OWN_VERB_WORDS | VH_FOREIGN_WORDS));
    return continues && says(next) ? next : NULL;
}

unsigned vh_scope_antecedent(const parser *p, const vh_clause *clause)
{
    if (p->last_device == VH_NONE || p->clauses->end > p->clauses->at + 1 ||
        vh_has_device(clause) || vh_says_where(clause) || clause->mood == VH_MOOD_COMPLAINT) {
        return VH_NONE;
    }
    /* "Set the volume to 30" is not about the lamp that was addressed last. */
    vh_set implied = vh_implied_by_names(p->sentence, clause);
    bool is_about_another = !vh_set_is_empty(implied) && !vh_set_has(&implied, p->last_device) &&
                            !(clause->has & VH_IS(PRONOUN));
    return is_about_another ? VH_NONE : p->last_device;
}

/* The rooms of "everywhere" and "the others". None for "the other lights" and "all in here". */
static vh_set blanket_rooms(const parser *p, bool says_others)
{
    bool has_contrast = !vh_set_is_empty(p->named_rooms) || !vh_set_is_empty(p->spared) ||
                        p->clauses->has_exception;
    if (p->sentence->says_here && p->sentence->here != VH_NONE && !says_others &&
        !vh_tokens_find(p->sentence->slots, p->sentence->end, VH_IS(HOUSE))) {
        return vh_set_of(p->sentence->here);
    }
    if ((says_others || p->sentence->says_here) && !has_contrast) {
        return (vh_set){0};
    }
    vh_set every_room = vh_set_range(0, p->layout->room_count);
    return says_others ? vh_set_difference(every_room, p->named_rooms) : every_room;
}

/* In "all the shades and drapes downstairs", the place at the end serves both. */
static bool shares_next_place(const parser *p, const vh_clause *clause)
{
    const vh_clause *next = clause + 1;
    return next < p->clauses->end && next->mood == VH_MOOD_FRAGMENT && next->joint == VH_W_AND &&
           !vh_has_room(clause) && !(clause->has & VH_IS(HOUSE)) && vh_has_room(next) &&
           vh_token_is(next->first, VH_DEVICE_WORDS) && next->first->is_plural;
}

vh_set vh_scope_rooms(const parser *p, const vh_clause *clause, bool *blanket)
{
    const vh_clause *from = vh_scope_source(p, clause, vh_says_where);
    *blanket = p->clauses->has_exception || (from && (from->has & VH_EVERY_ROOM_WORDS));
    if (from == clause && !vh_has_room(clause) && clause > p->clauses->at &&
        vh_has_room(clause - 1) && clause[-1].mood != VH_MOOD_COMMAND &&
        clause[-1].mood != VH_MOOD_HANDS_OFF && !(clause->has & (VH_IS(HOUSE) | VH_IS(OTHERS)))) {
        from = clause - 1; /* "it's dark in the kitchen, turn on all the lights" */
    }
    if (from == clause && shares_next_place(p, clause)) {
        from = clause + 1;
    }
    if (from && vh_has_room(from)) {
        return from->named.rooms;
    }
    if (*blanket) {
        return blanket_rooms(p, from && (from->has & VH_IS(OTHERS)));
    }
    if (p->sentence->says_here && p->sentence->here != VH_NONE) {
        return vh_set_of(p->sentence->here);
    }
    unsigned device = vh_scope_antecedent(p, clause);
    return device != VH_NONE ? vh_set_of(p->layout->devices[device].room) : p->watched_rooms;
}

/*
 * Whether an action may be about these devices. It implies lamps or thermostats only as the usual
 * ones for its words, so that "50%" suits a curtain too.
 */
static bool may_suit(const parser *p, const vh_set *devices, const vh_set *implied)
{
    const vh_kind *kind = p->layout->devices[vh_set_first(*devices)].kind;
    return vh_set_is_empty(*implied) || vh_sets_overlap(devices, implied) ||
           !(vh_is_lamp(kind) || vh_is_thermostat(kind));
}

/* "Everything" leaves out what is guarded. */
static vh_set everything(const vh_layout *layout)
{
    vh_set devices = vh_devices_where(layout, vh_is_for_comfort);
    VH_EACH (device, &devices) {
        if (vh_device_is_guarded(&layout->devices[device])) {
            vh_set_remove(&devices, device);
        }
    }
    return devices;
}

/* What the other clauses imply, if they agree: "it's too dark in the kitchen, turn it up". */
static vh_set implied_by_context(const parser *p, const vh_clause *clause)
{
    vh_set agreed = {0};
    for (const vh_clause *other = p->clauses->at; other < p->clauses->end; other++) {
        vh_set implied = vh_implied_devices(p->sentence, other);
        if (vh_set_is_empty(implied) || (other->mood == VH_MOOD_COMMAND && other > clause)) {
            continue;
        }
        if (!vh_set_is_empty(agreed) && !vh_set_equals(agreed, implied)) {
            return (vh_set){0};
        }
        agreed = implied;
    }
    return agreed;
}

/* Every device of the kinds that follow "except": 除了厨房的灯都关掉. */
static vh_set excepted_kinds(const parser *p)
{
    vh_set devices = {0};
    for (unsigned i = 0; i < p->layout->kind_count; i++) {
        if (vh_sets_overlap(&p->layout->devices_of_kind[i], &p->clauses->except.devices)) {
            devices = vh_set_union(devices, p->layout->devices_of_kind[i]);
        }
    }
    return devices;
}

/* The devices that have the same name as the clause's room, and are in it: "turn on the attic". */
static vh_set namesakes_of_room(const parser *p, const vh_clause *clause)
{
    const vh_token *room = vh_clause_find(clause, VH_W_ROOM);
    if (!room) {
        return (vh_set){0};
    }
    vh_set named = vh_names_devices(p->sentence->names, room->key, VH_NAME_DEVICE);
    const vh_token *verb = vh_clause_find(clause, VH_W_POWER);
    if (verb && verb->verb_class == VH_VERB_OPENS && vh_text_is(room->text, "garage")) {
        named = vh_devices_of_kinds(p->layout, "door"); /* a garage is opened by its door */
    }
    return vh_set_intersection(named, vh_layout_devices(p->layout, (unsigned)room->value, NULL));
}

static vh_targets last_resort(const parser *p, const vh_clause *clause)
{
    vh_targets targets = {.devices = implied_by_context(p, clause), .named = VH_IS(THERMOSTAT)};
    if (vh_set_is_empty(targets.devices)) {
        targets.devices = excepted_kinds(p);
    }
    if (vh_set_is_empty(targets.devices)) {
        targets = (vh_targets){.devices = namesakes_of_room(p, clause), .named = VH_IS(KIND)};
    }
    return targets;
}

vh_targets vh_scope_targets(const parser *p, const vh_clause *clause, const vh_clause *action)
{
    const vh_clause *from = vh_scope_source(p, clause, vh_says_what);
    if (from == clause && vh_has_device(clause)) {
        return (vh_targets){from->named.devices, from, from->has & VH_DEVICE_WORDS};
    }
    vh_set implied = vh_implied_devices(p->sentence, action);
    /* "warmer" and "make it warm" suit a light as well as the AC. */
    bool is_warmth = (action->has & VH_IS(WARMER)) ||
                     ((action->has & VH_IS(THERMAL)) && (action->has & VH_IS(PRONOUN)));
    if (from && vh_has_device(from) &&
        (may_suit(p, &from->named.devices, &implied) ||
         (!vh_says_where(clause) && is_warmth && !action->topics))) {
        return (vh_targets){from->named.devices, from, from->has & VH_DEVICE_WORDS};
    }
    unsigned device = vh_scope_antecedent(p, clause);
    if (device != VH_NONE) {
        vh_set last = vh_set_of(device);
        return may_suit(p, &last, &implied) ? (vh_targets){last, NULL, VH_IS(KIND)}
                                            : (vh_targets){0};
    }
    if (!vh_set_is_empty(implied)) {
        return (vh_targets){.devices = implied};
    }
    return from ? (vh_targets){.devices = everything(p->layout)} : last_resort(p, clause);
}

vh_set vh_scope_door_or_lock(const parser *p, vh_set devices, const vh_clause *action)
{
    if (vh_set_count(devices) < 2) {
        return devices;
    }
    vh_set locks = vh_devices_where(p->layout, vh_is_lock);
    vh_set chosen = vh_clause_locks(action) ? vh_set_intersection(devices, locks)
                                            : vh_set_difference(devices, locks);
    return vh_set_is_empty(chosen) ? devices : chosen;
}

const vh_clause *vh_scope_action(const parser *p, const vh_clause *clause)
{
    const vh_clause *end = p->clauses->end, *before = clause, *after = clause;
    while (before > p->clauses->at && before->mood == VH_MOOD_FRAGMENT &&
           !(before->has & VH_IS(VERB))) {
        before--;
    }
    while (after + 1 < end && after->mood == VH_MOOD_FRAGMENT) {
        after++;
    }
    if (clause->language == VH_ENGLISH && (clause->has & after->has & VH_IS(VERB)) &&
        after->joint == VH_W_BREAK && vh_has_device(clause) && vh_has_device(after)) {
        return NULL; /* "make me a coffee, turn the fan on" are two requests */
    }
    const vh_token *verb = vh_tokens_find(before->first, before->end, VH_ACTION_WORDS);
    const vh_token *target = vh_tokens_find(before->first, before->end, VH_TARGET_WORDS);
    bool verb_first = verb && target && verb < target;
    if (before->mood == VH_MOOD_COMMAND &&
        (after->mood != VH_MOOD_COMMAND || verb_first || (after->has & VH_IS(VERB)))) {
        return before;
    }
    return after->mood == VH_MOOD_COMMAND ? after : NULL;
}

static void settle_fan(parser *p, vh_clause *clause, vh_token *word)
{
    vh_set fans = vh_fans(p->sentence);
    const vh_clause *place = vh_scope_source(p, clause, vh_says_where);
    vh_mentions there = {.devices = fans};
    /* In "the bedroom light and the fan", no word speaks of an AC. */
    bool is_listed = clause->mood == VH_MOOD_FRAGMENT && !vh_says_where(clause);
    if (place && !is_listed) {
        there.rooms = place->named.rooms;
    }
    bool names_another = !vh_set_is_empty(vh_set_difference(clause->named.devices, fans));
    if (names_another || vh_set_is_empty(fans) ||
        vh_set_is_empty(vh_mentions_devices(p->layout, &there))) {
        return;
    }
    clause->topics &= ~VH_BIT(word->value);
    vh_token_name_devices(p->sentence, word, vh_has_device(clause) ? clause->named.devices : fans);
    vh_mentions_add(&clause->named, word);
    clause->has |= vh_token_meaning(word);
}

void vh_scope_settle_fans(parser *p)
{
    for (vh_clause *clause = p->clauses->at; clause < p->clauses->end; clause++) {
        vh_token *word = p->sentence->slots + (clause->first - p->sentence->slots);
        for (; word < clause->end; word++) {
            if (word->meaning == VH_W_TOPIC && word->id && word->value != VH_TOPIC_NAMED) {
                settle_fan(p, clause, word);
            }
        }
    }
}
