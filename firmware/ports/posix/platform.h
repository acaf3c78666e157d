/* The lock and the clock of a POSIX system. The openvela port uses them too. */
#ifndef VH_POSIX_PLATFORM_H
#define VH_POSIX_PLATFORM_H

#include <pthread.h>

#include "base/platform.h"

vh_platform vh_posix_platform(pthread_mutex_t *mutex);

/* The system's wall clock, as a vh_board_clock. */
int64_t vh_posix_wall_clock(void);

#endif
