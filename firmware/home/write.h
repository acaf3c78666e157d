/*
 * The only path by which a device changes: policy, driver, compare with the report, audit.
 *
 * Once a write fails, everything that the transaction changed is put back. Only a real device that
 * fails outside a plan or an item is left behind, while the others go on. With best effort, any
 * device that fails is.
 */
#ifndef VH_HOME_WRITE_H
#define VH_HOME_WRITE_H

#include "home/home.h"

typedef struct {
    vh_outcome outcome; /* CHANGED if any device did, UNCHANGED, or why it failed */
    vh_bits clamped;    /* the fields that were held to their range */

    /* After a failure: */
    unsigned failed_device;
    const char *reason; /* why its driver refused; or NULL */
    vh_set undone;      /* the devices that were put back */
    vh_set not_undone;  /* and those not known to be back as they were */
} vh_result;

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

/* Audits and announces, once, each write that its device has confirmed since the call ended. */
void vh_write_confirm_late(vh_home *home, vh_out *out);

#endif
