/*
 * A meta command is a sentence about automations or past changes, and not about a device. It runs
 * or saves a scene, lists or cancels timers and rules, undoes a change, or asks about one.
 * The whole sentence must match one fixed pattern.
 */
#ifndef VH_INTENT_META_COMMAND_H
#define VH_INTENT_META_COMMAND_H

#include "intent/plan.h"

typedef enum {
    VH_META_RUN,
    VH_META_SAVE,
    VH_META_LIST,
    VH_META_CANCEL,
    VH_META_UNDO,
    VH_META_WHEN,
    VH_META_WHY,
} vh_meta_type;

typedef struct {
    vh_meta_type type;
    vh_language language;
    char name[VH_HEAD_SIZE]; /* of the scene, or the id of one item; else empty */
    vh_bits item_types;      /* to list or cancel */
    vh_set devices;          /* to save, or that the items must be about */
    bool is_narrowed;        /* the sentence names some devices or rooms */
    bool takes_all;          /* every item that fits is meant */
    vh_condition event;      /* with WHEN and WHY, the state that is asked about */
} vh_meta_command;

/* False if the sentence is not a meta command. `plan` is its parse as a command to devices. */
bool vh_meta_read(vh_meta_command *meta, vh_home *home, vh_text sentence, const vh_plan *plan);

/* Gives the console's commands for it. Prints and returns as vh_intent_apply() does. */
bool vh_meta_run(const vh_meta_command *meta, const vh_transaction *transaction, vh_out *out,
                 vh_out *reply);

#endif
