/*
 * A kind of device is data. Tools, schemas, validation, policy, language and pictures go by the
 * roles and flags here, and never by a kind's name. home/builtin_kinds.c has the built-in kinds.
 */
#ifndef VH_HOME_KINDS_H
#define VH_HOME_KINDS_H

#include "base/number.h"
#include "base/set.h"
#include "home/label.h"

/* What a field is for. Where a role has fixed choices, their order is given here. */
typedef enum {
    VH_ROLE_NONE,
    VH_ROLE_POWER,    /* two choices: off, then on */
    VH_ROLE_LEVEL,    /* how strongly it works: brightness, volume, flow */
    VH_ROLE_POSITION, /* how far it is open; the minimum is closed */
    VH_ROLE_TARGET,   /* the value at which it keeps what the field `measures` */
    VH_ROLE_MODE,     /* a choice of what it does */
    VH_ROLE_SPEED,    /* choices from slow to fast, and perhaps "auto" after them */
    VH_ROLE_STATE,    /* its main choice; the first is the state of rest: locked, closed, docked */
    VH_ROLE_COLOR,    /* choices that name colours; "#rrggbb" sets the nearest */
    VH_ROLE_COLOR_TEMP, /* in kelvin */
    VH_ROLE_PLAYBACK,   /* two choices: paused, then playing */
    VH_ROLE_MUTE,       /* two choices: audible, then muted */
    VH_ROLE_TRACK,      /* a place in a playlist */
    VH_ROLE_READING, /* what it measures or detects; with two choices, the second is "detected" */
} vh_role;

/* Their names, as a '|' list. */
extern const char vh_roles[];

enum { VH_OFF, VH_ON }; /* the values of a field with two fixed choices */

typedef struct {
    vh_label label;
    const char *description; /* for a model; or NULL */
    vh_role role;

    /* A field is either a choice, whose value is an index into this '|' list... */
    const char *choices;
    const char *choice_names[VH_LANGUAGE_COUNT]; /* one for each choice; NULL for the ids */
    vh_bits reported_choices; /* those that a device reports, and that no schema offers */

    /* ...or, with `choices` NULL, a number in thousandths. A device may have a range of its own. */
    vh_range range;
    const char *unit;     /* or NULL */
    const char *measures; /* a word such as "temperature"; or NULL */
    unsigned decimals;    /* that are always printed */
    const char *delta;    /* the argument that changes it by an amount; or NULL */
    const char *delta_description;

    int32_t initial; /* where a simulated device starts, unless its home says otherwise */
    bool read_only;
    bool optional; /* a device has it only if its home says `has` */
    bool exact; /* a value out of range suggests a wrong unit, so only the console's is clamped */
    bool harmless; /* the strict policy lets it be set unasked */
} vh_field;

typedef struct {
    vh_label label;
    const char *tool; /* NULL for a kind that is only read. Several kinds may share a tool. */
    const char *description;
    const vh_field *fields;
    unsigned field_count;

    bool safety;          /* every write needs the user's approval */
    bool guarded_by_name; /* a device whose name suggests a hazard is a safety device */
    bool flat;            /* a room has one at most, whose fields stand in the room's own state */
    bool grouped;         /* a call that names no device sets all of them in the room */
    bool declared;        /* by the home file */

    const char *affects; /* what it changes in its room, as a field's `measures`; or NULL */
    bool lowers;         /* it lowers that, unless its mode is "heat" */
} vh_kind;

/* The value of each field of a device, in the order of its kind. */
typedef struct {
    int32_t value[VH_MAX_FIELDS];
} vh_state;

#define VH_UNKNOWN INT32_MIN /* the value of a field that a device has not reported */

/* Runs a statement with the index of each field that is in a bit set. */
#define VH_EACH_FIELD(index, fields)                                                               \
    for (unsigned index = 0; index < VH_MAX_FIELDS; index++)                                       \
        if (vh_bits_has(fields, index))

/* These give the index of the first such field, or VH_NONE. */
unsigned vh_kind_field(const vh_kind *kind, vh_text id);
unsigned vh_kind_field_with_role(const vh_kind *kind, vh_role role);
unsigned vh_kind_field_measuring(const vh_kind *kind, const char *measures);

/* The fields that can be set. */
vh_bits vh_kind_writable(const vh_kind *kind);

/* The argument that sets a field or, with `relative`, that changes it by an amount. */
const char *vh_field_argument(const vh_field *field, bool relative);

/* The index of a choice, or -1. */
int vh_field_choice(const vh_field *field, const char *id);

/* A choice's name in that language, else its English one, else its id. */
vh_text vh_field_choice_name(const vh_field *field, int32_t value, vh_language language);

/* Reads a choice, or a number in or out of range. */
bool vh_field_read(const vh_field *field, vh_text text, int32_t *value);

/* Writes a value as JSON, or with no quotes around a choice. */
void vh_field_emit(vh_out *out, const vh_field *field, int32_t value, bool as_json);

/* A state in which nothing is known. */
vh_state vh_state_unknown(void);

/* The fields that differ. */
vh_bits vh_state_diff(const vh_state *a, const vh_state *b);

/* Writes those of `fields` that are known as members of an open JSON object. */
void vh_state_emit(vh_out *out, const vh_kind *kind, const vh_state *state, vh_bits fields);

#endif
