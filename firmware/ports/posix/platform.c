#define _POSIX_C_SOURCE 200809L

#include "ports/posix/platform.h"

#include <time.h>

static void lock(void *mutex)
{
    pthread_mutex_lock(mutex);
}

static void unlock(void *mutex)
{
    pthread_mutex_unlock(mutex);
}

static uint32_t now_ms(void *context)
{
    (void)context;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint32_t)now.tv_sec * 1000u + (uint32_t)(now.tv_nsec / 1000000);
}

vh_platform vh_posix_platform(pthread_mutex_t *mutex)
{
    return (vh_platform){lock, unlock, now_ms, mutex};
}

int64_t vh_posix_wall_clock(void)
{
    return (int64_t)time(NULL);
}
