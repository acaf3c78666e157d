/*
 * What a host needs to keep a history. After `home_watch on`, each audit entry is announced once,
 * and so is each change that no call made. `home_recall` hands changes back after a boot.
 */
#ifndef VH_CONSOLE_WATCH_H
#define VH_CONSOLE_WATCH_H

#include "home/changes.h"

#define VH_WATCH_QUEUE VH_MAX_DEVICES /* changes that may wait to be announced */

typedef struct {
    vh_change change;
    unsigned device;
    uint32_t follows; /* the audit entry that came before it */
} vh_queued_change;

typedef struct {
    bool on;
    uint32_t announced; /* the newest audit entry that has been */
    unsigned lost;      /* changes for which the queue had no room */
    unsigned count;
    vh_queued_change queue[VH_WATCH_QUEUE];
} vh_watch;

/* Add it before the parts that fire, so that a long run of firings cannot overflow the audit. */
void vh_watch_add(vh_watch *watch, vh_home *home);

#endif
