/*
 * A rule fires when its condition comes to hold, and is armed again once the reading has gone back
 * by its hysteresis. One that would fire twice for a single cause is part of a loop, and is paused.
 */
#ifndef VH_AUTOMATION_RULES_H
#define VH_AUTOMATION_RULES_H

#include "home/condition.h"

typedef struct {
    uint32_t reports; /* of the home, when the conditions were last tested */
    uint32_t items_revision, layout_revision; /* when they were last read */

    /* By the slot of each rule: */
    vh_condition conditions[VH_ITEM_SLOTS + 1]; /* with no device if the home lacks its reading */
    bool has_fired[VH_ITEM_SLOTS + 1];          /* for the present cause */
    vh_bits causes[VH_ITEM_SLOTS + 1]; /* of a condition that has yet to hold for long enough */
} vh_rules;

/* Adds rules to a home. */
void vh_rules_add(vh_rules *rules, vh_home *home);

/* Gives the draft a rule's condition, and the usual hysteresis for it. */
void vh_rules_draft(vh_home *home, const vh_condition *condition);

#endif
