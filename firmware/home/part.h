/*
 * An optional part of the firmware, such as timers or storage. A part adds itself to the home with
 * vh_home_add_part(). No other code names it, so the linker drops a part that is never added.
 */
#ifndef VH_HOME_PART_H
#define VH_HOME_PART_H

#include "home/audit.h"
#include "home/request.h"
#include "home/transaction.h"

/* A command writes one JSON object. Its caller audits the outcome, unless that is a read. */
typedef struct {
    const char *name;
    const char *arguments; /* for `help` */
    const char *purpose;   /* for `help`; NULL for a command that it does not list */
    vh_outcome (*run)(const vh_transaction *transaction, vh_text arguments, vh_out *out);
    bool for_agents; /* a model or an MCP client may give it too; such a command approves nothing */
    const char *usage; /* what the tool for those commands tells a model of it; or NULL */
} vh_command;

/* Every member but the name is optional. All are called with the home's lock held. */
typedef struct {
    const char *name;           /* the feature that `home_describe` lists */
    const vh_command *commands; /* ended by one with no name */

    /* A transaction begins. On a regular `tick`, nobody waits for an answer. */
    void (*begin)(struct vh_home *home, bool tick);

    /* A transaction ends. */
    void (*end)(struct vh_home *home);

    /* A device is about to be asked for those `fields` of `wanted`. It cannot prevent that. */
    void (*before_write)(const vh_transaction *transaction, unsigned device, const vh_state *wanted,
                         vh_bits fields);

    /* A report has taken a device from `before` to its present state. */
    void (*reported)(struct vh_home *home, unsigned device, const vh_state *before);

    /* Adds the user's preferences to a request. Returns the origins that wrote those. */
    vh_bits (*complete)(const vh_transaction *transaction, vh_request *request);

    /* Runs what is due, and prints a line for each notice. Returns how many items have fired. */
    unsigned (*fire)(struct vh_home *home, vh_out *out);

    /* Prints the notices that are due, at the end of each tick. */
    void (*announce)(struct vh_home *home, vh_out *out);

    /* The home has been reset or defined anew. */
    void (*forget)(struct vh_home *home);
} vh_part;

#endif
