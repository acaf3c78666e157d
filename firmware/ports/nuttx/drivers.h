/*
 * Drivers for the devices of a NuttX board: `gpio`, `pwm` and `uorb`. See docs/drivers.md.
 *
 * They use file_open(), so that any task may call them, and that exists only in a flat build.
 */
#ifndef VH_PORTS_NUTTX_DRIVERS_H
#define VH_PORTS_NUTTX_DRIVERS_H

#ifdef __NuttX__
#include <nuttx/config.h>
#endif

#include "home/home.h"

extern const vh_driver vh_gpio_driver; /* with CONFIG_DEV_GPIO */
extern const vh_driver vh_pwm_driver;  /* with CONFIG_PWM */
extern const vh_driver vh_uorb_driver; /* with CONFIG_SENSORS */

/* Adds those that the system is configured for. On any other system it does nothing. */
void vh_nuttx_add_drivers(vh_home *home);

#endif
