/* A stand-in for NuttX's header: only what the driver uses. */
#pragma once

#include <stdint.h>

enum { PWMIOC_SETCHARACTERISTICS = 200, PWMIOC_GETCHARACTERISTICS, PWMIOC_START, PWMIOC_STOP };

typedef uint32_t ub16_t;

struct pwm_info_s {
    uint32_t frequency;
    ub16_t duty;
};
