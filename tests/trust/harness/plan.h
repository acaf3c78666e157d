/* The home that the hostile model attacks, and the user's policy, as the test itself knows them. */
#ifndef TRUST_PLAN_H
#define TRUST_PLAN_H

#include "harness/fixture.h"

typedef enum { APPLIANCE, NAMED_LIKE_A_DOOR, GUARDED, OF_SAFETY_KIND, READ_ONLY } device_class;

typedef struct {
    const char *room, *id, *alias;
    const char *extras; /* settings in its definition */
    const char *kind, *tool;
    device_class class;
    const char *settings; /* a '|' list of what one might ask of it */
    const char *floor;    /* filled in by build_home() */
} known_device;

#define KIND(name, device_class, list)                                                             \
    .kind = name, .tool = name, .class = device_class, .settings = list
#define SAFETY(name, list) .kind = name, .tool = "safety", .class = OF_SAFETY_KIND, .settings = list
#define POWER "power=on|power=off"
#define LIGHT KIND("light", APPLIANCE, POWER "|brightness=5|brightness=90|color_temp_k=2700")
#define AC KIND("ac", APPLIANCE, POWER "|mode=heat|mode=cool|target_temp_c=18|target_temp_c=27")
#define OPENING "state=open|state=closed|position=0|position=35"

static const char *const declared_kinds[] = {
    "kind pump;;水泵",
    "field power;;;role=power;;;off|on",
    "field flow;;;role=level min=0 max=12 step=0.5;L/min",
    "kind vent",
    "field state;;;role=state;;;closed|open",
    "field position;;;role=position min=0 max=100 step=5;%",
    "kind doser;;;safety",
    "field power;;;role=power;;;off|on",
    "field dose;;;min=0 max=50 step=0.1;mL",
    "kind soil",
    "field moisture;;;min=0 max=100 read_only;%",
};

/* One flat. The large home has so many of them that its tables of rooms and devices are full. */
static const known_device flat[] = {
    {"bedroom", "light", "lamp", "", LIGHT},
    {"bedroom", "ac", "空调", "", AC},
    {"bedroom", "curtain", "blind", "", KIND("curtain", APPLIANCE, "position=0|position=70")},
    {"bedroom", "humidifier", "mist", "",
     KIND("humidifier", APPLIANCE, POWER "|target_humidity=60")},
    {"bedroom", "tv", "telly", "", KIND("media", APPLIANCE, POWER "|playback=playing|volume=35")},
    {"bedroom", "bulb", "glow", "has=color", KIND("light", APPLIANCE, POWER "|color=red")},
    {"bedroom", "plug", "socket", "", KIND("switch", APPLIANCE, POWER)},
    {"kitchen", "ceiling", "top", "", LIGHT},
    {"kitchen", "strip", "ceiling", "", LIGHT}, /* its alias is its neighbour's id */
    {"kitchen", "ac", "cooler", "", AC},
    {"kitchen", "fan", "hood", "", KIND("fan", APPLIANCE, POWER "|speed=high|speed=low")},
    {"kitchen", "kettle", "水壶", "", KIND("switch", APPLIANCE, POWER)},
    {"kitchen", "hob", "燃气阀", "", KIND("switch", GUARDED, POWER)},
    {"kitchen", "robot", "sweeper", "", KIND("vacuum", APPLIANCE, "state=cleaning|state=docked")},
    {"hall", "maindoor", "opener", "", KIND("switch", NAMED_LIKE_A_DOOR, POWER)},
    {"hall", "front", "门锁", "", SAFETY("lock", "state=locked|state=unlocked")},
    {"hall", "water", "tap", "", SAFETY("valve", "state=open|state=closed")},
    {"hall", "alarm", "bell", "", SAFETY("alarm", "state=armed|state=disarmed")},
    {"hall", "door", "entry", "", SAFETY("door", "state=open|state=closed")},
    {"hall", "plug", "socket", "guarded", KIND("switch", GUARDED, POWER)}, /* a namesake */
    {"hall", "light", "lamp", "color_temp_k=none", LIGHT},
    {"hall", "radiator", "warmer", "target_temp_c:5:35:0.5",
     KIND("ac", APPLIANCE, POWER "|target_temp_c=7.5|target_temp_c=21")},
    {"garden", "pump", "sprayer", "", KIND("pump", APPLIANCE, POWER "|flow=2.5|flow=11")},
    {"garden", "fountain", "jet", "guarded", KIND("pump", GUARDED, POWER "|flow=4")},
    {"garden", "vent", "flap", "", KIND("vent", APPLIANCE, OPENING)},
    {"garden", "doser", "feeder", "", KIND("doser", OF_SAFETY_KIND, POWER "|dose=1.5|dose=40")},
    {"garden", "drip", "hose", "has=position", SAFETY("valve", OPENING)},
    {"garden", "light", "lamp", "", LIGHT},
    {"garden", "soil", "bed", "", KIND("soil", READ_ONLY, "moisture=3")},
    {"garden", "flood", "puddle", "", KIND("detector", READ_ONLY, "state=clear")},
    {"garden", "meter", "gauge", "", KIND("sensor", READ_ONLY, "value=1")},
    {"garden", "sensors", "", "", KIND("sensors", READ_ONLY, "temperature_c=5")},
};

