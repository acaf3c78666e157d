/* Preferences: a value for one field, for when a sentence switches a device on with none. */
#ifndef VH_AUTOMATION_MEMORY_H
#define VH_AUTOMATION_MEMORY_H

#include "home/home.h"

extern const vh_part vh_memory_part;

#endif
