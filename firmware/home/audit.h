/* A ring of the latest calls: one entry for each device that a call addressed, else one in all. */
#ifndef VH_HOME_AUDIT_H
#define VH_HOME_AUDIT_H

#include "home/layout.h"

#ifndef VH_AUDIT_CAPACITY
#define VH_AUDIT_CAPACITY 32
#endif

/* Holds a tool's name and its arguments; the longest sensible AC call needs 109 bytes. */
#define VH_AUDIT_TEXT 128

typedef enum {
    VH_FROM_CONSOLE,  /* tool_call, typed by the user */
    VH_FROM_LANGUAGE, /* a sentence, parsed on the device */
    VH_FROM_MODEL,
    VH_FROM_MCP,
    VH_FROM_TIMER,
    VH_FROM_RULE,
    VH_FROM_CHANNEL, /* a sentence from a chat or voice channel, whose sender may be anybody */
    VH_ORIGIN_COUNT,
} vh_origin;

/* The origins that speak for the user in person, and those that only propose. */
#define VH_USER_ORIGINS (VH_BIT(VH_FROM_CONSOLE) | VH_BIT(VH_FROM_LANGUAGE))
#define VH_AGENT_ORIGINS (VH_BIT(VH_FROM_MODEL) | VH_BIT(VH_FROM_MCP) | VH_BIT(VH_FROM_CHANNEL))

/* What one of these keeps for later is judged as its own when it runs, so a delay gains nothing. */
#define VH_AUTHOR_ORIGINS (VH_AGENT_ORIGINS | VH_BIT(VH_FROM_LANGUAGE))

/* Their names, as a '|' list. */
extern const char vh_origins[];

#define VH_VIA_SIZE 8 /* holds "plan", or an id such as "t65535" */

typedef enum {
    VH_OUTCOME_CHANGED,
    VH_OUTCOME_UNCHANGED, /* it was already so */
    VH_OUTCOME_READ,
    VH_OUTCOME_RESET,
    VH_OUTCOME_UNDONE,      /* put back because a later step failed */
    VH_OUTCOME_REFUSED,     /* never reached a driver */
    VH_OUTCOME_FAILED,      /* the driver could not reach the device */
    VH_OUTCOME_UNCONFIRMED, /* accepted, but read back in another state */
    VH_OUTCOME_DENIED,
    VH_OUTCOME_HELD, /* for the user's approval */
    VH_OUTCOME_DRY_RUN,
    VH_OUTCOME_DONE,      /* a command that is no write itself, such as saving a scene */
    VH_OUTCOME_SIMULATED, /* the simulated world or its clock was set */
    VH_OUTCOME_CONFIRMED, /* a real device has reported an earlier, unconfirmed write */
} vh_outcome;

/* A call as it arrived. Both texts are untrusted. */
typedef struct {
    vh_text tool;
    vh_text input;
} vh_call;

typedef struct {
    uint32_t call; /* shared by the entries of one call */
    uint8_t origin;
    uint8_t outcome;
    uint8_t device; /* or VH_NO_DEVICE */
    uint8_t tool_len;
    bool has_states;
    bool cut;
    vh_state before, after;
#if VH_WITH_POLICY
    char via[VH_VIA_SIZE]; /* the plan, scene, timer, rule or approval behind the call, if any */
#endif
    char text[VH_AUDIT_TEXT]; /* the tool's name, then its input */
} vh_audit_entry;

typedef struct {
    uint32_t last;      /* the newest sequence number; the first is 1 */
    uint32_t calls;     /* the newest call number */
    uint32_t forgotten; /* entries up to this one are about an earlier layout */
    vh_audit_entry ring[VH_AUDIT_CAPACITY];
} vh_audit;

/* Appends an entry for the newest call number, overwriting the oldest, for the caller to finish. */
vh_audit_entry *vh_audit_add(vh_audit *audit, vh_origin origin, const vh_call *call);

/* Lets go of every entry, as if it had been overwritten. The numbering goes on. */
static inline void vh_audit_forget(vh_audit *audit)
{
    audit->forgotten = audit->last;
}

/* The newest entry that is no longer there. */
static inline uint32_t vh_audit_lost(const vh_audit *audit)
{
    return audit->last - audit->forgotten > VH_AUDIT_CAPACITY ? audit->last - VH_AUDIT_CAPACITY
                                                              : audit->forgotten;
}

/* Prints the entries after `since`, a line each, then a summary that counts those overwritten. */
void vh_audit_print(const vh_audit *audit, const vh_layout *layout, uint32_t since, vh_out *out);

#endif
