/* The one table of device kinds. Schemas, validation and every state in JSON derive from it. */
#ifndef VH_HOME_KINDS_H
#define VH_HOME_KINDS_H

#include "base/options.h"
#include "base/out.h"

#define VH_MAX_FIELDS 4

enum {
    VH_KIND_LIGHT,
    VH_KIND_SENSORS,
    VH_KIND_AC,
    VH_KIND_SWITCH,
    VH_KIND_CURTAIN,
    VH_KIND_FAN,
    VH_KIND_HUMIDIFIER,
    VH_KIND_PRESENCE,
    /* Safety devices, which share one tool. */
    VH_KIND_LOCK,
    VH_KIND_VALVE,
    VH_KIND_ALARM,
    VH_KIND_DOOR,
    VH_KIND_COUNT = (VH_WITH_HOMES ? VH_KIND_DOOR : VH_KIND_AC) + 1,
};

static inline bool vh_is_safety_kind(unsigned kind)
{
    return VH_WITH_HOMES && kind >= VH_KIND_LOCK && kind <= VH_KIND_DOOR;
}

/* Positions of fields in their kind, and of choices in their field, for code that needs one. */
enum { VH_POWER };
enum { VH_LIGHT_BRIGHTNESS = 1, VH_LIGHT_COLOR_TEMP };
enum { VH_SENSORS_TEMPERATURE, VH_SENSORS_HUMIDITY, VH_SENSORS_ILLUMINANCE };
enum { VH_AC_MODE = 1, VH_AC_TARGET, VH_AC_FAN_SPEED };
enum { VH_POWER_OFF, VH_POWER_ON };
enum { VH_MODE_COOL, VH_MODE_HEAT, VH_MODE_DRY, VH_MODE_FAN, VH_MODE_AUTO, VH_MODE_SLEEP };
enum { VH_SPEED_LOW, VH_SPEED_MEDIUM, VH_SPEED_HIGH, VH_SPEED_AUTO };

typedef struct {
    const char *name;
    const char *choices;     /* a '|' list that the value indexes; NULL for a number */
    const char *description; /* for a model */
    const char *delta;       /* the argument that changes it by an amount, or NULL */
    const char *delta_description;
    int16_t min, max; /* of a number */
    int16_t usual;    /* where a simulator starts, unless its home says otherwise */
    bool tenths : 1;  /* the value counts tenths */
    bool exact : 1;   /* out of range means a wrong unit: clamp for the console alone */
} vh_field;

typedef struct {
    const char *name;
    const char *tool;        /* NULL for a kind that can only be read */
    const char *description; /* of that tool */
    bool flat;               /* its fields stand directly in the room's state */
    uint8_t field_count;
    const vh_field *fields;
} vh_kind;

typedef struct {
    _Alignas(4) int16_t value[VH_MAX_FIELDS]; /* so that it is copied by words */
} vh_state;

#define VH_UNKNOWN INT16_MIN /* the value of a field that a real device has not reported */

static inline bool vh_is_known(int value)
{
    return !VH_WITH_REMOTE || value != VH_UNKNOWN;
}

extern const vh_kind vh_kinds[VH_KIND_COUNT];

#define VH_ALL_FIELDS ((1u << VH_MAX_FIELDS) - 1)

/* The kind, or the field of a kind, with that name; else -1. */
int vh_kind_find(vh_text name);
int vh_field_find(unsigned kind, vh_text name);

/* The argument that sets a field or, where it has one, that changes it by an amount. */
const char *vh_field_argument(const vh_field *field, bool relative);

/* Reads a choice, or a number as JSON spells it, in or out of range. */
bool vh_field_read(const vh_field *field, vh_text text, int32_t *value);

static inline bool vh_field_holds(const vh_field *field, int32_t value)
{
    return field->choices || (value >= field->min && value <= field->max);
}

/* Writes a value as JSON, or with no quotes around a choice. */
void vh_field_emit(vh_out *out, const vh_field *field, int32_t value, bool as_json);

/*
 * Reads "field=value ..." into `state`. Unless `missing` is NULL, it collects the fields whose
 * value is "none". False if one is unknown, or is out of range; that one is still stored.
 */
bool vh_state_read(unsigned kind, vh_text text, vh_state *state, uint8_t *missing);

/* Writes the fields in the bit set `fields` as members of an open JSON object. */
void vh_state_emit(vh_out *out, unsigned kind, const vh_state *state, unsigned fields);

/* The bit set of fields that differ. */
unsigned vh_state_diff(const vh_state *a, const vh_state *b);

#endif
