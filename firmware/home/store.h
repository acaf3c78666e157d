/*
 * Keeps the home's definition, policy and items over a restart; never a device's state.
 *
 * A save is written to one slot and then to the other, and only then counts as made. So the loss of
 * either copy, at any time, loses nothing that was reported as saved. With no whole copy left,
 * every write is denied. home/save.h describes the text of a save.
 */
#ifndef VH_HOME_STORE_H
#define VH_HOME_STORE_H

#include "base/limits.h"
#include "base/out.h"
#include "base/storage.h"

/* What the owner must be told until they dismiss it. A save holds this number. */
typedef enum {
    VH_NOTICE_NONE,
    VH_NOTICE_COPY_LOST,          /* one of two equal copies */
    VH_NOTICE_NEWEST_MAY_BE_LOST, /* version 1 wrote each save to one slot only */
    VH_NOTICE_COUNT,
} vh_store_notice;

typedef struct {
    vh_storage storage; /* all NULL where the port has none */
    bool on;
    bool postponed;      /* saving waits for the end of a long simulation */
    bool failed;         /* the latest attempt to save */
    bool told;           /* the problem has been announced */
    bool holds_settings; /* the slots may hold another home or policy than the built-in one */
    uint8_t notice;
    uint8_t whole_slot;   /* one that holds the newest save, and is therefore written last */
    uint32_t generation;  /* of that save */
    uint32_t settings;    /* the checksum of its home and policy */
    uint32_t saved_at;    /* on the home's clock */
    const char *unusable; /* why what is in the slots could not be loaded; or NULL */
    char line[VH_WITH_STORAGE ? VH_STEPS_SIZE + 320 : 1]; /* of a save that is being read */
} vh_store;

struct vh_home;

/* Gives a new home its storage, and loads what is there. Add drivers and kinds before this.
 * It takes the lock itself. A home with no storage may call the other functions all the same. */
void vh_store_attach(struct vh_home *home, vh_storage storage);

/*
 * Loads the newest whole save and goes on saving. One that this build cannot read whole is left as
 * it is: saving then stays off, and no device can be written. If every save is damaged or gone, no
 * device can be written until the home is defined again.
 */
void vh_store_load(struct vh_home *home);

/* Saves if anything has changed, and every ten minutes while something counts down. */
void vh_store_update(struct vh_home *home);

/* Has the next update save the time that has passed for timers, and try a failed save again. */
void vh_store_catch_up(struct vh_home *home);

/* What the owner should know about the storage, or NULL. */
const char *vh_store_problem(const vh_store *store);

/* Prints that as a notice, once after each start and after each failed save. */
void vh_store_announce(struct vh_home *home, vh_out *out);

/* Dismisses the notice about a lost copy. */
void vh_store_acknowledge(struct vh_home *home);

/*
 * Call it when a definition has ended, before it is saved. If it takes the place of another saved
 * home or policy, this backs the save up, and says so in the open JSON object.
 */
void vh_store_back_up_replaced(struct vh_home *home, vh_out *out);

/* Saves what a command has changed, and closes its reply, which says so if that failed. */
void vh_store_close_reply(struct vh_home *home, vh_out *out);

/* Whether the latest attempt to save has failed. */
bool vh_store_has_failed(const vh_store *store);

#endif
