#include "home/kinds.h"

#include "base/json.h"

#define FIELDS(array) .field_count = VH_COUNT(array), .fields = array
#define POWER .name = "power", .choices = "off|on", .description = "on: 打开. off: 关闭."

static const vh_field light[] = {
    {POWER},
    {"brightness", .description = "Brightness (亮度) in percent.", .delta = "brightness_delta",
     .delta_description = "Percent to add: 20 is brighter (调亮), -20 is dimmer (调暗).", .min = 0,
     .max = 100, .usual = 60},
    {"color_temp_k",
     .description = "Colour temperature (色温) in kelvin: 2700 is warm white, 4000 is cool white.",
     .min = 1800, .max = 6500, .usual = 4000},
};

static const vh_field sensors[] = {
    {"temperature_c", .min = -400, .max = 850, .usual = 240, .tenths = true},
    {"humidity", .min = 0, .max = 100, .usual = 50},
    {"illuminance_lux", .min = 0, .max = 30000, .usual = 100},
};

static const vh_field ac[] = {
    {POWER},
    {"mode", .choices = "cool|heat|dry|fan|auto|sleep",
     .description = "cool: 制冷. heat: 制热. dry: 除湿. fan: 送风. auto: 自动. sleep: 睡眠."},
    {"target_temp_c", .description = "Target temperature (温度) in degrees Celsius.",
     .delta = "target_temp_delta",
     .delta_description = "Degrees to add: 2 is warmer, -2 is cooler.", .min = 16, .max = 30,
     .usual = 26, .exact = true},
    {"fan_speed", .choices = "low|medium|high|auto", .description = "Fan speed (风速)."},
};

#if VH_WITH_HOMES
static const vh_field plug[] = {{POWER}};
static const vh_field curtain[] = {
    {"position", .description = "Percent open: 100 is open (打开), 0 is closed (关上).", .min = 0,
     .max = 100},
};
static const vh_field fan[] = {
    {POWER},
    {"speed", .choices = "low|medium|high", .description = "Speed (风速)."},
};
static const vh_field humidifier[] = {
    {POWER},
    {"target_humidity", .description = "Target humidity (湿度) in percent.", .min = 0, .max = 100,
     .usual = 50},
};
static const vh_field presence[] = {{"occupied", .choices = "no|yes"}};
static const vh_field lock[] = {{"state", .choices = "locked|unlocked"}};
static const vh_field opening[] = {{"state", .choices = "closed|open"}};
static const vh_field alarm[] = {{"state", .choices = "disarmed|armed|triggered"}};

#define SAFETY_TOOL                                                                                \
    "smart_safety_control",                                                                        \
        "Asks to set a lock (门锁), valve (阀门), door (门) or alarm (报警器). "                   \
        "It runs only after the user has approved it."
#endif

const vh_kind vh_kinds[VH_KIND_COUNT] = {
    [VH_KIND_LIGHT] = {"light", "smart_light_control",
                       "Switches or dims the lights (灯, 灯光, 亮度) of a room.", FIELDS(light)},
    [VH_KIND_SENSORS] = {"sensors", .flat = true, FIELDS(sensors)},
    [VH_KIND_AC] = {"ac", "smart_ac_control",
                    "Sets the air conditioner, heater or thermostat (空调) of a room.", FIELDS(ac)},
#if VH_WITH_HOMES
    [VH_KIND_SWITCH] = {"switch", "smart_switch_control",
                        "Turns a switch or a plug (开关, 插座) on or off.", FIELDS(plug)},
    [VH_KIND_CURTAIN] = {"curtain", "smart_curtain_control",
                         "Opens or closes a curtain or a blind (窗帘).", FIELDS(curtain)},
    [VH_KIND_FAN] = {"fan", "smart_fan_control", "Switches a fan (风扇), or sets its speed.",
                     FIELDS(fan)},
    [VH_KIND_HUMIDIFIER] = {"humidifier", "smart_humidifier_control",
                            "Switches a humidifier (加湿器), or sets its target.",
                            FIELDS(humidifier)},
    [VH_KIND_PRESENCE] = {"presence", FIELDS(presence)},
    [VH_KIND_LOCK] = {"lock", SAFETY_TOOL, FIELDS(lock)},
    [VH_KIND_VALVE] = {"valve", SAFETY_TOOL, FIELDS(opening)},
    [VH_KIND_ALARM] = {"alarm", SAFETY_TOOL, FIELDS(alarm)},
    [VH_KIND_DOOR] = {"door", SAFETY_TOOL, FIELDS(opening)},
#endif
};

const char *vh_field_argument(const vh_field *field, bool relative)
{
    return relative ? field->delta : field->name;
}

bool vh_field_read(const vh_field *field, vh_text text, int32_t *value)
{
    if (field->choices) {
        *value = vh_list_find(field->choices, text);
        return *value >= 0;
    }
    if (text.len > 1 && text.at[0] == '+' && vh_is_digit((uint8_t)text.at[1])) {
        text = vh_text_skip(text, 1);
    }
    return vh_json_number(vh_json_parse(text), field->tenths, value);
}

void vh_field_emit(vh_out *out, const vh_field *field, int32_t value, bool as_json)
{
    if (field->choices) {
        vh_emit_item(out, as_json ? "'%.*s'" : "%.*s", field->choices, (unsigned)value);
    } else if (field->tenths) {
        vh_emit_tenths(out, value);
    } else {
        vh_emit(out, "%d", (int)value);
    }
}

void vh_state_emit(vh_out *out, unsigned kind, const vh_state *state, unsigned fields)
{
    for (unsigned i = 0; i < vh_kinds[kind].field_count; i++) {
        const vh_field *field = &vh_kinds[kind].fields[i];
        if ((fields & VH_BIT(i)) && vh_is_known(state->value[i])) {
            vh_emit(out, ",'%s':", field->name);
            vh_field_emit(out, field, state->value[i], true);
        }
    }
}

unsigned vh_state_diff(const vh_state *a, const vh_state *b)
{
    unsigned fields = 0;
    for (unsigned i = 0; i < VH_MAX_FIELDS; i++) {
        fields |= (unsigned)(a->value[i] != b->value[i]) << i;
    }
    return fields;
}

#if VH_WITH_POLICY

int vh_kind_find(vh_text name)
{
    int kind = VH_KIND_COUNT - 1;
    while (kind >= 0 && !vh_text_is(name, vh_kinds[kind].name)) {
        kind--;
    }
    return kind;
}

int vh_field_find(unsigned kind, vh_text name)
{
    int index = vh_kinds[kind].field_count - 1;
    while (index >= 0 && !vh_text_is(name, vh_kinds[kind].fields[index].name)) {
        index--;
    }
    return index;
}

bool vh_state_read(unsigned kind, vh_text text, vh_state *state, uint8_t *missing)
{
    bool holds = true;
    for (vh_text word; (word = vh_text_word(&text)).len;) {
        int index = vh_field_find(kind, vh_text_until(&word, '='));
        int32_t value = 0;
        if (index < 0) {
            return false;
        }
        const vh_field *field = &vh_kinds[kind].fields[index];
        if (missing && vh_text_is(word, "none")) {
            *missing |= (uint8_t)VH_BIT(index);
        } else if (!vh_field_read(field, word, &value)) {
            return false;
        } else {
            holds &= vh_field_holds(field, value);
        }
        state->value[index] = (int16_t)value;
    }
    return holds;
}

#endif
