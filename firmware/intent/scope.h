/* What a clause addresses, with what it borrows from other clauses and earlier commands. */
#ifndef VH_INTENT_SCOPE_H
#define VH_INTENT_SCOPE_H

#include "intent/parser.h"

/* Whether a clause says where, or what, by a name or by a word such as "everything". */
bool vh_says_where(const vh_clause *clause);
bool vh_says_what(const vh_clause *clause);

/*
 * The clause that says what `clause` leaves out: itself, else the nearest before it, else the next
 * if that does not start afresh with a verb of its own. NULL if there is none.
 */
const vh_clause *vh_scope_source(const parser *p, const vh_clause *clause,
                                 bool (*says)(const vh_clause *));

/* The device last addressed, if the clause leans on that: "turn it off", "brighter". Or VH_NONE. */
unsigned vh_scope_antecedent(const parser *p, const vh_clause *clause);

/* The rooms that a clause addresses; `*blanket` if it does so without naming them. */
vh_set vh_scope_rooms(const parser *p, const vh_clause *clause, bool *blanket);

/* What a clause addresses, in any room. */
typedef struct {
    vh_set devices;          /* empty if that is not clear */
    const vh_clause *source; /* whose words name them; or NULL */
    vh_meanings named;       /* the meanings of such words */
} vh_targets;

vh_targets vh_scope_targets(const parser *p, const vh_clause *clause, const vh_clause *action);

/* Of a door and its lock, which share a name: the lock for "lock" and "unlock", else the door. */
vh_set vh_scope_door_or_lock(const parser *p, vh_set devices, const vh_clause *action);

/* The clause whose action a fragment shares: "turn on the kitchen light and the bedroom AC". */
const vh_clause *vh_scope_action(const parser *p, const vh_clause *clause);

/* Makes "the fan" a device where there is one. Elsewhere it stays the AC's. */
void vh_scope_settle_fans(parser *p);

#endif
