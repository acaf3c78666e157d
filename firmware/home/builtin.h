/* The kinds that every home has, and the home that the firmware starts with. */
#ifndef VH_HOME_BUILTIN_H
#define VH_HOME_BUILTIN_H

#include "home/layout.h"

/* Adds the built-in kinds, in the order in which their tools are offered. */
void vh_builtin_add_kinds(vh_layout *layout);

/* Adds the three rooms of the default home, with their devices. */
void vh_builtin_add_rooms(vh_layout *layout);

#endif
