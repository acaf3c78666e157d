#include "tools/examples.h"

#include "tools/tools.h"

/* Which of the rooms that have the kind. Where there are fewer, the count starts again. */
enum { FIRST, SECOND, THIRD, EVERY };

typedef struct {
    const char *request; /* {room} and {房间} stand for the English and the Chinese name */
    const char *kind;    /* the id of the kind that it is about */
    unsigned room;
    const char *arguments; /* JSON members besides the room; NULL for a question */
} example;

static const example for_tools[] = {
    {"turn on the {room} light, 打开{房间}的灯", "light", FIRST, "\"power\": \"on\""},
    {"Turn off all lights, 关掉所有的灯", "light", EVERY, "\"power\": \"off\""},
    {"Turn on all lights, 请打开所有的灯", "light", EVERY, "\"power\": \"on\""},
    {"Dim the {room}, {房间}灯光变暗", "light", THIRD, "\"brightness_delta\": -20"},
    {"Lower the lights, 降低{房间}的灯光", "light", FIRST, "\"brightness_delta\": -20"},
    {"Set the {room} light to 30%, {房间}亮度调到30", "light", SECOND,
     "\"power\": \"on\", \"brightness\": 30"},
    {"turn on the {room} AC, 打开{房间}空调", "ac", THIRD, "\"power\": \"on\""},
    {"Set the {room} to 22 degrees, {房间}空调温度设为22度", "ac", FIRST, "\"target_temp_c\": 22"},
    {"Warmer, temperature up", "ac", SECOND, "\"target_temp_delta\": 2"},
    {"Cooler, turn down the thermostat", "ac", SECOND, "\"target_temp_delta\": -2"},
    {"How warm is the {room}, {房间}现在几度", "sensors", FIRST, NULL},
    {"Are the {room} lights on, {房间}的灯开着吗", "light", THIRD, NULL},
    {"Check the thermostat in the house", "ac", EVERY, NULL},
};

static const example for_prompt[] = {
    {"Turn the {room} thermostat on", "ac", THIRD, "\"power\": \"on\""},
    {"Make it a bit warmer in the {room}", "ac", SECOND, "\"target_temp_delta\": 1"},
    {"{room} temp up", "ac", FIRST, "\"target_temp_delta\": 2"},
    {"Turn down the thermostat in the {room}", "ac", THIRD, "\"target_temp_delta\": -2"},
    {"Decrease the {room} heat a little", "ac", SECOND, "\"target_temp_delta\": -1"},
    {"Make the {room} 3 degrees cooler", "ac", THIRD, "\"target_temp_delta\": -3"},
    {"Set the {room} temp to 24 degrees", "ac", SECOND, "\"target_temp_c\": 24"},
    {"How cool is it in the {room}?", "sensors", FIRST, NULL},
    {"Are the {room} lights on?", "light", SECOND, NULL},
    {"Lower the {room} lights (降低灯光)", "light", FIRST, "\"brightness_delta\": -20"},
    {"Set the {room} brightness to 40%", "light", FIRST, "\"brightness\": 40"},
    {"Dim the {room} lamp to 50%", "light", THIRD, "\"brightness\": 50"},
    {"Set the {room} brightness to the minimum (最小)", "light", SECOND, "\"brightness\": 1"},
    {"Turn off the {room} lights", "light", FIRST, "\"power\": \"off\""},
    {"Turn on all the lights", "light", EVERY, "\"power\": \"on\""},
};

static const vh_kind *kind_of(const vh_layout *layout, const example *one)
{
    return vh_layout_kind(layout, vh_text_of(one->kind));
}

static const char *tool_of(const vh_layout *layout, const example *one)
{
    return one->arguments ? kind_of(layout, one)->tool : VH_QUERY_TOOL;
}

/* The room that an example is about, VH_ALL_ROOMS, or VH_NONE if its call would work in none. */
static unsigned room_of(const vh_layout *layout, const example *one)
{
    const vh_kind *kind = kind_of(layout, one);
    unsigned rooms[EVERY], count = 0;
    for (unsigned room = 0; room < layout->room_count && count < EVERY; room++) {
        unsigned devices = vh_set_count(vh_layout_devices(layout, room, kind));
        if (devices == 1 || (devices > 1 && kind->grouped)) {
            rooms[count++] = room;
        }
    }
    if (count == 0) {
        return VH_NONE;
    }
    return one->room == EVERY ? VH_ALL_ROOMS : rooms[one->room % count];
}

static void emit_request(vh_out *out, const vh_layout *layout, const example *one, unsigned room)
{
    for (vh_text rest = vh_text_of(one->request); rest.len;) {
        vh_text plain = vh_text_until(&rest, '{'), place = vh_text_until(&rest, '}');
        vh_emit(out, "%.*s", VH_TEXT_ARGS(plain));
        if (place.len) {
            vh_language language = vh_text_is(place, "room") ? VH_ENGLISH : VH_CHINESE;
            vh_text name = vh_label_name(&layout->rooms[room].label, language);
            vh_emit(out, "%.*s", VH_TEXT_ARGS(name));
        }
    }
}

static void emit_arguments(vh_out *out, const vh_layout *layout, const example *one, unsigned room)
{
    vh_emit(out, "{\\'room\\': \\'%s\\'%s%s}", vh_layout_room_id(layout, room),
            one->arguments ? ", " : "", one->arguments);
}

void vh_examples_emit_for_tool(vh_out *out, const vh_layout *layout, const char *tool)
{
    const char *heading = " Examples:";
    for (const example *one = for_tools; one < for_tools + VH_COUNT(for_tools); one++) {
        unsigned room = room_of(layout, one);
        if (room != VH_NONE && vh_text_is(vh_text_of(tool), tool_of(layout, one))) {
            vh_emit(out, "%s ", heading);
            emit_request(out, layout, one, room);
            vh_emit(out, ": ");
            emit_arguments(out, layout, one, room);
            vh_emit(out, ".");
            heading = "";
        }
    }
}

void vh_examples_emit_for_prompt(vh_out *out, const vh_layout *layout)
{
    const char *heading = "\nExamples of requests, each with the right call:\n";
    for (const example *one = for_prompt; one < for_prompt + VH_COUNT(for_prompt); one++) {
        unsigned room = room_of(layout, one);
        if (room != VH_NONE) {
            vh_emit(out, "%s", heading);
            emit_request(out, layout, one, room);
            vh_emit(out, "\\n{\\'name\\': \\'%s\\', \\'arguments\\': ", tool_of(layout, one));
            emit_arguments(out, layout, one, room);
            vh_emit(out, "}\\n");
            heading = "";
        }
    }
}
