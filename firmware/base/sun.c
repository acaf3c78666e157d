/* The formulas are the Astronomical Almanac's short ones for the position of the sun. */
#include "base/sun.h"

/* A whole turn is 2^32, so an angle wraps by itself. */
typedef uint32_t angle;
#define QUARTER_TURN 0x40000000u
#define HALF_TURN 0x80000000u
#define MILLIDEGREES(count) ((angle)((int64_t)(count) * 12216796 / 1024))

/* A sine or a cosine is a multiple of 2^-30. */
#define UNIT 0x40000000
#define HALF_PI 1686629713

#define NOON_OF_2000 946728000 /* on 1 January, from which the formulas count */
#define TILT MILLIDEGREES(23436)
#define HORIZON MILLIDEGREES(-833) /* the air bends the light, and the sun has a width */

/* An angle that grows evenly. */
typedef struct {
    angle in_2000;
    uint64_t speed; /* in 2^-64 of a turn each second */
} motion;

static const motion mean_longitude = {MILLIDEGREES(280460),
                                      584554569660u}; /* 0.9856474 degrees a day */
static const motion mean_anomaly = {MILLIDEGREES(357528), 584526636223u};     /* 0.9856003 */
static const motion sidereal_time = {MILLIDEGREES(280461), 214088536884269u}; /* 360.9856474 */

static angle angle_at(const motion *of, int64_t moment)
{
    return of->in_2000 + (angle)((uint64_t)(moment - NOON_OF_2000) * of->speed >> 32);
}

static int32_t times(int32_t a, int32_t b)
{
    return (int32_t)((int64_t)a * b / UNIT);
}

/* By its Taylor series, in the first quarter of the turn. */
static int32_t sine(angle of)
{
    angle in_half = of % HALF_TURN;
    angle in_quarter = in_half > QUARTER_TURN ? HALF_TURN - in_half : in_half;
    int32_t radians = times((int32_t)in_quarter, HALF_PI), term = radians, sum = radians;
    for (int32_t power = 3; power <= 11; power += 2) {
        term = -times(times(term / (power * (power - 1)), radians), radians);
        sum += term;
    }
    return of < HALF_TURN ? sum : -sum;
}

static int32_t cosine(angle of)
{
    return sine(of + QUARTER_TURN);
}

static bool is_sun_up(vh_position position, int64_t moment)
{
    angle anomaly = angle_at(&mean_anomaly, moment);
    angle sun = angle_at(&mean_longitude, moment) +
                (angle)times((int32_t)MILLIDEGREES(1915), sine(anomaly)) +
                (angle)times((int32_t)MILLIDEGREES(20), sine(2 * anomaly));
    angle meridian = angle_at(&sidereal_time, moment) + MILLIDEGREES(position.longitude);
    angle latitude = MILLIDEGREES(position.latitude);
    int32_t towards_pole = times(sine(TILT), sine(sun));
    int32_t towards_meridian = times(cosine(meridian), cosine(sun)) +
                               times(sine(meridian), times(cosine(TILT), sine(sun)));
    int32_t height =
        times(sine(latitude), towards_pole) + times(cosine(latitude), towards_meridian);
    return height > sine(HORIZON);
}

/* When the sun is highest on a local day, give or take a quarter of an hour. */
static int64_t mean_noon(vh_position position, const vh_zone *zone, uint32_t day)
{
    int32_t ahead = position.longitude * (VH_DAY / 360) / 1000;
    int64_t noon = (int64_t)day * VH_DAY + VH_DAY / 2 - ahead;
    int64_t days_off = (int64_t)vh_zone_day(zone, noon) - day; /* beside the date line */
    return noon - days_off * VH_DAY;
}

bool vh_sun_moment(vh_position position, const vh_zone *zone, uint32_t day, vh_sun_event event,
                   int64_t *moment)
{
    int64_t light = mean_noon(position, zone, day);
    int64_t dark = event == VH_SUNRISE ? light - VH_DAY / 2 : light + VH_DAY / 2;
    if (!is_sun_up(position, light) || is_sun_up(position, dark)) {
        return false;
    }
    while (light - dark > 1 || dark - light > 1) {
        int64_t middle = (light + dark) / 2;
        if (is_sun_up(position, middle)) {
            light = middle;
        } else {
            dark = middle;
        }
    }
    *moment = light;
    return true;
}
