/* Private to action.c and its helpers: one clause being read for one kind of device. */
#ifndef VH_INTENT_READER_H
#define VH_INTENT_READER_H

#include "intent/clauses.h"
#include "intent/plan.h"
#include "intent/roles.h"
#include "intent/uses.h"

/* Each field here is an index into the kind's fields, or VH_NONE. */
typedef struct {
    vh_sentence *sentence;
    const vh_name_index *names;
    const vh_token *word; /* being read: it is used once it sets a field or gives a direction */
    const vh_clause *clause;
    vh_meanings named; /* the meanings of the words that name the device */
    vh_plan_step *step;
    const vh_kind *kind;
    const vh_device *sample; /* one of the step's, by whose ranges an unclear number is judged */

    /* The kind's fields, by what they do. */
    unsigned power, level, thermostat, white, mode, speed, position, state, playback;

    unsigned topic_field; /* the field that the latest topic word names */
    unsigned moved;       /* the field that the direction moves, if a word says */
    int direction;
    int size; /* of a step with no number: -1, 0, 1 */
    bool direction_used;
    vh_verdict verdict;
} reader;

static inline bool has(const reader *r, vh_meanings meanings)
{
    return (r->clause->has & meanings) != 0;
}

static inline bool is_set(const reader *r, unsigned field)
{
    return field != VH_NONE && vh_bits_has(r->step->fields, field);
}

static inline bool device_has(const reader *r, unsigned field)
{
    return field != VH_NONE && vh_bits_has(r->sample->fields, field);
}

static inline const vh_field *field_at(const reader *r, unsigned field)
{
    return &r->kind->fields[field];
}

/* Whether the latest topic word names the speed. */
static inline bool at_speed(const reader *r)
{
    return r->speed != VH_NONE && r->topic_field == r->speed;
}

static inline void use(const reader *r, const vh_token *token)
{
    vh_use_token(r->sentence, token, VH_USED_AS_ACTION);
}

static inline void use_words(const reader *r, vh_meanings meanings)
{
    vh_use_words(r->sentence, r->clause, meanings, VH_USED_AS_ACTION);
}

/* Keeps the first reason to refuse. */
void vh_reader_refuse(reader *r, vh_verdict verdict);

/* Puts a value in the step. Refuses a field that cannot be set, and a value against another. */
void vh_reader_set(reader *r, unsigned field, vh_setting_type type, int32_t value);

/* Sets the choice with that id, and refuses a field that has none. */
void vh_reader_choose(reader *r, unsigned field, const char *id);

/* Notes a direction, for `field` or, with VH_NONE, for whichever the clause is about. */
void vh_reader_point(reader *r, int direction, unsigned field);

/* The field that a direction or a plain number applies to. */
unsigned vh_reader_moved_field(const reader *r);

/* The field that "warmer" moves: a thermostat's target, else a light's white. */
unsigned vh_reader_warmth_field(const reader *r);

/* The field that a token names in the home's own words. */
unsigned vh_reader_named_field(const reader *r, const vh_token *token);

#endif
