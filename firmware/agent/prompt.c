#include "agent/prompt.h"

#include "tools/examples.h"
#include "tools/lists.h"
#include "tools/results.h"
#include "tools/served.h"
#include "tools/tools.h"

static void emit_place(vh_out *out, const vh_label *label, bool is_last)
{
    vh_text name = vh_label_name(label, VH_CHINESE);
    vh_emit(out, " %.*s is %s%s", VH_TEXT_ARGS(name), label->id, is_last ? "." : ",");
}

static void emit_rooms_and_floors(vh_out *out, const vh_layout *layout)
{
    vh_emit(out, "Rooms:");
    for (unsigned i = 0; i < layout->room_count; i++) {
        emit_place(out, &layout->rooms[i].label, i + 1 == layout->room_count);
    }
    if (layout->floor_count > 0) {
        vh_emit(out, " Floors:");
    }
    for (unsigned i = 0; i < layout->floor_count; i++) {
        emit_place(out, &layout->floors[i], i + 1 == layout->floor_count);
    }
}

static void emit_places(vh_out *out, const vh_layout *layout)
{
    if (vh_is_large_home(layout)) {
        vh_emit(out,
                "The home is too large to list here. Give a room or a device as the user names "
                "it. To find or read devices, call " VH_SEARCH_TOOL ".");
    } else {
        emit_rooms_and_floors(out, layout);
    }
    vh_emit(out, "%s", " The whole home (所有, 全屋) is \"all\".\n");
}

/* A small model reads Chinese less well, and needs to be told in Chinese which tool does what. */
static void emit_chinese_guide(vh_out *out, const vh_layout *layout)
{
    vh_emit(out, "\\n");
    if (vh_served_kind(layout, VH_TEXT("smart_light_control"))) {
        vh_emit(out, "灯、灯光、亮度用 smart_light_control。");
    }
    if (vh_served_kind(layout, VH_TEXT("smart_ac_control"))) {
        vh_emit(out, "空调、温度用 smart_ac_control。");
    }
    vh_emit(out, "%s",
            "提问用 smart_env_query。"
            "打开是 \"power\": \"on\"，关掉或关闭是 \"power\": \"off\"。");
}

void vh_prompt_emit(vh_out *out, vh_home *home)
{
    /* No transaction, in which an item might expire: the request is written twice, and alike. */
    home->platform.lock(home->platform.context);
    vh_emit(out, "%s",
            "You control a smart home. Use a tool for every change and every question, then answer "
            "briefly in the user's language with what the tool returned.\n");
    emit_places(out, &home->layout);
    vh_examples_emit_for_prompt(out, &home->layout);
    emit_chinese_guide(out, &home->layout);
    if (vh_items_next(&home->items, VH_BIT(VH_ITEM_PREFERENCE), NULL)) {
        vh_emit(out, "\\nThe user prefers: ");
        vh_result_emit_preferences(out, home);
    }
    home->platform.unlock(home->platform.context);
}