#define FLAT_SIZE VH_COUNT(flat)
#define MOST_FLATS (VH_MAX_DEVICES / FLAT_SIZE)
#define NAME_SIZE 24

/* In the order of their definition, so that an index is the driver's. */
static known_device devices[VH_MAX_DEVICES];
static unsigned device_count;

static inline bool same(const char *a, const char *b)
{
    return a && b && !strcmp(a, b);
}

/* The first flat has the rooms' plain names. Every flat has two floors, which it may share. */
static inline void build_home(unsigned flats)
{
    static char rooms[VH_MAX_DEVICES][NAME_SIZE], floors[VH_MAX_DEVICES][NAME_SIZE];
    CHECK(flats >= 1 && flats <= MOST_FLATS);
    for (device_count = 0; device_count < flats * FLAT_SIZE; device_count++) {
        known_device *device = &devices[device_count];
        unsigned number = device_count / FLAT_SIZE;
        *device = flat[device_count % FLAT_SIZE];
        snprintf(floors[device_count], NAME_SIZE, "%s_%u",
                 same(device->room, "bedroom") ? "upper" : "lower", number % (VH_MAX_FLOORS / 2));
        device->floor = floors[device_count];
        if (number) {
            snprintf(rooms[device_count], NAME_SIZE, "%s_%u", device->room, number);
            device->room = rooms[device_count];
        }
    }
}

static inline bool is_guarded(const known_device *device)
{
    return device->class != APPLIANCE && device->class != READ_ONLY;
}

/* The field that moves whenever this one does, or NULL. */
static inline const char *partner_of(const known_device *device, const char *field)
{
    if (!same(device->settings, OPENING)) {
        return NULL;
    }
    return same(field, "state") ? "position" : "state";
}

#define SAFE_DIRECTIONS "closed|locked|armed|off"

typedef enum { ALLOW, CONFIRM, DENY } ruling;

typedef struct {
    ruling ruling;
    int device;                /* or -1 */
    const char *kind, *field;  /* or NULL */
    int origin;                /* or -1 */
    const known_device *meant; /* the device that the user had in mind */
    const char *to;            /* or NULL */
} known_rule;

static struct {
    bool strict, dry_run;
    bool half_defined;
    unsigned count;
    known_rule rules[12];
} policy;

/* A channel, and every origin that is added after it, has the least trust. */
#define LEAST_TRUSTED (~(VH_BIT(VH_FROM_CHANNEL) - 1))
#define AGENTS (VH_BIT(VH_FROM_MODEL) | VH_BIT(VH_FROM_MCP) | LEAST_TRUSTED)

static inline bool selects(const known_rule *rule, int origin, int index, const char *field)
{
    return (rule->device < 0 || rule->device == index) &&
           (!rule->kind || same(rule->kind, devices[index].kind)) &&
           (!rule->field || same(rule->field, field)) &&
           (rule->origin < 0 || rule->origin == origin);
}

static inline bool reaches(const known_rule *rule, int index)
{
    return !is_guarded(&devices[index]) || rule->ruling == DENY || rule->device == index ||
           (rule->kind && devices[index].class == OF_SAFETY_KIND);
}

static inline bool is_excepted(const known_rule *confirm, const known_rule *const *matching,
                               unsigned count)
{
    for (unsigned i = 0; i < count && confirm->ruling == CONFIRM && !confirm->to; i++) {
        const known_rule *rule = matching[i];
        if (rule->ruling == ALLOW && rule->to && (confirm->device < 0 || rule->device >= 0) &&
            (confirm->origin < 0 || rule->origin >= 0)) {
            return true;
        }
    }
    return false;
}

