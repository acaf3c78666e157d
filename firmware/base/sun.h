/* Sunrise and sunset, to about a minute outside the polar circles, in whole numbers. */
#ifndef VH_BASE_SUN_H
#define VH_BASE_SUN_H

#include "base/dates.h"

/* Thousandths of a degree, north and east. */
typedef struct {
    int32_t latitude, longitude;
} vh_position;

typedef enum { VH_SUNRISE, VH_SUNSET } vh_sun_event;

/* The moment of that event on a local day. False in a polar day or night, which has none. */
bool vh_sun_moment(vh_position position, const vh_zone *zone, uint32_t day, vh_sun_event event,
                   int64_t *moment);

#endif
