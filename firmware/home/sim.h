/* The driver for in-memory devices. */
#ifndef VH_HOME_SIM_H
#define VH_HOME_SIM_H

#include "home/driver.h"

#define VH_DRIFT_SECONDS 30 /* for a running AC to move its room by a tenth of a degree */

typedef enum {
    VH_SIM_HEALTHY,
    VH_SIM_OFFLINE, /* the device does not answer */
    VH_SIM_STUCK,   /* it accepts a write and ignores it */
} vh_sim_fault;

typedef struct {
    uint32_t drifted;               /* ticks of the home's clock towards the next step of drift */
    vh_state state[VH_MAX_DEVICES]; /* a room's illuminance is here without its lamps */
    uint8_t fault[VH_MAX_DEVICES];
} vh_sim;

extern const vh_driver vh_sim_driver;

/* Whether the device is one of the simulator's, as the next two require. */
bool vh_sim_has(const struct vh_home *home, unsigned device);

/* Changes a device from outside, as the world or a wall switch would. */
void vh_sim_set(struct vh_home *home, unsigned device, const vh_state *state);
void vh_sim_set_fault(struct vh_home *home, unsigned device, vh_sim_fault fault);

/* Whether some room is not yet at the target of its running AC. */
bool vh_sim_is_drifting(const struct vh_home *home);

/* Lets VH_DRIFT_SECONDS pass. */
void vh_sim_drift(struct vh_home *home);

#endif
