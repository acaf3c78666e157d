/* The policy as the `policy` command and a save spell it. */
#ifndef VH_HOME_POLICY_TEXT_H
#define VH_HOME_POLICY_TEXT_H

#include "home/policy.h"

/* Takes the arguments of the `policy` command. Returns NULL, or what is wrong with them. */
const char *vh_policy_change(vh_policy *policy, const vh_layout *layout, vh_text arguments);

/* The same for a line of a save, which may hold a rule that can never match. */
const char *vh_policy_restore(vh_policy *policy, const vh_layout *layout, vh_text arguments);

/* Writes a rule as vh_policy_change() reads it. */
void vh_policy_emit_rule(vh_out *out, const vh_layout *layout, const vh_policy_rule *rule);

#endif
