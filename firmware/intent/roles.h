/* What the grammar needs to know of a kind. All of it follows from roles, flags and choices. */
#ifndef VH_INTENT_ROLES_H
#define VH_INTENT_ROLES_H

#include "home/layout.h"

/* Whether two ids are the same. `id` may be NULL. */
bool vh_id_is(const char *id, const char *other);

/* These give the index of a field that can be set, or VH_NONE. */

/* What "on" and "off" set. */
unsigned vh_power_field(const vh_kind *kind);

/* What a plain number, "up" and "down" set. */
unsigned vh_level_field(const vh_kind *kind);

/* The temperature that it keeps. */
unsigned vh_thermostat_field(const vh_kind *kind);

/* How many choices of a speed run from slow to fast, which leaves out "auto". */
int vh_speed_count(const vh_field *field);

typedef bool vh_kind_test(const vh_kind *kind);

vh_kind_test vh_is_lamp;       /* it lights its room */
vh_kind_test vh_is_thermostat; /* it keeps a temperature */
vh_kind_test vh_is_lock;       /* its state may be "locked" */
vh_kind_test vh_is_cover;      /* it has a position, and no other state */

/* Whether "everything" includes it. A plug does not count, as it may feed anything. */
vh_kind_test vh_is_for_comfort;

/* The devices whose kind passes a test. */
vh_set vh_devices_where(const vh_layout *layout, vh_kind_test *test);

/* The devices in some rooms. */
vh_set vh_devices_in(const vh_layout *layout, const vh_set *rooms);

/* Whether two sets have a member in common. */
bool vh_sets_overlap(const vh_set *a, const vh_set *b);

#endif
