/*
 * An errand is a sentence about what the home keeps, and not about a device: it runs or saves a
 * scene, lists or cancels timers and rules, undoes a change, or asks about one.
 * It has a fixed frame, which must fit all of it.
 */
#ifndef VH_INTENT_ERRAND_H
#define VH_INTENT_ERRAND_H

#include "intent/plan.h"

typedef enum {
    VH_ERRAND_RUN,
    VH_ERRAND_SAVE,
    VH_ERRAND_LIST,
    VH_ERRAND_CANCEL,
    VH_ERRAND_UNDO,
    VH_ERRAND_WHEN,
    VH_ERRAND_WHY,
} vh_errand_type;

typedef struct {
    vh_errand_type type;
    vh_language language;
    char name[VH_HEAD_SIZE]; /* of the scene, or the id of one item; else empty */
    vh_bits item_types;      /* to list or cancel */
    vh_set devices;          /* to save, or that the items must be about */
    bool is_narrowed;        /* the sentence names some devices or rooms */
    bool takes_all;          /* every item that fits is meant */
    vh_condition event;      /* with WHEN and WHY, the state that is asked about */
} vh_errand;

/* False if the sentence is no errand. `plan` is what the grammar of devices has made of it. */
bool vh_errand_read(vh_errand *errand, vh_home *home, vh_text sentence, const vh_plan *plan);

/* Gives the console's commands for it. Prints and returns as vh_intent_apply() does. */
bool vh_errand_run(const vh_errand *errand, const vh_transaction *transaction, vh_out *out,
                   vh_out *reply);

#endif
