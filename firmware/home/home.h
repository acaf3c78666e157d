/*
 * The home: its layout, the latest report of each device, its policy, its items and its audit.
 * Unless a function says otherwise, call it inside a transaction (home/transaction.h).
 */
#ifndef VH_HOME_HOME_H
#define VH_HOME_HOME_H

#include "base/errors.h"
#include "base/platform.h"
#include "home/calendar.h"
#include "home/definition.h"
#include "home/items.h"
#include "home/name_index.h"
#include "home/part.h"
#include "home/sim.h"
#include "home/store.h"

#define VH_TICKS_PER_SECOND 10 /* of the home's clock */
#define VH_TICK_MS 200         /* how often an idle port should call vh_home_tick() */

/*
 * Is told, with the home locked, that a timer, a rule or an approved action has run or failed
 * (`outcome` is VH_OUTCOME_DONE or why not), or that an action is now VH_OUTCOME_HELD as `item`.
 */
typedef void vh_listener(const vh_item *item, vh_outcome outcome);

/* A write that a device has accepted and not yet reported. */
typedef struct {
    vh_state wanted;
    vh_bits fields;
    vh_origin origin, cause;
    uint32_t since;    /* on the home's clock */
    bool is_confirmed; /* it has come near enough, and may still move */
} vh_awaited;

/* A device's part in the latest call that addressed it. Only home/write.c uses it. */
typedef struct {
    vh_state wanted;
    vh_bits fields; /* none if its driver was not asked */
    unsigned step;
    vh_outcome outcome;
    const char *reason; /* why the driver refused; valid until the driver is called again */
    vh_audit_entry *entry;
    uint32_t seq; /* of that entry */
} vh_device_write;

/* What the home knows of a device as it runs. */
typedef struct {
    vh_binding binding;
    bool reachable;
    vh_state state;    /* its latest report */
    vh_state before;   /* its state before the latest write */
    vh_state original; /* its state before the transaction, if that has changed it */
    vh_device_write write;
    vh_awaited awaited;
} vh_device_status;

/* What a transaction proposes; see tools/gate.h. */
typedef struct {
    vh_item item;
    vh_out steps; /* writes to the item's steps */
    unsigned step_count;
    uint32_t duration;      /* in ticks, of the steps that are added next; 0 if they last */
    vh_judgement judgement; /* the strictest on any step */
} vh_draft;

typedef struct vh_home {
    vh_platform platform;
    vh_listener *listener; /* for the port to set; or NULL */

    /*
     * Whether the tools join those of another agent, which has little room for them and whose own
     * timers announce every action as done. The schemas are then brief, and offer our timers.
     */
    bool hosted;

    unsigned driver_count, part_count;
    struct {
        const vh_driver *driver;
        void *shared;
    } drivers[VH_MAX_DRIVERS];
    struct {
        const vh_part *part;
        void *context;
    } parts[VH_MAX_PARTS];

    uint32_t clock;    /* ticks since the start, and those that clock_advance added; never 0 */
    uint32_t clock_ms; /* the platform's time at the latest tick */
    vh_calendar calendar;

    vh_layout layout;
    vh_device_status status[VH_MAX_DEVICES];
    vh_set polled;         /* the devices whose driver has a poll operation */
    vh_set awaited;        /* those with a write under way */
    uint32_t reports;      /* goes up whenever a report tells something new; it may wrap */
    vh_bits recent_causes; /* the origins behind the changes that the rules have yet to meet */
    unsigned last_device;  /* what "it" means: the one device last addressed, or VH_NONE */

    /* Of the open transaction. */
    vh_set changed;                  /* the devices that it has changed */
    vh_set sent;                     /* those whose write is sent, and has no outcome yet */
    vh_set missed;                   /* the real ones that it has left behind */
    const vh_device_status *writing; /* the device whose driver is writing now; or NULL */
    char refusal[96];                /* why a driver last refused a write */
    vh_draft draft;

    bool unsaved; /* something that storage keeps has changed */
    vh_policy policy;
    vh_store store;
    vh_sim sim;

    /* The large tables, of which vh_home_init() clears only the counts. */
    vh_items items;
    vh_audit audit;
    vh_definition definition;
    vh_name_index names;
} vh_home;

/* Starts the default home, with simulated devices and no parts. It takes no lock. */
void vh_home_init(vh_home *home, vh_platform platform);

/*
 * These extend a home before its first transaction. What they are given must outlast the home. They
 * return false if their table is full or the name is taken, or if the kind is not valid.
 */
bool vh_home_add_part(vh_home *home, const vh_part *part, void *context);
bool vh_home_add_driver(vh_home *home, const vh_driver *driver, void *shared);
bool vh_home_add_kind(vh_home *home, const vh_kind *kind);

/* What a part was added with. */
void *vh_home_part_context(const vh_home *home, const vh_part *part);

/* The command, or the driver, of that name; else NULL. */
const vh_command *vh_home_command(const vh_home *home, vh_text name);
const vh_driver *vh_home_driver(const vh_home *home, vh_text name);

/* Opens a device of the layout with the driver that it names. Returns NULL, or what is wrong. */
const char *vh_home_open_device(vh_home *home, unsigned device);

/* Closes every device, and leaves the home empty, or else the default one, with no policy rules. */
void vh_home_clear(vh_home *home);
void vh_home_use_default(vh_home *home);

/* A device's latest report, or NULL while it is unreachable. */
const vh_state *vh_home_state(const vh_home *home, unsigned device);

/* Has each part add the user's preferences to a request. Returns the origins that wrote those. */
vh_bits vh_home_apply_preferences(const vh_transaction *transaction, vh_request *request);

/*
 * Has the parts fire what is due, in the order in which they were added. After one has fired, it
 * starts again with the first. Returns how many timers and rules that was.
 */
unsigned vh_home_run_due(vh_home *home, vh_out *out);

/* The same in a transaction of its own, with late confirmations and the notices of storage. */
void vh_home_tick(vh_home *home, vh_out *out);

/* When a timer is next due by the wall clock; or 0 if that is not known. */
uint32_t vh_home_next_due(const vh_home *home, const vh_item *timer);

/* Tells the port's listener, if there is one. */
void vh_home_notify(const vh_home *home, const vh_item *item, vh_outcome outcome);

/* Audits a call that wrote to no device. */
void vh_audit_call(const vh_transaction *transaction, const vh_call *call, vh_outcome outcome);

/* These write a whole refusal, and return VH_OUTCOME_REFUSED. */
vh_outcome vh_refuse(vh_out *out, vh_error error, const char *detail);
vh_outcome vh_refuse_usage(vh_out *out, const char *usage);

/*
 * Returns simulated devices to their boot state, and forgets what a restart would. The layout, the
 * policy and the audit stay, and the audit records this.
 */
void vh_home_reset(const vh_transaction *transaction);

#endif
