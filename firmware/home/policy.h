/*
 * Whether a write is allowed, held for the user's approval, or denied.
 *
 * The strictest rule that matches decides; where none does, the profile. A guarded device is denied
 * unless a rule that names it, or its kind of safety device, says confirm. Nothing allows it.
 */
#ifndef VH_HOME_POLICY_H
#define VH_HOME_POLICY_H

#include "home/audit.h"

#define VH_MAX_POLICY_RULES 16
#define VH_ASKER_SIZE 84  /* bytes that say where on a channel somebody is reached */
#define VH_USUAL_RATE 120 /* writes a minute, for each origin but the user */

typedef enum { VH_ALLOW, VH_CONFIRM, VH_DENY } vh_ruling;

typedef struct {
    uint8_t ruling;
    uint8_t origins;   /* a set */
    uint8_t causes;    /* a set, of which one must have led to the write; empty for any */
    uint8_t kind;      /* or VH_ANY_KIND */
    uint8_t device;    /* or VH_NO_DEVICE for any */
    const char *field; /* or NULL for any */
} vh_policy_rule;

typedef struct {
    bool strict;
    bool dry_run;
    const char *suspended; /* why everything is denied, such as a half-defined home; or NULL */
    uint8_t count;
    uint32_t rate;
    uint32_t window_end; /* of the minute that `spent` counts */
    uint32_t spent[VH_ORIGIN_COUNT];
    vh_policy_rule rules[VH_MAX_POLICY_RULES];
    char approver[VH_ASKER_SIZE]; /* "<channel> <chat id>" that may approve; or empty */
} vh_policy;

/* Start it zeroed: allowed. */
typedef struct {
    uint8_t ruling;
    uint8_t device;
    const char *reason;         /* unless allowed */
    const vh_policy_rule *rule; /* that decided, if one did */
} vh_judgement;

/* The standard profile, with no rules. */
void vh_policy_init(vh_policy *policy);

/*
 * Makes `judgement` as strict as the policy is about those fields, for any origin in `voices`.
 * `causes` is the set of origins whose changes have set the write off.
 */
void vh_policy_judge(const vh_policy *policy, const vh_layout *layout, unsigned voices,
                     unsigned causes, unsigned device, unsigned fields, vh_judgement *judgement);

/* Counts a write at that second of the home's clock. False if it is past the rate limit. */
bool vh_policy_spend(vh_policy *policy, vh_origin origin, uint32_t second);

/* Takes the arguments of the `policy` command. Returns NULL, or what is wrong with them. */
const char *vh_policy_change(vh_policy *policy, const vh_layout *layout, vh_text arguments);

/* The same for a line of a save, which may hold a rule that can never match. */
const char *vh_policy_restore(vh_policy *policy, const vh_layout *layout, vh_text arguments);

/* Writes a rule as vh_policy_change() reads it. */
void vh_policy_emit_rule(vh_out *out, const vh_layout *layout, const vh_policy_rule *rule);

#endif
