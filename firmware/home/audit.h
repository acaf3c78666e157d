/* A ring of the latest calls: one entry for each device that a call addressed, else one in all. */
#ifndef VH_HOME_AUDIT_H
#define VH_HOME_AUDIT_H

#include "home/calendar.h"
#include "home/layout.h"
#include "home/origins.h"

typedef enum {
    VH_OUTCOME_CHANGED,
    VH_OUTCOME_UNCHANGED, /* it was already so */
    VH_OUTCOME_READ,
    VH_OUTCOME_RESET,
    VH_OUTCOME_UNDONE,      /* put back because a later step failed */
    VH_OUTCOME_REFUSED,     /* never reached a driver */
    VH_OUTCOME_FAILED,      /* the driver could not reach the device */
    VH_OUTCOME_REJECTED,    /* the device itself refused */
    VH_OUTCOME_UNCONFIRMED, /* accepted, but read back in another state */
    VH_OUTCOME_DENIED,
    VH_OUTCOME_HELD, /* for the user's approval */
    VH_OUTCOME_DRY_RUN,
    VH_OUTCOME_DONE,      /* a command that is no write itself, such as saving a scene */
    VH_OUTCOME_SIMULATED, /* the simulated world or its clock was set */
    VH_OUTCOME_CONFIRMED, /* a real device has reported an earlier, unconfirmed write */
    VH_OUTCOME_LAPSED,    /* a held action was neither approved nor rejected in time */
} vh_outcome;

/* Whether a device is now as it was asked to be: CHANGED or UNCHANGED. */
bool vh_outcome_is_written(vh_outcome outcome);

/* A call as it arrived. Both texts are untrusted. */
typedef struct {
    vh_text tool;
    vh_text input;
} vh_call;

typedef struct {
    uint32_t call;         /* shared by the entries of one call */
    uint8_t origin, cause; /* each a vh_origin */
    uint8_t outcome;       /* a vh_outcome */
    uint8_t tool_len;
    uint16_t device; /* or VH_NONE */
    bool has_states;
    bool cut;
    vh_state before, after;
    char via[VH_VIA_SIZE];
    char text[VH_AUDIT_TEXT]; /* the tool's name, then its input */
} vh_audit_entry;

typedef struct {
    uint32_t last;      /* the newest sequence number; the first is 1 */
    uint32_t calls;     /* the newest call number */
    uint32_t forgotten; /* entries up to this one are about an earlier layout */
    const vh_calendar *calendar;
    uint32_t times[VH_WITH_TIMERS ? VH_AUDIT_CAPACITY : 1]; /* of the entries; 0 with no clock */
    vh_audit_entry ring[VH_AUDIT_CAPACITY];
} vh_audit;

void vh_audit_init(vh_audit *audit, const vh_calendar *calendar);

/* Appends an entry for the newest call number, overwriting the oldest, for the caller to finish. */
vh_audit_entry *vh_audit_add(vh_audit *audit, const vh_authority *authority, const vh_call *call,
                             vh_outcome outcome);

/* Lets go of every entry, as if it had been overwritten. The numbering goes on. */
void vh_audit_forget(vh_audit *audit);

/* The newest entry that is no longer there. */
uint32_t vh_audit_lost(const vh_audit *audit);

/* The entry with that sequence number, which must be above vh_audit_lost() and at most `last`. */
const vh_audit_entry *vh_audit_entry_at(const vh_audit *audit, uint32_t seq);

/* Writes an entry's members into an open JSON object, and ends that object and its line. */
void vh_audit_emit_entry(vh_out *out, const vh_audit *audit, const vh_layout *layout, uint32_t seq);

/* Prints the entries after `since`, a line each, then a summary that counts those overwritten. */
void vh_audit_print(const vh_audit *audit, const vh_layout *layout, uint32_t since, vh_out *out);

#endif
