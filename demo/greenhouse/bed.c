/*
 * Drivers for a pump and a soil probe. No hardware is behind them: they share a small model of a
 * flower bed, which dries as the home's clock runs. On a board, put the reading of your sensor into
 * read_probe(), and the switching of your pump into write_pump().
 *
 * Every number is in thousandths, so VH_WHOLE(45) is 45.
 */
#include "drivers/user.h"

#define FIRST_MOISTURE VH_WHOLE(45)
#define DRYING_PER_HOUR VH_WHOLE(5)
#define LITRES_PER_PERCENT 2
#define USUAL_FLOW VH_WHOLE(4)
#define HOSE_LIMIT VH_WHOLE(10)
#define TICKS_PER_MINUTE (60 * VH_TICKS_PER_SECOND)

typedef struct {
    int32_t power, flow; /* VH_OFF or VH_ON; litres a minute */
    int32_t moisture;    /* percent, at the time `since` */
    uint32_t since;      /* on the home's clock */
} flower_bed;

static int32_t moisture_at(const flower_bed *bed, uint32_t clock)
{
    int64_t ticks = clock - bed->since;
    int64_t litres = bed->power == VH_ON ? bed->flow * ticks / TICKS_PER_MINUTE : 0;
    int64_t dried = DRYING_PER_HOUR * ticks / (60 * TICKS_PER_MINUTE);
    int64_t moisture = bed->moisture + litres / LITRES_PER_PERCENT - dried;
    if (moisture < 0) {
        return 0;
    }
    return moisture > VH_WHOLE(100) ? VH_WHOLE(100) : (int32_t)moisture;
}

/* Called before each command, and five times a second. */
static void read_probe(vh_binding *probe)
{
    int32_t moisture = moisture_at(probe->shared, probe->home->clock);
    vh_range whole_percent = {0, VH_WHOLE(100), VH_ONE};
    vh_report_number(probe, "moisture", vh_range_round(whole_percent, moisture));
}

static const char *open_probe(vh_binding *probe)
{
    read_probe(probe);
    return NULL;
}

static void report_pump(vh_binding *pump)
{
    const flower_bed *bed = pump->shared;
    vh_report_choice(pump, "power", bed->power == VH_ON ? "on" : "off");
    vh_report_number(pump, "flow", bed->flow);
}

static const char *open_pump(vh_binding *pump)
{
    report_pump(pump);
    return NULL;
}

/* The firmware has validated the write, and the policy has allowed it. */
static vh_write_result write_pump(vh_binding *pump, const vh_state *wanted, vh_bits fields)
{
    flower_bed *bed = pump->shared;
    int32_t power = bed->power;
    int32_t flow = bed->flow;
    vh_driver_wanted(pump, wanted, fields, "power", &power);
    vh_driver_wanted(pump, wanted, fields, "flow", &flow);
    if (flow > HOSE_LIMIT) {
        return (vh_write_result){VH_WRITE_REFUSED, "The hose takes at most 10 L/min."};
    }
    uint32_t now = pump->home->clock;
    *bed = (flower_bed){power, flow, moisture_at(bed, now), now};
    report_pump(pump);
    return (vh_write_result){VH_WRITE_DONE, NULL};
}

static const vh_driver probe_driver = {.name = "bed_probe", .open = open_probe, .poll = read_probe};
static const vh_driver pump_driver = {.name = "bed_pump", .open = open_pump, .write = write_pump};

void vh_user_setup(vh_home *home)
{
    static flower_bed bed;
    bed = (flower_bed){VH_OFF, USUAL_FLOW, FIRST_MOISTURE, home->clock};
    vh_home_add_driver(home, &probe_driver, &bed);
    vh_home_add_driver(home, &pump_driver, &bed);
}
