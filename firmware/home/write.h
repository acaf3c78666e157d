/*
 * The only path by which a device changes: policy, driver, compare with the report, audit.
 *
 * Once a write fails, everything that the transaction changed is put back. A device is left behind
 * instead, while the others go on, in three cases: the transaction asks for best effort; it is a
 * real device outside a plan or an item; or it is a real device whose write is still under way.
 */
#ifndef VH_HOME_WRITE_H
#define VH_HOME_WRITE_H

#include "home/home.h"

typedef struct {
    vh_outcome outcome; /* CHANGED if any device did, UNCHANGED, or why it failed */
    vh_bits clamped;    /* the fields that were held to their range */

    /* After a failure: */
    unsigned failed_device;
    unsigned failed_step; /* as it was given to vh_write_start() */
    bool rolled_back;
    const char *reason; /* why its driver refused; or NULL */
    vh_set undone;      /* the devices that were put back */
    vh_set not_undone;  /* and those not known to be back as they were */
} vh_result;

#define VH_NOTHING_WRITTEN ((vh_result){.outcome = VH_OUTCOME_UNCHANGED, .failed_device = VH_NONE})

/* Makes `judgement` as strict as the policy is about a request in this transaction. */
void vh_judge(const vh_transaction *transaction, const vh_request *request,
              vh_judgement *judgement);

/*
 * Applies a request and audits it, device by device. What the policy does not let through is
 * DENIED, whatever the caller has checked.
 */
vh_result vh_write(const vh_transaction *transaction, const vh_call *call,
                   const vh_request *request);

/* Puts back what the transaction has changed, when it cannot go on for some other reason. */
vh_result vh_write_give_up(const vh_transaction *transaction, const vh_call *cause);

/*
 * The two halves of vh_write(), so that several requests can share one wait. Both add to `result`,
 * which starts as VH_NOTHING_WRITTEN. Finish before anything else is done with the home, and before
 * a request for a device that is in `home->sent`. Finish with the latest call.
 */
void vh_write_start(const vh_transaction *transaction, const vh_call *call,
                    const vh_request *request, unsigned step, vh_result *result);
void vh_write_finish(const vh_transaction *transaction, const vh_call *call, vh_result *result);

#endif
