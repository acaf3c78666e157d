/*
 * Whether a write is allowed, held for the user's approval, or denied.
 *
 * The strictest rule that matches decides; where none does, the profile. A guarded device is denied
 * unless a rule that names it, or its kind of safety device, says confirm. Only a rule with `to`
 * allows it, and only in a safe direction. Such a rule is an exception to a more general confirm.
 */
#ifndef VH_HOME_POLICY_H
#define VH_HOME_POLICY_H

#include "home/audit.h"

#define VH_USUAL_RATE 120 /* writes a minute, for each origin but the user */
#define VH_USUAL_WAKES 50 /* requests a day from timers and rules to the model */

typedef enum { VH_ALLOW, VH_CONFIRM, VH_DENY } vh_ruling;

typedef struct {
    vh_ruling ruling;
    vh_bits origins;     /* empty for any */
    vh_bits causes;      /* of which one must have led to the write; empty for any */
    const vh_kind *kind; /* or NULL for any */
    unsigned device;     /* or VH_NONE for any */
    const char *field;   /* or NULL for any */
    vh_text to;          /* the choice that is written, such as "closed"; empty for any */
} vh_policy_rule;

typedef struct {
    bool strict;
    bool dry_run;
    const char *suspended; /* why everything is denied, such as a half-defined home; or NULL */
    unsigned count;
    uint32_t rate;
    uint32_t wakes;
    uint32_t window_end; /* of the minute that `spent` counts */
    uint32_t spent[VH_MAX_ORIGINS];
    vh_policy_rule rules[VH_MAX_POLICY_RULES + 1]; /* one more, since C has no empty array */
    char approver[VH_ASKER_SIZE]; /* "<channel> <chat id>" that may approve; or empty */
} vh_policy;

/* Start it zeroed: allowed. */
typedef struct {
    vh_ruling ruling;
    unsigned device;
    const char *reason;         /* unless allowed */
    const vh_policy_rule *rule; /* that decided, if one did */
} vh_judgement;

/* Whether the owner has set another budget for waking the model than the usual one. */
static inline bool vh_policy_has_own_wakes(const vh_policy *policy)
{
    return VH_WITH_WAKING && policy->wakes != VH_USUAL_WAKES;
}

/* The standard profile, with no rules. */
void vh_policy_init(vh_policy *policy);

/* Whether a rule is about a guarded device in particular, and so may lower it to confirm. */
bool vh_policy_rule_names_a_guard(const vh_policy_rule *rule, const vh_layout *layout);

/* What `to` may be for a field, as a '|' list: its choices, or those of a position; else NULL. */
const char *vh_policy_directions(const vh_field *field);

/*
 * Makes `judgement` as strict as the policy is about a write to those fields of a device. With
 * `wanted` NULL the values are not known, and are judged as the worst that they could be.
 */
void vh_policy_judge(const vh_policy *policy, const vh_layout *layout,
                     const vh_authority *authority, unsigned device, vh_bits fields,
                     const vh_state *wanted, vh_judgement *judgement);

/* Counts a write at that second of the home's clock. False if it is past the rate limit. */
bool vh_policy_count_write(vh_policy *policy, vh_origin origin, uint32_t second);

#endif
