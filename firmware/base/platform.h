/*
 * The lock and the clock, which every port must supply. docs/porting.md shows how to write a port.
 * Every callback is required and receives `context`.
 */
#ifndef VH_BASE_PLATFORM_H
#define VH_BASE_PLATFORM_H

#include <stdint.h>

typedef struct {
    /*
     * One mutex protects the whole home. A thread never takes it twice, so it need not be
     * recursive. Both functions may be empty if only one thread uses the home.
     */
    void (*lock)(void *context);
    void (*unlock)(void *context);
    /*
     * Returns the milliseconds of a monotonic clock, which may wrap around. Do not use the wall
     * clock, because it jumps when it is set from the network.
     */
    uint32_t (*now_ms)(void *context);
    void *context;
} vh_platform;

#endif
