/*
 * Where a proposal meets the policy as a whole, before any of it runs. Its requests are gathered
 * in `home->draft` as steps, which is the form in which it can be shown, held or kept:
 *
 *   kitchen.light power=on brightness=40; if bedroom.temperature_c>26.0 bedroom.ac power=on
 */
#ifndef VH_TOOLS_GATE_H
#define VH_TOOLS_GATE_H

#include "home/condition.h"

#define VH_APPROVAL_SECONDS 300

/* Starts an empty draft. */
void vh_gate_open(const vh_transaction *transaction);

/*
 * Adds a request, and judges it whether or not its condition, which may be NULL, will hold. It is
 * one step if "place.kind" stands for exactly its devices. Otherwise it is one step for each room
 * of which that is true, and one for each other device.
 */
void vh_gate_add(const vh_transaction *transaction, const vh_request *request,
                 const vh_condition *condition);

/* Adds a step that writes to no device, such as "notify <text>". The text must hold no ';'. */
void vh_gate_add_text(const vh_transaction *transaction, const char *word, vh_text text,
                      const vh_condition *condition);

/*
 * These return VH_OUTCOME_DONE, having written nothing, if the draft may be kept for later, or may
 * run now. Otherwise they write the whole answer, and the caller audits the outcome. Both refuse a
 * draft of more than VH_MAX_STEPS steps.
 */
vh_outcome vh_gate_may_keep(const vh_transaction *transaction, vh_out *out);
vh_outcome vh_gate_may_run(const vh_transaction *transaction, vh_out *out);

/*
 * Keeps the draft as an item of that type; or writes a refusal and returns NULL. The item remembers
 * every agent that wrote its steps or set them off.
 */
vh_item *vh_gate_keep(const vh_transaction *transaction, vh_item_type type, vh_out *out);

/* Whether the origin of the transaction may replace or remove an item; else writes a refusal. */
bool vh_gate_owns(const vh_transaction *transaction, const vh_item *item, vh_out *out);

/* The whole way through, for a single request: open, add, and vh_gate_may_run(). */
vh_outcome vh_gate_one(const vh_transaction *transaction, const vh_request *request, vh_out *out);

#endif
