/*
 * The home, and the only path by which a device changes: policy, driver, read back, audit.
 *
 * All access happens between vh_home_begin() and vh_home_end(), which hold the lock and make one
 * transaction: once a write fails, everything that the transaction changed is put back. Only a
 * real device that fails outside a plan or a scene is left behind, while the others go on.
 */
#ifndef VH_HOME_HOME_H
#define VH_HOME_HOME_H

#include "base/platform.h"
#include "home/audit.h"
#include "home/definition.h"
#include "home/driver.h"
#include "home/habit.h"
#include "home/items.h"
#include "home/policy.h"
#include "home/remote.h"
#include "home/store.h"

#define VH_TICKS_PER_SECOND 10 /* of the home's clock */

/* A validated change to the devices of one kind in a room. */
typedef struct {
    uint8_t kind;
    uint8_t room;     /* or VH_ALL_ROOMS */
    uint8_t fields;   /* the set of fields to change */
    uint8_t relative; /* those of them whose value is an amount to add */
    int32_t value[VH_MAX_FIELDS];
    uint32_t only; /* a set of one of those devices; empty for all of them */
} vh_request;

typedef struct {
    vh_outcome outcome;  /* CHANGED if any device did, UNCHANGED, DENIED, FAILED or UNCONFIRMED */
    uint8_t clamped;     /* the set of fields that were held to their range */
    uint8_t culprit;     /* on failure, the device that failed */
    uint32_t undone;     /* on failure, the set of devices that were put back */
    uint32_t not_undone; /* and of those not known to be back as they were */
} vh_result;

/*
 * Is told, with the home locked, that a timer, a rule or an approved action has run or failed
 * (`outcome` is VH_OUTCOME_DONE or why not), or that an action is now VH_OUTCOME_HELD as `item`.
 */
typedef void vh_listener(const vh_item *item, vh_outcome outcome);

/* Small members come first, where a microcontroller reaches them with short instructions. */
typedef struct vh_home {
    const vh_layout *layout;
    uint8_t last_device; /* what "it" means: the one device last addressed, or VH_NO_DEVICE */

    /*
     * Whether the tools join those of another agent, which has little room for them and whose own
     * timers announce every action as done. The schemas are then brief, and offer our timers.
     */
    bool hosted;

    /* The open transaction. */
    uint8_t origin;
    uint8_t voices; /* the set of origins that the policy must allow: who asks, and who wrote it */
    uint32_t changed; /* the set of devices that it has changed */
#if VH_WITH_REMOTE
    uint32_t missed; /* and of the real ones that it has left behind */
#endif
#if VH_WITH_POLICY
    bool unsaved;  /* by this one or an earlier one: a change to what storage keeps */
    bool approved; /* by the user, for exactly these steps */
    char via[VH_VIA_SIZE];
    const char *asker;      /* who asks from a channel, in the words of the port; or NULL */
    uint8_t causes;         /* the set of origins whose changes have set it off */
    vh_judgement judgement; /* the strictest on any part of the draft */

    uint8_t recent_causes; /* the origins behind the changes that the rules have yet to meet */
    vh_listener *listener; /* for the port to set; or NULL */

    uint32_t clock;    /* ticks since the start, and those that clock_advance added; never 0 */
    uint32_t clock_ms; /* the platform's time at the latest tick */
    const struct vh_extra_tool *extra_tool; /* see tools/tools.h */
#endif
    vh_platform platform;
    vh_driver driver;
#if VH_WITH_STORAGE
    vh_store store;
#endif
#if VH_WITH_POLICY
    vh_policy policy;
    vh_item draft;      /* what the transaction proposes; see tools/gate.h */
    vh_out draft_steps; /* writes to it */
    vh_habits habits;
#endif
#if VH_WITH_REMOTE
    vh_remote remote;
#endif
    vh_state original[VH_MAX_DEVICES]; /* what the changed devices were when it began */
    vh_state before[VH_MAX_DEVICES];   /* around the latest write, for its devices */
    vh_state after[VH_MAX_DEVICES];
#if VH_WITH_POLICY
    vh_items items;
#endif
    vh_audit audit;
#if VH_WITH_HOMES
    vh_definition definition;
#endif
} vh_home;

void vh_home_init(vh_home *home, const vh_layout *layout, vh_platform platform, vh_driver driver);

void vh_home_begin(vh_home *home, vh_origin origin);
void vh_home_end(vh_home *home);

/* Ends one transaction and begins another, keeping the lock. */
void vh_home_next(vh_home *home, vh_origin origin);

uint32_t vh_request_devices(const vh_layout *layout, const vh_request *request);

static inline uint32_t vh_home_missed(const vh_home *home)
{
#if VH_WITH_REMOTE
    return home->missed;
#else
    return (void)home, 0;
#endif
}

/* Makes `judgement` as strict as the policy is about a request in this transaction. */
void vh_home_judge(const vh_home *home, const vh_request *request, vh_judgement *judgement);

/* Reads a device. On failure the state is all zero. */
bool vh_home_read(vh_home *home, unsigned device, vh_state *state);

/*
 * Applies a request and audits it, device by device, stopping at the first failure. What the policy
 * does not let through is DENIED, whatever the caller has checked.
 */
vh_result vh_home_write(vh_home *home, const vh_call *call, const vh_request *request);

/* Tells the port's listener, if there is one. */
void vh_home_notify(const vh_home *home, const vh_item *item, vh_outcome outcome);

/* Audits a call that wrote to no device. */
void vh_home_note(vh_home *home, const vh_call *call, vh_outcome outcome);

/*
 * Returns simulated devices to their boot state, and forgets what a restart would. The layout, the
 * policy and the audit stay, and the audit records this.
 */
void vh_home_reset(vh_home *home);

#endif
