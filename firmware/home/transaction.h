/*
 * All access to the home happens in a transaction, between vh_begin() and vh_end(), which hold the
 * lock. A transaction's authority is constant. Code that acts on other authority derives a
 * transaction for that, and the two then succeed or fail together.
 */
#ifndef VH_HOME_TRANSACTION_H
#define VH_HOME_TRANSACTION_H

#include "home/origins.h"

struct vh_home;

typedef struct {
    struct vh_home *const home;
    const vh_authority authority;
} vh_transaction;

/* Takes the lock, and has the drivers report what has changed. */
vh_transaction vh_begin(struct vh_home *home, vh_origin origin);

/* The same for a regular tick, for which no driver needs to wait on its devices. */
vh_transaction vh_begin_tick(struct vh_home *home);

/* Saves what has changed, and releases the lock. */
void vh_end(const vh_transaction *transaction);

/* With the lock held, begins another transaction. What earlier ones changed will not be undone. */
vh_transaction vh_begin_next(struct vh_home *home, vh_authority authority);

/* Derives a transaction that the policy must allow for `origins` too. */
vh_transaction vh_with_origins(const vh_transaction *transaction, vh_bits origins);

/* Derives one whose writes belong to a plan or an item, and are all undone if one fails. */
vh_transaction vh_as_part_of(const vh_transaction *transaction, const char *via);

/* Derives one that goes on past a device that fails, or that does not. */
vh_transaction vh_with_best_effort(const vh_transaction *transaction, bool best_effort);

/* Derives one for somebody on a channel. `asker` must outlast it. */
vh_transaction vh_for_asker(const vh_transaction *transaction, const char *asker);

/* Derives one that judges steps as they will be judged when a timer or a rule, `runner`, runs them.
 */
vh_transaction vh_for_later(const vh_transaction *transaction, vh_origin runner);

#endif
