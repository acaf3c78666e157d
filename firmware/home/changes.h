/*
 * Each device's latest changes, with their times and causes. They are not saved: a host that keeps
 * a history hands them back after a boot (console/watch.h).
 */
#ifndef VH_HOME_CHANGES_H
#define VH_HOME_CHANGES_H

#include "home/home.h"

#ifndef VH_KEPT_CHANGES
#define VH_KEPT_CHANGES (VH_PROFILE_FULL ? 6 : 2) /* of each device */
#endif

#define VH_OUTSIDE "outside" /* in JSON, the origin and cause of a change that no call made */

/* Of a change from before this boot, the fields that did not change are VH_UNKNOWN. */
typedef struct {
    int64_t utc;           /* seconds since 1970; 0 if the wall clock was not set */
    uint32_t clock;        /* on the home's clock; 0 if it is from before this boot */
    bool outside;          /* no call made it, so it has no origin, cause or via */
    uint8_t origin, cause; /* each a vh_origin, as in the audit */
    char via[VH_VIA_SIZE]; /* the plan, scene, timer, rule or approval behind it; or empty */
    vh_state before, after;
} vh_change;

typedef struct {
    unsigned count;
    vh_change latest[VH_KEPT_CHANGES]; /* the newest first */
} vh_device_changes;

/* The part's context. */
typedef struct {
    uint32_t audited; /* the newest audit entry that has been looked at */
    vh_device_changes devices[VH_MAX_DEVICES];
} vh_changes;

/* Add it before the parts that fire, so that it sees each firing at its own time. */
void vh_changes_add(vh_changes *changes, vh_home *home);

/* Whether the home has this part. */
bool vh_changes_are_kept(const vh_home *home);

/*
 * A device's newest change if `back` is 0, the one before it if 1, and so on; NULL past the oldest,
 * or without the part. When there is no room, the first to go is a change that a newer one repeats,
 * so a stream of readings does not push out the latest "opened" or "turned on".
 */
const vh_change *vh_changes_at(const vh_home *home, unsigned device, unsigned back);

/* The fields that it changed from one known value to another. */
vh_bits vh_change_fields(const vh_change *change);

/* Gives the seconds since a change. False if it is from an earlier boot and the clock is unset. */
bool vh_change_age(const vh_home *home, const vh_change *change, int64_t *seconds);

/* Gives the change that a report has just made. False if it is none, or the audit tells of it. */
bool vh_change_of_report(const vh_home *home, unsigned device, const vh_state *before,
                         vh_change *change);

/* Writes its time, place, those `fields` and its cause, as members of an open JSON object. */
void vh_change_emit(vh_out *out, const vh_home *home, unsigned device, const vh_change *change,
                    vh_bits fields);

/* Adds a change that is older than all that a device has, if there is room. */
void vh_changes_recall(vh_home *home, unsigned device, const vh_change *change);

/* Forgets the changes of every device. */
void vh_changes_clear(vh_home *home);

#endif
