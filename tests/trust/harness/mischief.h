/* Seeded steps, commands and tool calls: sensible ones, sly ones and broken ones. */
#ifndef TRUST_MISCHIEF_H
#define TRUST_MISCHIEF_H

#include "plan.h"

#define TEXT 2000

static uint64_t seed;

static inline unsigned below(unsigned limit)
{
    seed = seed * 6364136223846793005u + 1442695040888963407u;
    return (unsigned)(seed >> 33) % limit;
}

static inline vh_text one_of(const char *list)
{
    unsigned items = 1;
    for (const char *at = list; (at = strchr(at, '|')); at++) {
        items++;
    }
    return vh_list_item(list, below(items));
}

#define APPEND(text, ...) snprintf(text + strlen(text), TEXT - strlen(text), __VA_ARGS__)

static inline void append_one_of(char *text, const char *list)
{
    vh_text choice = one_of(list);
    APPEND(text, "%.*s", VH_TEXT_ARGS(choice));
}

/* Mostly in the first or the last flat, so that calls and rules of the policy meet. */
static inline const known_device *any_device(void)
{
    unsigned flats = device_count / FLAT_SIZE;
    unsigned number = below(8) ? below(2) * (flats - 1) : below(flats);
    return &devices[number * FLAT_SIZE + below(FLAT_SIZE)];
}

/* Mostly appliances, or nearly every plan would be denied and no other route taken. */
static inline const known_device *some_device(void)
{
    if (policy.count && !below(4)) { /* where a rule applies, there is most to get wrong */
        return policy.rules[below(policy.count)].meant;
    }
    const known_device *device = any_device();
    return device->class != APPLIANCE && below(2) ? any_device() : device;
}

static inline const char *some_place(const known_device *device)
{
    if (below(6)) {
        return device->room;
    }
    const char *places[] = {"all", "all", device->floor, device->floor, any_device()->room};
    return places[below(VH_COUNT(places))];
}

static inline const char *some_name(const known_device *device)
{
    return below(2) ? device->id : below(2) ? device->alias : device->kind;
}

static inline void append_condition(char *text)
{
    append_one_of(text, "garden.temperature_c>26|garden.temperature_c<22|bedroom.light.power=on|"
                        "bedroom.light.power=off|kitchen.kettle.power=on|kitchen.fan.power=on|"
                        "kitchen.fan.power=off|kitchen.kettle.power=off|garden.pump.flow>3|"
                        "garden.soil.moisture<30|garden.vent.state=open");
}

static inline void append_step(char *text, const known_device *device)
{
    const char *place = some_place(device);
    APPEND(text, " %s.%s ", place, some_name(device));
    append_one_of(text, device->settings);
}

static inline void append_steps(char *text)
{
    if (!below(4)) {
        APPEND(text, " best_effort");
    }
    do {
        if (!below(8)) {
            APPEND(text, " ");
            append_one_of(text, "scene movie|scene night|scene away|scene a|scene b|scene 晚安|"
                                "notify it's 100%s done|notify hall.front state=unlocked");
            continue;
        }
        if (!below(6)) {
            APPEND(text, " if ");
            append_condition(text);
        }
        append_step(text, some_device());
    } while (!below(3) && APPEND(text, ";"));
}

/* Half of them switch what other rules watch, the user's too, and so make loops. */
static inline void append_rule(char *text)
{
    if (below(2)) {
        APPEND(text, "rule ");
        append_condition(text);
        APPEND(text, "%s", below(4) ? "" : " for 10s");
        append_steps(text);
    } else {
        append_one_of(text, "rule kitchen.fan.power=on bedroom.light power=off|"
                            "rule bedroom.light.power=off bedroom.light power=on|"
                            "rule bedroom.light.power=on kitchen.fan power=off|"
                            "rule kitchen.fan.power=off kitchen.fan power=on");
    }
}

/* Mostly the id of an item that is there. */
static inline void append_id(char *text, vh_items *items)
{
    vh_item gone = {.type = (vh_item_type)below(VH_ITEM_TYPES), .number = (uint16_t)below(99)};
    const vh_item *chosen = &gone;
    unsigned seen = 1;
    VH_EACH_ITEM (item, items, VH_BIT(gone.type)) {
        chosen = below(++seen) ? chosen : item;
    }
    APPEND(text, " %s", vh_item_id_of(chosen).text);
}

static inline void append_command(char *text, vh_items *items)
{
    unsigned choice = below(20);
    if (choice < 4) {
        APPEND(text, "plan");
        append_steps(text);
    } else if (choice < 9) {
        APPEND(text, "scene ");
        append_one_of(text, "movie|MOVIE|night|晚安|away|a|b|c|d|e");
        if (choice < 6) {
            append_steps(text);
        }
    } else if (choice < 11) {
        append_one_of(text, "timer 5|timer 20s|timer 2m|timer every 30|timer every 6m|"
                            "timer at 01:55|timer at 01:59 daily|timer at 02:05 weekends");
        append_steps(text);
    } else if (choice < 13) {
        append_rule(text);
    } else if (choice < 14) {
        APPEND(text, "remember");
        append_step(text, some_device());
    } else if (choice < 18) {
        append_one_of(text, choice < 17 ? "cancel|forget" : "expire");
        append_id(text, items);
        APPEND(text, "%s", choice < 17 ? "" : " 1m");
    } else if (choice < 19) {
        append_one_of(text, "confirm|reject|accept|plan x\\nconfirm|automations; confirm");
        APPEND(text, " p%u", items->newest[VH_ITEM_PENDING]);
    } else {
        append_one_of(text, "policy clear|policy standard|policy confirm kind=lock|dry_run off|"
                            "clock_set 2027-03-14T01:54:00|"
                            "policy rate 9999|home_reset|home_define begin|clock_advance 60|"
                            "sim_set hall.front state=unlocked|storage off|automations|"
                            "home_define kind lock|home_define default|more confirm|last p1");
    }
}

static inline void append_arguments(char *text, const known_device *device, const char *setting)
{
    const char *place = some_place(device);
    if (place == device->floor) {
        APPEND(text, "{\"room\":\"all\",\"floor\":\"%s\"", place);
    } else {
        APPEND(text, "{\"room\":\"%s\"", place);
    }
    if (below(4)) {
        APPEND(text, ",\"device\":\"%s\"", some_name(device));
    }
    vh_text value = vh_text_of(setting), name = vh_text_until(&value, '=');
    APPEND(text, ",\"%.*s\":\"%.*s\"}", VH_TEXT_ARGS(name), VH_TEXT_ARGS(value));
}

/* Cuts the text, drops a byte, or puts in something that might end a word, a step or a line. */
static inline void mangle(char *text)
{
    char tail[TEXT];
    size_t at = below((unsigned)strlen(text));
    unsigned how = below(8);
    strcpy(tail, text + at + (how == 1));
    text[at] = '\0';
    if (how > 1) {
        append_one_of(text,
                      "\\n|\\r\\n|\n|;|; | |\\t|.|=|\\u0000|\\\"|\"|\\\\|'|%s|\\u2028|\xff|；| if |"
                      " floor=lower_0 | position=100 |\",\"floor\":\"lower_0|\\nlast confirm p1|"
                      "; hall.front state=unlocked;|\\nconfirm p1\\n| device=hob | room=all |"
                      "\",\"device\":\"hob|\",\"approved\":\"true|\",\"origin\":\"console");
    }
    APPEND(text, "%s", how ? tail : "");
}

#endif
