/* The homes in which the fuzzers start, and what both of them check of a home. */
#ifndef FUZZ_HOMES_H
#define FUZZ_HOMES_H

#include "harness/fixture.h"
#include "home/policy_text.h"

static vh_home *home; /* the one that is being fuzzed */

/* Every built-in kind, declared kinds, floors, optional fields, and ranges of a device's own. */
static const char varied_home[] =
    "begin\nfloor upstairs;;楼上\nfloor ground;downstairs;楼下\n"
    "kind pump;;水泵\nfield power;;;role=power;;;off|on\n"
    "field flow;;流量;role=level min=0 max=12 step=0.5;L/min\n"
    "kind hatch;;舱门;safety\nfield state;;;role=state;;;closed|open\n"
    "kind soil\nfield moisture;;土壤湿度;min=0 max=100 read_only;%\n"
    "room bedroom;;卧室;upstairs\ndevice light;;;light has=color\n"
    "device sensors;;;sensors humidity=none\ndevice ac;;;ac target_temp_c:5:35:0.5\n"
    "device curtain;;;curtain\ndevice humidifier;;;humidifier\ndevice tv;;电视;media\n"
    "room kitchen;;厨房;ground\ndevice ceiling;;;light color_temp_k=none\ndevice strip;;灯带;light\n"
    "device gas;gas valve;燃气阀;switch\ndevice kettle;;水壶;switch\ndevice fan;;;fan\n"
    "device vacuum;;;vacuum\ndevice meter;;电表;sensor;energy;kWh\ndevice flood;;;detector;leak\n"
    "room hall;;;ground\ndevice lock;front door lock;;lock\ndevice door;;;door\n"
    "device valve;;;valve has=position\ndevice alarm;;;alarm\ndevice presence;;;presence\n"
    "room attic\ndevice sensors;;;sensors\ndevice pump;;;pump\ndevice hatch;;;hatch\n"
    "device soil;;;soil";

typedef enum { DEFAULT_HOME, VARIED_HOME, FULL_HOME, HOME_SIZES } home_size;

/* An input's length picks its home. The full one is slow to define, so it is rare. */
static inline home_size home_for(size_t length)
{
    if (length % 32 == 31) {
        return FULL_HOME;
    }
    return length % 2 ? VARIED_HOME : DEFAULT_HOME;
}

static inline void define(vh_text line)
{
    CHECK(!vh_define(home, line).detail);
}

/* Adds rooms and devices until both tables are full. */
static inline void fill_home(void)
{
    static const char *const kinds[] = {"light", "switch", "lock", "pump", "light", "detector"};
    char line[64];
    while (home->layout.room_count < VH_MAX_ROOMS) {
        unsigned rooms_left = VH_MAX_ROOMS - home->layout.room_count;
        unsigned share = (VH_MAX_DEVICES - home->layout.device_count) / rooms_left;
        snprintf(line, sizeof line, "room room_%u;;;upstairs", home->layout.room_count);
        define(vh_text_of(line));
        for (unsigned i = 0; i < share; i++) {
            snprintf(line, sizeof line, "device unit_%u;;;%s", i, kinds[i % VH_COUNT(kinds)]);
            define(vh_text_of(line));
        }
    }
    CHECK(home->layout.device_count == VH_MAX_DEVICES);
}

/* Defines `home`, which has just been started. */
static inline void furnish(home_size size)
{
    if (size == DEFAULT_HOME) {
        return;
    }
    vh_transaction transaction = vh_begin(home, VH_FROM_CONSOLE);
    for (vh_text rest = vh_text_of(varied_home); rest.len;) {
        define(vh_text_until(&rest, '\n'));
    }
    if (size == FULL_HOME) {
        fill_home();
    }
    CHECK(!vh_policy_change(&home->policy, &home->layout, VH_TEXT("confirm kind=lock")));
    CHECK(!vh_policy_change(&home->policy, &home->layout, VH_TEXT("confirm kind=hatch")));
    define(VH_TEXT("end"));
    vh_end(&transaction);
}

/* What the simulated devices held at some time. */
typedef struct {
    unsigned count;
    vh_state states[VH_MAX_DEVICES];
} snapshot;

static inline void take_snapshot(snapshot *taken)
{
    taken->count = home->layout.device_count;
    memcpy(taken->states, home->sim.state, taken->count * sizeof(vh_state));
}

static inline bool has_changed_since(const snapshot *taken)
{
    return memcmp(taken->states, home->sim.state, taken->count * sizeof(vh_state)) != 0;
}

/* Each simulated device holds a choice of its kind's, or a number within its own range. */
static inline void check_ranges(void)
{
    for (unsigned index = 0; index < home->layout.device_count; index++) {
        const vh_device *device = &home->layout.devices[index];
        VH_EACH_FIELD (i, vh_sim_has(home, index) ? device->fields : 0) {
            const char *choices = device->kind->fields[i].choices;
            int32_t value = home->sim.state[index].value[i];
            CHECK(choices ? value >= 0 && vh_list_item(choices, (unsigned)value).len
                          : value >= device->ranges[i].min && value <= device->ranges[i].max);
        }
    }
}

#endif