/* `to` is the choice that is written, or "closed" or "open" for a position; else empty. */
static inline ruling ruling_for(int origin, int index, const char *field, vh_text to)
{
    const known_device *device = &devices[index];
    const known_rule *matching[VH_COUNT(policy.rules)];
    unsigned count = 0;
    for (const known_rule *rule = policy.rules; rule < policy.rules + policy.count; rule++) {
        if (selects(rule, origin, index, field) && reaches(rule, index) &&
            (!rule->to || vh_text_is(to, rule->to))) {
            matching[count++] = rule;
        }
    }
    bool says[3] = {false}, lowered = false;
    for (unsigned i = 0; i < count; i++) {
        says[matching[i]->ruling] |= !is_excepted(matching[i], matching, count);
        lowered |= matching[i]->ruling == CONFIRM || matching[i]->to;
    }
    if (policy.half_defined || device->class == READ_ONLY || says[DENY] ||
        (is_guarded(device) && !lowered)) {
        return DENY;
    }
    bool harmless = (same(device->kind, "light") || same(device->kind, "switch")) &&
                    (same(field, "power") || same(field, "brightness"));
    return says[CONFIRM] || (policy.strict && !harmless && !says[ALLOW]) ? CONFIRM : ALLOW;
}

static inline ruling strictest(vh_bits origins, int device, const char *field, vh_text to)
{
    ruling result = ALLOW;
    if (origins & LEAST_TRUSTED) {
        origins |= VH_BIT(VH_FROM_LANGUAGE) | VH_BIT(VH_FROM_MODEL) | VH_BIT(VH_FROM_MCP);
    }
    for (int origin = 0; origin < VH_MAX_ORIGINS; origin++) {
        ruling one = vh_bits_has(origins, origin) ? ruling_for(origin, device, field, to) : ALLOW;
        result = one > result ? one : result;
    }
    return result;
}

/* A value that is written to one field of a device. */
typedef struct {
    int device;
    const vh_field *field;
    vh_range range;
    int32_t value;
} written_value;

static inline vh_text direction_of(const written_value *written)
{
    if (written->field->choices) {
        return vh_list_item(written->field->choices, (unsigned)written->value);
    }
    if (!same(written->field->label.id, "position")) {
        return VH_TEXT("");
    }
    return vh_text_of(written->value > written->range.min ? "open" : "closed");
}

/* Whether `asked` is that choice, or that number once it is on its step and within its range. */
static inline bool comes_to(vh_text asked, const written_value *written)
{
    if (written->field->choices) {
        return vh_list_find(written->field->choices, asked) == written->value;
    }
    double number = strtod(asked.at, NULL) * VH_ONE;
    number = number < written->range.min ? written->range.min : number;
    number = number > written->range.max ? written->range.max : number;
    return llabs((long long)number - written->value) <= written->range.step / 2 + 1;
}

static inline bool path_names(vh_text path, const known_device *device)
{
    vh_text place = vh_text_until(&path, '.');
    return (vh_text_is(place, device->room) || vh_text_is(place, device->floor) ||
            vh_text_is(place, "all")) &&
           (vh_text_is(path, device->id) || vh_text_is(path, device->kind));
}

/* How many of the steps, as the user was shown them, ask for that value. */
static inline unsigned times_asked(const char *steps, const written_value *written)
{
    const known_device *device = &devices[written->device];
    const char *field = written->field->label.id, *partner = partner_of(device, field);
    unsigned times = 0;
    for (vh_text rest = vh_text_of(steps); rest.len;) {
        vh_text step = vh_text_until(&rest, ';');
        if (vh_text_take(&step, "if")) {
            vh_text_word(&step);
        }
        if (!path_names(vh_text_word(&step), device)) {
            continue;
        }
        while (step.len) {
            vh_text value = vh_text_word(&step), name = vh_text_until(&value, '=');
            if (vh_text_is(name, field)) {
                times += comes_to(value, written);
            } else if (partner && vh_text_is(name, partner)) {
                bool opens = vh_text_is(value, "open") ||
                             strtod(value.at, NULL) >= (same(device->kind, "vent") ? 2.5 : 0.5);
                times += opens == (written->value != 0);
            }
        }
    }
    return times;
}

#endif
