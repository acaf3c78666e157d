#include "intent/reply.h"

#include "intent/sets.h"

#define TOPIC(name) VH_BIT(VH_TOPIC_##name)

#if VH_WITH_POLICY
#define IF_POLICY(text) text
#else
#define IF_POLICY(text)
#endif

#if VH_WITH_HOMES
#define IF_HOMES(text) text
#else
#define IF_HOMES(text)
#endif

/* In each, * is the word at fault, @ the home's rooms and & the devices that fit. */
static const char *const verdicts[VH_LANGUAGE_COUNT] = {
    "|I only handle home devices.|I do not know “*”.|There is no “*”, only: @."
    "|I cannot control “*”.|The lights are white only.|I cannot keep that time or condition."
    "|That is not a command.|I changed nothing.|Out of range: |Those requests conflict."
    "|That is too long.|Which room: @?|The light or the AC?|Set it to what?|Warmer or cooler?" IF_POLICY(
        "|The policy forbids that.|That needs your approval.|Dry run: nothing changed.|Saved.")
        IF_HOMES("|No device there has that.|Which one: &?"),
    "|我只能控制家电。|我不明白“*”。|没有“*”，只有：@。|无法控制“*”。|灯只有白光。"
    "|不支持该时间或条件。|这不是指令。|没有改动。|超出范围：|要求互相矛盾。|句子太长了。"
    "|哪个房间：@？|灯还是空调？|调成什么？|调热还是调冷？" IF_POLICY(
        "|策略不允许。|需要你确认。|演练，未执行。|记下了。")
        IF_HOMES("|没有这样的设备。|哪一个：&？"),
};

/* In each, # stands for the room, $ for the device and a digit for that field of the state. */
enum {
    TEMPERATURE,
    HUMIDITY,
    LUX,
    UNREACHABLE,
    SUBJECT, /* opens each of those that follow, up to PRESENCE */
    LIGHT_OFF,
    LIGHT_ON,
    AC_OFF,
    AC_ON,
    PLAIN,
    CURTAIN,
    FAN,
    HUMIDIFIER,
    PRESENCE
};
#define PAIRS (VH_BIT(LIGHT_OFF) | VH_BIT(AC_OFF) | VH_BIT(PRESENCE)) /* the next is for "on" */
static const char *const facts[VH_LANGUAGE_COUNT] = {
    "It is 0 °C in the #.|The # humidity is 1%.|The # has 2 lux.|A device in the # does not answer."
    "|The # $ is |off.|on at 1% and 2 K.|off, set to 2 °C.|on in 1 mode at 2 °C, fan 3." IF_HOMES(
        "|0.|0% open.|0, speed 1.|0, set to 1%.|The # is empty.|Someone is in the #."),
    "#现在0度。|#湿度1%。|#照度2勒克斯。|#有设备没有响应。"
    "|#的$|关着。|开着，亮度1%，色温2K。|关着，设定2度。|开着，1模式，2度，风速3。" IF_HOMES(
        "|0。|开了0%。|0，风速1。|0，设定1%。|#没人。|#有人。"),
};

/* The choices of every field, and where those of each begin. */
enum { MODES = 0, SPEEDS = 6, POWERS = 10, LOCKS = 12, ALARMS = 14 };
static const char chinese_choices[] = "制冷|制热|除湿|送风|自动|睡眠|低|中|高|自动" IF_HOMES(
    "|关着|开着|锁着|没锁|已撤防|已布防|在报警");

typedef struct {
    vh_out *out;
    const vh_layout *layout;
    const vh_plan *plan;
    unsigned language;
    const vh_device *device; /* that a fact is about */
    vh_state state;
} writer;

static void emit_item(const writer *w, const char *list, unsigned index)
{
    vh_text item = vh_list_item(list, index);
    vh_emit(w->out, "%.*s", VH_TEXT_ARGS(item));
}

/* Its first name in the language, else its id, which may be NULL. */
static const char *name_of(const writer *w, const vh_label *label)
{
    const char *names = label->names[w->language];
    return names && *names ? names : label->id;
}

static void emit_room(const writer *w, unsigned room)
{
    emit_item(w, name_of(w, &w->layout->rooms[room]), 0);
}

static void emit_device(const writer *w, const vh_device *device)
{
    static const char chinese_kinds[] =
        "灯||空调" IF_HOMES("|插座|窗帘|风扇|加湿器||门锁|阀门|报警器|门");
#if VH_WITH_HOMES
    const char *name = name_of(w, device->label);
    if (name) {
        emit_item(w, name, 0);
        return;
    }
#endif
    if (w->language == VH_CHINESE) {
        emit_item(w, chinese_kinds, device->kind);
    } else {
        emit_item(w, device->kind == VH_KIND_AC ? "AC" : vh_kinds[device->kind].name, 0);
    }
}

/* The home's rooms, or the devices that fit. */
static void emit_options(const writer *w, bool are_rooms)
{
    uint32_t all = are_rooms ? VH_BIT(w->layout->room_count) - 1 : w->plan->choices;
    for (uint32_t rest = all; rest; rest &= rest - 1) {
        if (rest != all) {
            emit_item(w, ", |、", w->language);
        }
        if (are_rooms) {
            emit_room(w, vh_first(rest));
        } else {
            emit_device(w, &w->layout->devices[vh_first(rest)]);
        }
    }
}

static unsigned first_chinese_choice(unsigned kind, unsigned index)
{
    if (VH_WITH_HOMES && index == VH_POWER) {
        return kind == VH_KIND_LOCK ? LOCKS : kind == VH_KIND_ALARM ? ALARMS : POWERS;
    }
    return index == VH_AC_MODE && (!VH_WITH_HOMES || kind == VH_KIND_AC) ? MODES : SPEEDS;
}

