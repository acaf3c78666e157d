/* The parts whose commands only the user has. No tool leads to them. */
#ifndef VH_CONSOLE_OWNER_H
#define VH_CONSOLE_OWNER_H

#include "home/home.h"

extern const vh_part vh_policy_part;     /* confirm, reject, policy and dry_run */
extern const vh_part vh_storage_part;    /* storage */
extern const vh_part vh_homes_part;      /* home_define */
extern const vh_part vh_simulation_part; /* sim_set, sim_fault and clock_advance */

/* These take the id of a pending action. The caller answers for it that the user has spoken. */
vh_outcome vh_command_confirm(const vh_transaction *transaction, vh_text arguments, vh_out *out);
vh_outcome vh_command_reject(const vh_transaction *transaction, vh_text arguments, vh_out *out);

/* `clock` and `clock_set`. */
extern const vh_part vh_calendar_part;

#endif
