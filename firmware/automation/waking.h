/*
 * Requests with which timers and rules wake the model. The step `ask <text>` only queues one.
 * Whoever has a model takes it from there. Call all of these with the home locked.
 */
#ifndef VH_AUTOMATION_WAKING_H
#define VH_AUTOMATION_WAKING_H

#include "automation/steps.h"

#define VH_MAX_WAKES (VH_PROFILE_FULL ? 16 : 2) /* requests that wait for the model */

typedef struct {
    char id[VH_VIA_SIZE];   /* of the timer or the rule */
    vh_authority authority; /* for the model's calls */
    uint32_t queued_ms;     /* on the platform's clock */
    char request[VH_MAX_STEP_TEXT + 1];
} vh_wake;

typedef struct {
    unsigned count;
    vh_wake queue[VH_MAX_WAKES];
    char dropped[VH_VIA_SIZE]; /* whose request found the queue full, until that is announced */
    uint32_t day;              /* the one that `spent` counts */
    uint32_t spent;            /* requests on that day */
    bool has_announced_limit;

    /*
     * While this is set, time stops at each request until it has returned. It is called with the
     * home unlocked, and takes the request.
     */
    void (*run_at_once)(void *context);
    void *context;
} vh_waking;

void vh_waking_add(vh_waking *waking, vh_home *home);

/* What vh_waking_add() was given. */
vh_waking *vh_waking_of(const vh_home *home);

/* Whether the transaction may have an `ask` step. Otherwise writes a whole refusal. */
bool vh_waking_check(const vh_transaction *transaction, vh_out *out);

/* Queues a request, unless the same one is waiting. If the queue is full, a notice says so. */
void vh_waking_queue(const vh_transaction *transaction, vh_text request);

/* Takes the oldest request. False if there is none. */
bool vh_waking_take(vh_home *home, vh_wake *wake);

/* Counts a request against today's budget, and prints a notice. False if the budget is spent. */
bool vh_waking_start(vh_home *home, const vh_wake *wake, vh_out *out);

/* Prints the notice of a request that got no answer. It needs no lock. */
void vh_wake_emit_failure(vh_out *out, const char *id, vh_error error, const char *detail);

/* Prints the notice of a woken model's call. `result` is a JSON object. It needs no lock. */
void vh_wake_emit_call(vh_out *out, const char *id, const vh_call *call, vh_text result);

#endif