static void emit_value(const writer *w, unsigned index)
{
    const vh_field *field = &vh_kinds[w->device->kind].fields[index];
    int value = w->state.value[index];
    if (!vh_is_known(value)) {
        vh_emit(w->out, "?");
    } else if (field->choices && w->language == VH_CHINESE) {
        emit_item(w, chinese_choices,
                  first_chinese_choice(w->device->kind, index) + (unsigned)value);
    } else {
        vh_field_emit(w->out, field, value, false);
    }
}

static void emit_template(const writer *w, const char *const lists[], unsigned index)
{
    for (vh_text text = vh_list_item(lists[w->language], index); text.len;) {
        const char *start = text.at;
        uint32_t c = vh_utf8_next(&text);
        if (c == '@' || (VH_WITH_HOMES && c == '&')) {
            emit_options(w, !VH_WITH_HOMES || c == '@');
        } else if (c == '$') {
            emit_device(w, w->device);
        } else if (c == '*') {
            vh_emit(w->out, "%s", w->plan->word);
        } else if (c == '#') {
            emit_room(w, w->device->room);
        } else if (vh_is_digit(c)) {
            emit_value(w, c - '0');
        } else {
            vh_out_raw(w->out, (vh_text){start, (size_t)(text.at - start)});
        }
    }
}

_Static_assert(VH_TOPIC_LUX - VH_TOPIC_TEMPERATURE == LUX, "readings are in one order");

/* The set of facts about one kind that a step calls for. LIGHT_OFF and AC_OFF stand for both. */
static unsigned facts_for(const vh_step *step, unsigned kind)
{
    bool question = step->kind == VH_KIND_SENSORS;
    unsigned kinds = question ? step->asked.kinds : VH_BIT(step->kind);
    unsigned topics = question ? step->asked.topics : 0;
    if (!kinds && !topics) {
        kinds = VH_BIT(VH_KIND_LIGHT) | VH_BIT(VH_KIND_AC);
        topics = TOPIC(TEMPERATURE) | TOPIC(HUMIDITY);
    } else if (kinds == VH_BIT(VH_KIND_LIGHT)) {
        topics &= ~TOPIC(TEMPERATURE); /* a lamp's temperature is its white */
    }
    if (kind == VH_KIND_SENSORS) {
        return topics >> VH_TOPIC_TEMPERATURE & (VH_BIT(UNREACHABLE) - 1);
    }
    if (VH_WITH_HOMES && kind > VH_KIND_AC) {
        bool is_plain = kind == VH_KIND_SWITCH || kind > VH_KIND_PRESENCE;
        return kinds & VH_BIT(kind) ? VH_BIT(is_plain ? PLAIN : CURTAIN + kind - VH_KIND_CURTAIN)
                                    : 0;
    }
    bool light = kind == VH_KIND_LIGHT;
    topics &=
        light ? TOPIC(BRIGHTNESS) | TOPIC(WHITE) : TOPIC(FAN) | TOPIC(FAN_SPEED) | TOPIC(MODE);
    return topics || (kinds & VH_BIT(kind)) ? VH_BIT(light ? LIGHT_OFF : AC_OFF) : 0;
}

/* Leaves out what a device lacks. */
VH_OUT_OF_LINE static unsigned facts_about(const vh_plan *plan, const vh_device *device,
                                           unsigned index)
{
    unsigned wanted = 0, missing = VH_ALL_FIELDS & ~vh_device_fields(device);
    for (const vh_step *step = plan->steps; step < plan->end; step++) {
        wanted |= step->devices & VH_BIT(index) ? facts_for(step, device->kind) : 0;
    }
    if (device->kind == VH_KIND_SENSORS) {
        return wanted & ~(missing << TEMPERATURE);
    }
    return wanted && missing ? VH_BIT(PLAIN) : wanted;
}

/* Returns whether there was anything to say. */
static bool emit_state(writer *w, vh_home *home)
{
    bool started = false;
    for (unsigned i = 0; i < home->layout->device_count; i++) {
        w->device = &home->layout->devices[i];
        unsigned wanted = facts_about(w->plan, w->device, i);
        if (wanted && !vh_home_read(home, i, &w->state)) {
            wanted = VH_BIT(UNREACHABLE);
        }
        for (; wanted; wanted &= wanted - 1) {
            unsigned fact = vh_first(wanted);
            if (PAIRS >> fact & 1) {
                int first = w->state.value[VH_POWER];
                fact = vh_is_known(first) ? fact + !!first : UNREACHABLE;
            }
            if (started && w->language == VH_ENGLISH) {
                vh_emit(w->out, " ");
            }
            started = true;
            if (fact > SUBJECT && !(VH_WITH_HOMES && fact == PRESENCE)) {
                emit_template(w, facts, SUBJECT);
            }
            emit_template(w, facts, fact);
        }
    }
    return started;
}

void vh_reply(vh_out *out, vh_home *home, const vh_plan *plan)
{
    writer w;
    w.out = out;
    w.layout = home->layout;
    w.plan = plan;
    w.language = plan->language;
    if (plan->verdict == VH_KEPT && vh_store_has_failed(home)) {
        emit_item(&w,
                  "I will do that, but I could not save it. A restart would lose it."
                  "|记下了，但没能保存，重启后会丢失。",
                  w.language);
    } else if (plan->verdict != VH_UNDERSTOOD) {
        emit_template(&w, verdicts, plan->verdict);
    } else if (!emit_state(&w, home) && VH_WITH_HOMES) {
        emit_template(&w, verdicts, VH_NO_SUCH_SETTING);
    }
    if (plan->verdict == VH_OUT_OF_RANGE) {
        vh_emit(out, "%s %d–%d", plan->field->name, plan->field->min, plan->field->max);
    }
}
