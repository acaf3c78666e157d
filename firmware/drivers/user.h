/* The only header that your own driver needs. docs/drivers.md shows how to write one. */
#ifndef VH_DRIVERS_USER_H
#define VH_DRIVERS_USER_H

#include "drivers/support.h"
#include "home/home.h"

/*
 * The user's file defines this, and calls vh_home_add_driver() or vh_home_add_kind() in it. It runs
 * once at each start, before a home is loaded.
 */
void vh_user_setup(vh_home *home);

#endif
