/* One device, as its home describes it. */
#ifndef VH_HOME_DEVICE_H
#define VH_HOME_DEVICE_H

#include "home/guard.h"
#include "home/kinds.h"

struct vh_driver;

typedef struct {
    vh_label label; /* a room's sole device of a kind may have that kind's id, and no names */
    const vh_kind *kind;
    unsigned room;
    vh_bits fields; /* those of its kind that it has */
    vh_guard guard;
    const char *measures; /* what a plain sensor measures or a detector detects; or NULL */
    const char *unit;     /* of that; or NULL */
    vh_range ranges[VH_MAX_FIELDS]; /* its own, or its kind's */
    vh_state boot;                  /* where it starts if it is simulated */
    const struct vh_driver *driver; /* NULL for the simulator */
    const char *options;            /* for its driver; or NULL */
} vh_device;

/* A device with the usual fields, ranges and boot state of its kind, and its kind's id. */
vh_device vh_device_of_kind(const vh_kind *kind);

/* Whether its id is other than that of its kind. */
bool vh_device_is_named(const vh_device *device);

/* Whether it is a safety device, by its kind, by its name or by its owner's word. */
bool vh_device_is_guarded(const vh_device *device);

/* The index of its first field with that role, or VH_NONE. */
unsigned vh_device_field_with_role(const vh_device *device, vh_role role);

/* What a field of it measures, and in which unit; or NULL. */
const char *vh_device_measures(const vh_device *device, unsigned field);
const char *vh_device_unit(const vh_device *device, unsigned field);

/* Whether a value is a choice, or a number within this device's range. */
bool vh_device_accepts(const vh_device *device, unsigned field, int32_t value);

/* Whether it is on, open, unlocked, playing, detecting or otherwise not at rest. */
bool vh_device_is_active(const vh_device *device, const vh_state *state);

/* `fields` and those that follow them: a position and an open or closed state always agree. */
vh_bits vh_device_linked_fields(const vh_device *device, vh_bits fields);

/* Makes the fields that follow `fields` agree with them. If both were given, the position wins. */
void vh_device_link_state(const vh_device *device, vh_state *state, vh_bits fields);

/*
 * Reads "field=value ..." into `state`, with each number rounded to its step. False if a field is
 * one that the device lacks, or a value is invalid or out of range; `state` is then of no use.
 */
bool vh_device_read_state(const vh_device *device, vh_text text, vh_state *state);

/* Writes a state as the member `name` of an open JSON object, and leaves that member open. */
void vh_device_emit_state(vh_out *out, const char *name, const vh_device *device,
                          const vh_state *state);

#endif
