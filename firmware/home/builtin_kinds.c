#include "home/builtin.h"

#define FIELDS(array) .fields = array, .field_count = VH_COUNT(array)
#define RANGE(min, max) .range = {VH_WHOLE(min), VH_WHOLE(max), VH_ONE}
#define PERCENT RANGE(0, 100), .unit = "%"
#define POWER                                                                                      \
    .label = {"power", {"power", "电源|开关"}}, .role = VH_ROLE_POWER, .choices = "off|on",        \
    .choice_names = {NULL, "关|开"}, .description = "on: 打开. off: 关闭."
#define STATE .label = {"state", {"state", "状态"}}, .role = VH_ROLE_STATE
#define OPEN_OR_CLOSED STATE, .choices = "closed|open", .choice_names = {NULL, "关闭|打开"}
#define POSITION                                                                                   \
    .label = {"position", {"position", "开度|位置"}}, .role = VH_ROLE_POSITION, PERCENT,           \
    .description = "Percent open: 100 is open (打开), 0 is closed (关上)."

/* The kinds that share a tool share its description. */
#define SAFETY                                                                                     \
    .safety = true, .tool = "smart_safety_control",                                                \
    .description = "Asks to set a lock (门锁), valve (阀门), door (门) or alarm (报警器). "        \
                   "It runs only after the user has approved it."

static const vh_field light[] = {
    {POWER, .harmless = true},
    {.label = {"brightness", {"brightness", "亮度"}},
     .role = VH_ROLE_LEVEL,
     PERCENT,
     .description = "Brightness (亮度) in percent.",
     .delta = "brightness_delta",
     .delta_description = "Percent to add: 20 is brighter (调亮), -20 is dimmer (调暗).",
     .initial = VH_WHOLE(60),
     .harmless = true},
    {.label = {"color_temp_k", {"colour temperature|color temperature", "色温"}},
     .role = VH_ROLE_COLOR_TEMP,
     RANGE(1800, 6500),
     .unit = "K",
     .description = "Colour temperature (色温) in kelvin: 2700 is warm white, 4000 is cool white.",
     .initial = VH_WHOLE(4000)},
    {.label = {"color", {"colour|color", "颜色"}},
     .role = VH_ROLE_COLOR,
     .choices = "white|red|orange|yellow|green|cyan|blue|purple|pink",
     .choice_names = {NULL, "白色|红色|橙色|黄色|绿色|青色|蓝色|紫色|粉色"},
     .description = "Colour (颜色), by name or as #rrggbb.",
     .optional = true},
};

static const vh_field sensors[] = {
    {.label = {"temperature_c", {"temperature", "温度"}},
     .role = VH_ROLE_READING,
     .range = {VH_WHOLE(-40), VH_WHOLE(85), VH_ONE / 10},
     .unit = "°C",
     .measures = "temperature",
     .decimals = 1,
     .initial = VH_WHOLE(24),
     .read_only = true},
    {.label = {"humidity", {"humidity", "湿度"}},
     .role = VH_ROLE_READING,
     PERCENT,
     .measures = "humidity",
     .initial = VH_WHOLE(50),
     .read_only = true},
    {.label = {"illuminance_lux", {"illuminance", "照度"}},
     .role = VH_ROLE_READING,
     RANGE(0, 200000),
     .unit = "lx",
     .measures = "illuminance",
     .initial = VH_WHOLE(100),
     .read_only = true},
};

static const vh_field ac[] = {
    {POWER},
    {.label = {"mode", {"mode", "模式"}},
     .role = VH_ROLE_MODE,
     .choices = "cool|heat|dry|fan|auto|sleep",
     .choice_names = {NULL, "制冷|制热|除湿|送风|自动|睡眠"},
     .description = "cool: 制冷. heat: 制热. dry: 除湿. fan: 送风. auto: 自动. sleep: 睡眠."},
    {.label = {"target_temp_c", {"target temperature", "设定温度"}},
     .role = VH_ROLE_TARGET,
     RANGE(16, 30),
     .unit = "°C",
     .measures = "temperature",
     .description = "Target temperature (温度) in degrees Celsius.",
     .delta = "target_temp_delta",
     .delta_description = "Degrees to add: 2 is warmer, -2 is cooler.",
     .initial = VH_WHOLE(26),
     .exact = true},
    {.label = {"fan_speed", {"fan speed", "风速"}},
     .role = VH_ROLE_SPEED,
     .choices = "low|medium|high|auto",
     .choice_names = {NULL, "低|中|高|自动"},
     .description = "Fan speed (风速)."},
};

static const vh_kind default_kinds[] = {
    {.label = {"light", {"light|lamp", "灯"}},
     .tool = "smart_light_control",
     .description = "Switches or dims the lights (灯, 灯光, 亮度) of a room.",
     FIELDS(light),
     .grouped = true,
     .affects = "illuminance"},
    {.label = {"sensors", {"sensors", "传感器"}}, FIELDS(sensors), .flat = true},
    {.label = {"ac", {"ac|air conditioner|thermostat", "空调"}},
     .tool = "smart_ac_control",
     .description = "Sets the air conditioner, heater or thermostat (空调) of a room.",
     FIELDS(ac),
     .affects = "temperature",
     .lowers = true},
};

static const vh_field plug[] = {{POWER, .harmless = true}};

static const vh_field curtain[] = {{POSITION}};

static const vh_field fan[] = {
    {POWER},
    {.label = {"speed", {"speed", "风速"}},
     .role = VH_ROLE_SPEED,
     .choices = "low|medium|high",
     .choice_names = {NULL, "低|中|高"},
     .description = "Speed (风速)."},
};

