/* Writes steps one after another, and keeps count of what has come of them. */
#ifndef VH_AUTOMATION_TALLY_H
#define VH_AUTOMATION_TALLY_H

#include "home/write.h"
#include "tools/args.h"

/* What has come of some steps so far. Start it zeroed, with the result VH_NOTHING_WRITTEN. */
typedef struct {
    unsigned count, skipped;
    vh_result result;         /* of all their writes */
    vh_call call;             /* of the latest write */
    char input[VH_ARGS_SIZE]; /* of that call */
} vh_tally;

/*
 * Writes a request that has passed the gate, as the next step. Steps in a row that set lights share
 * one wait, so call vh_steps_wait() before anything but another write.
 */
void vh_steps_write(const vh_transaction *transaction, const vh_request *request, vh_tally *tally);
void vh_steps_wait(const vh_transaction *transaction, vh_tally *tally);

/* Writes the whole answer after the last step. Returns DONE, or why a step failed. */
vh_outcome vh_steps_conclude(const vh_transaction *transaction, const vh_tally *tally, vh_out *out);

/* False once the steps have been put back, unless they run with best effort. */
bool vh_steps_may_go_on(const vh_transaction *transaction, const vh_tally *tally);

#endif
