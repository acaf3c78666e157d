/* Help for drivers: the options of a device, and its fields by their ids. */
#ifndef VH_DRIVERS_SUPPORT_H
#define VH_DRIVERS_SUPPORT_H

#include "home/driver.h"

/* The value of `key` among a device's options, which are "key=value key=value"; else empty. */
vh_text vh_driver_option(const vh_binding *binding, const char *key);

/* Whether each option's key is a field of the device, or in the '|' list `other_keys`. */
bool vh_driver_options_are_known(const vh_binding *binding, const char *other_keys);

/* Gives the value that a write asks of a field. False if the write leaves that field alone. */
bool vh_driver_wanted(const vh_binding *binding, const vh_state *wanted, vh_bits fields,
                      const char *field, int32_t *value);

/* A measured value, rounded to the step of the field. A choice stays as it is. */
int32_t vh_driver_round(const vh_binding *binding, unsigned field, int32_t value);

#endif
