#include "tools/lists.h"

#include "tools/tools.h"

bool vh_is_large_home(const vh_layout *layout)
{
    return !vh_layout_is_default(layout) &&
           (layout->device_count > VH_MODEST_DEVICES || layout->room_count > VH_MODEST_ROOMS);
}

bool vh_list_is_cut(const vh_layout *layout, vh_set members)
{
    return vh_is_large_home(layout) && vh_set_count(members) > VH_LIST_LENGTH;
}

vh_set vh_list_shown(const vh_layout *layout, vh_set members)
{
    if (!vh_list_is_cut(layout, members)) {
        return members;
    }
    vh_set shown = {0};
    unsigned member = vh_set_first(members);
    for (unsigned count = 0; count < VH_LIST_LENGTH; count++) {
        vh_set_add(&shown, member);
        member = vh_set_next(&members, member + 1);
    }
    return shown;
}

void vh_list_close(vh_out *out, const char *name, const vh_layout *layout, vh_set members)
{
    vh_emit(out, "]");
    if (vh_list_is_cut(layout, members)) {
        vh_emit(out, ",'%s_total':%u", name, vh_set_count(members));
    }
}

void vh_list_emit_hint(vh_out *out)
{
    vh_emit(out, ",'hint':'There is too much to list. Call " VH_SEARCH_TOOL
                 " to find devices by name, room, kind or state.'");
}
