/*
 * Notices that arise while an answer is being written. They wait here, and are printed as lines of
 * their own before the next timer or rule fires, or at the next tick.
 */
#ifndef VH_HOME_NOTICES_H
#define VH_HOME_NOTICES_H

#include "home/home.h"

#define VH_NOTICES_SIZE (VH_PROFILE_FULL ? 32768 : 1024) /* bytes */

typedef struct {
    vh_out waiting;    /* whole lines, in `buffer` */
    unsigned lost;     /* how many did not fit */
    bool of_approvals; /* `home_announce on`; the command's own answer tells of them in any case */
    char buffer[VH_NOTICES_SIZE];
} vh_notices;

/* Adds notices to a home. Add them before any part that fires. */
void vh_notices_add(vh_notices *notices, vh_home *home);

/* {"event":"notify","text",...}: a step has something to tell the owner. */
void vh_notice_text(const vh_transaction *transaction, vh_text text);

/* {"event":"held","id",...}: an action waits for approval. */
void vh_notice_held(vh_home *home, const vh_item *held);

/* {"event":"settled","id","outcome"}: it has been "approved" or "rejected". */
void vh_notice_settled(vh_home *home, const vh_item *held, const char *outcome);

/* Audits and announces each held action whose time is up, for the caller to free. */
void vh_notice_expired(vh_home *home);

#endif
