/*
 * Putting devices back after a step with "for". Each device gets a timer of its own, whose steps
 * hold the earlier values. That timer is saved before the device is switched, waits while the
 * device is unreachable, and stays until its write has succeeded.
 */
#ifndef VH_AUTOMATION_RESTORING_H
#define VH_AUTOMATION_RESTORING_H

#include "home/home.h"

/* Takes "for 30s" off the end of a step, if it is there. False after writing a whole refusal. */
bool vh_restoring_take_duration(vh_text *step, uint32_t *ticks, vh_out *out);

/*
 * Keeps and saves the timers that will undo a request after that many ticks. If that fails, the
 * request must not be written: this then undoes the transaction, writes a whole refusal and is
 * false.
 */
bool vh_restoring_prepare(const vh_transaction *transaction, const vh_request *request,
                          uint32_t ticks, vh_out *out);

/* Whether such a timer has to wait for its device to answer. */
bool vh_restoring_must_wait(vh_home *home, const vh_item *timer);

/* Runs such a timer, and then removes it or sets it to try again. */
void vh_restoring_fire(vh_home *home, vh_item *timer, vh_out *out);

#endif
