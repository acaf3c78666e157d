/*
 * A habit is switching one device on, on three occasions at least ten minutes apart. It becomes a
 * suggested rule on the reading that the device affects, at the mildest value seen. The counts are
 * not saved.
 */
#ifndef VH_AUTOMATION_HABITS_H
#define VH_AUTOMATION_HABITS_H

#include "home/home.h"

typedef struct {
    unsigned occasions; /* so far */
    uint32_t next;      /* the time from which another occasion counts */
    int32_t reading;    /* as it was before the device was last switched on */
    int32_t mildest;    /* of the readings on those occasions */
    bool above;         /* whether it is a high reading that prompts them, or a low one */
} vh_habit;

typedef struct {
    vh_set switched_on; /* the devices whose latest occasion has yet to be counted */
    vh_habit of[VH_MAX_DEVICES];
} vh_habits;

/* Adds habits to a home. Add them before rules, which may switch a device off again at once. */
void vh_habits_add(vh_habits *habits, vh_home *home);

#endif
