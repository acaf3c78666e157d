/* Real devices are slow and inexact: when a write counts as done, and those that are not yet. */
#ifndef VH_HOME_AWAITING_H
#define VH_HOME_AWAITING_H

#include "home/home.h"

/*
 * Whether a device's latest report shows those `fields` of `wanted`. A simulated device and a
 * safety device must show them exactly. Any other may stop within 3 % of a position, and a lamp may
 * go off when it is dimmed to 0.
 */
bool vh_is_confirmed(const vh_device_status *status, const vh_state *wanted, vh_bits fields);

/* Notes a write that a device has accepted. What those fields do next is that write's doing. */
void vh_await(const vh_transaction *transaction, unsigned device, const vh_state *wanted,
              vh_bits fields);

/* The fields of a write that the device has accepted, and has not confirmed. */
vh_bits vh_unconfirmed_fields(const vh_device_status *status);

/* Announces, once, each write that its device has confirmed late or has failed to confirm. */
void vh_awaiting_announce(vh_home *home, vh_out *out);

#endif
