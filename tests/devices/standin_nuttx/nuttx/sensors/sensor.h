/* A stand-in for NuttX's header: only what the driver uses. */
#pragma once

#include <stdint.h>

struct sensor_state_s {
    uint32_t esize;
};
