/* Help for drivers: the options of a device, and its fields by their ids. */
#ifndef VH_DRIVERS_SUPPORT_H
#define VH_DRIVERS_SUPPORT_H

#include "home/driver.h"

/* Returns the value of one of the device's options, or an empty text if it is not given. */
vh_text vh_driver_option(const vh_binding *binding, const char *key);

/* Returns whether each option names a field of the device or one of `other_keys`, as in "a|b". */
bool vh_driver_options_are_known(const vh_binding *binding, const char *other_keys);

/* Stores in `value` what a write asks of a field. Returns false if the write does not set it. */
bool vh_driver_wanted(const vh_binding *binding, const vh_state *wanted, vh_bits fields,
                      const char *field, int32_t *value);

/* Rounds a measured value to the step of the field. A choice is returned unchanged. */
int32_t vh_driver_round(const vh_binding *binding, unsigned field, int32_t value);

#endif