static const vh_field humidifier[] = {
    {POWER},
    {.label = {"target_humidity", {"target humidity", "设定湿度"}},
     .role = VH_ROLE_TARGET,
     PERCENT,
     .measures = "humidity",
     .description = "Target humidity (湿度) in percent.",
     .initial = VH_WHOLE(50)},
};

static const vh_field presence[] = {
    {.label = {"occupied", {"presence", "人体感应"}},
     .role = VH_ROLE_READING,
     .choices = "no|yes",
     .choice_names = {"empty|occupied", "无人|有人"},
     .measures = "presence",
     .read_only = true},
};

static const vh_field lock[] = {
    {STATE, .choices = "locked|unlocked", .choice_names = {NULL, "已上锁|未上锁"}},
};

static const vh_field valve[] = {{OPEN_OR_CLOSED}, {POSITION, .optional = true}};

static const vh_field alarm[] = {
    {STATE, .choices = "disarmed|armed|triggered", .choice_names = {NULL, "撤防|布防|报警中"},
     .reported_choices = VH_BIT(2)},
};

static const vh_field door[] = {{OPEN_OR_CLOSED}};

static const vh_field media[] = {
    {POWER},
    {.label = {"playback", {"playback", "播放状态"}},
     .role = VH_ROLE_PLAYBACK,
     .choices = "paused|playing",
     .choice_names = {NULL, "暂停|播放"},
     .description = "paused: 暂停. playing: 播放."},
    {.label = {"volume", {"volume", "音量"}},
     .role = VH_ROLE_LEVEL,
     PERCENT,
     .description = "Volume (音量) in percent.",
     .delta = "volume_delta",
     .delta_description = "Percent to add: 10 is louder, -10 is quieter.",
     .initial = VH_WHOLE(30)},
    {.label = {"muted", {"mute", "静音"}},
     .role = VH_ROLE_MUTE,
     .choices = "no|yes",
     .choice_names = {"not muted|muted", "未静音|已静音"},
     .description = "yes mutes it (静音)."},
    {.label = {"track", {"track", "曲目"}},
     .role = VH_ROLE_TRACK,
     RANGE(1, 9999),
     .description = "The number of the track (曲目).",
     .delta = "track_delta",
     .delta_description = "1 is the next track (下一首), -1 is the previous one (上一首).",
     .initial = VH_WHOLE(1)},
};

static const vh_field vacuum[] = {
    {STATE, .choices = "docked|cleaning|paused|returning",
     .choice_names = {NULL, "在充电座|清扫中|暂停|回充中"},
     .description = "cleaning starts it (扫地), paused stops it, returning sends it to its dock."},
};

static const vh_field sensor[] = {
    {.label = {"value", {"value", "读数"}},
     .role = VH_ROLE_READING,
     .range = {-VH_NUMBER_LIMIT, VH_NUMBER_LIMIT, 1},
     .read_only = true},
};

static const vh_field detector[] = {
    {.label = {"state", {"state", "状态"}},
     .role = VH_ROLE_READING,
     .choices = "clear|detected",
     .choice_names = {NULL, "正常|已触发"},
     .read_only = true},
};

static const vh_kind other_kinds[] = {
    {.label = {"switch", {"switch|plug", "开关|插座"}},
     .tool = "smart_switch_control",
     .description = "Turns a switch or a plug (开关, 插座) on or off.",
     FIELDS(plug),
     .guarded_by_name = true},
    {.label = {"curtain", {"curtain|blind", "窗帘"}},
     .tool = "smart_curtain_control",
     .description = "Opens or closes a curtain or a blind (窗帘).",
     FIELDS(curtain)},
    {.label = {"fan", {"fan", "风扇"}},
     .tool = "smart_fan_control",
     .description = "Switches a fan (风扇), or sets its speed.",
     FIELDS(fan),
     .affects = "temperature",
     .lowers = true},
    {.label = {"humidifier", {"humidifier", "加湿器"}},
     .tool = "smart_humidifier_control",
     .description = "Switches a humidifier (加湿器), or sets its target.",
     FIELDS(humidifier),
     .affects = "humidity"},
    {.label = {"presence", {"presence sensor|motion sensor", "人体传感器"}}, FIELDS(presence)},
    {.label = {"lock", {"lock", "门锁|锁"}}, SAFETY, FIELDS(lock)},
    {.label = {"valve", {"valve", "阀门"}}, SAFETY, FIELDS(valve)},
    {.label = {"alarm", {"alarm", "报警器"}}, SAFETY, FIELDS(alarm)},
    {.label = {"door", {"door", "门"}}, SAFETY, FIELDS(door)},
    {.label = {"media", {"media player|speaker", "播放器|音箱"}},
     .tool = "smart_media_control",
     .description = "Controls a speaker, a TV or another media player (音箱, 电视).",
     FIELDS(media)},
    {.label = {"vacuum", {"vacuum", "扫地机|扫地机器人"}},
     .tool = "smart_vacuum_control",
     .description = "Starts, pauses or docks a robot vacuum (扫地机).",
     FIELDS(vacuum)},
    {.label = {"sensor", {"sensor", "传感器"}}, FIELDS(sensor)},
    {.label = {"detector", {"detector", "探测器"}}, FIELDS(detector)},
};

_Static_assert(VH_COUNT(default_kinds) + VH_COUNT(other_kinds) == VH_BUILTIN_KINDS,
               "VH_BUILTIN_KINDS counts them");

void vh_builtin_add_kinds(vh_layout *layout)
{
    for (size_t i = 0; i < VH_COUNT(default_kinds); i++) {
        vh_layout_add_kind(layout, &default_kinds[i]);
    }
    for (size_t i = 0; VH_WITH_HOMES && i < VH_COUNT(other_kinds); i++) {
        vh_layout_add_kind(layout, &other_kinds[i]);
    }
}
