/* The commands that only the user has. No tool leads to them. */
#ifndef VH_CONSOLE_OWNER_H
#define VH_CONSOLE_OWNER_H

#include "automation/automation.h"

/* Approval, policy, the home's definition and storage; ended by a command with no name. */
extern const vh_command vh_owner_commands[];

/* These take the id of a pending action. */
vh_outcome vh_command_confirm(vh_home *home, vh_text arguments, vh_out *out);
vh_outcome vh_command_reject(vh_home *home, vh_text arguments, vh_out *out);

/* The simulated world and its clock, likewise. */
extern const vh_command vh_world_commands[];

#endif
