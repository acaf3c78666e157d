/*
 * The command `undo`, which reverses what the user's latest sentence, call or scene has changed.
 * That is a new proposal of the user's, which the policy may hold or deny. Nothing here is saved.
 */
#ifndef VH_AUTOMATION_UNDO_H
#define VH_AUTOMATION_UNDO_H

#include "home/home.h"

/* What one transaction has written. */
typedef struct {
    vh_set devices;
    vh_bits fields[VH_MAX_DEVICES];
    vh_state before[VH_MAX_DEVICES];
} vh_undo_record;

typedef struct {
    vh_undo_record open; /* of the transaction that is running */
    vh_undo_record last; /* of the latest one that changed something */
} vh_undo;

/* Adds `undo` to a home. */
void vh_undo_add(vh_undo *undo, vh_home *home);

#endif
