/* The arguments that say where, and those of a search. tools/schema_fields.c has the fields. */
#include "tools/schema.h"

#include "tools/search.h"
#include "tools/served.h"
#include "tools/tools.h"

void vh_schema_emit_names(vh_out *out, const vh_label *label)
{
    vh_text english = vh_label_name(label, VH_ENGLISH);
    vh_text chinese = vh_list_item(label->names[VH_CHINESE], 0);
    vh_emit(out, "%.*s", VH_TEXT_ARGS(english));
    if (chinese.len) {
        vh_emit(out, " (%.*s)", VH_TEXT_ARGS(chinese));
    }
}

static void emit_text(vh_out *out, const char *name, const char *description)
{
    vh_emit(out, ",'%s':{'type':'string','description':'%s'}", name, description);
}

/* Writes "厨房 = kitchen, " if the label has a Chinese name. */
static void emit_translation(vh_out *out, const vh_label *label)
{
    vh_text name = vh_list_item(label->names[VH_CHINESE], 0);
    if (name.len) {
        vh_emit(out, "%.*s = %s, ", VH_TEXT_ARGS(name), label->id);
    }
}

static void emit_rooms(vh_out *out, const vh_layout *layout, vh_set rooms, vh_schema_style style)
{
    if (!style.lists) {
        emit_text(out, "room", "Id or name, or all.");
        return;
    }
    vh_emit(out, ",'room':{'type':'string','enum':[");
    vh_layout_emit_rooms(out, layout, rooms);
    vh_emit(out, ",'all'],'description':'");
    VH_EACH (room, &rooms) {
        emit_translation(out, &layout->rooms[room].label);
    }
    vh_emit(out, "所有 = all'}");
}

static void emit_floors(vh_out *out, const vh_layout *layout, vh_schema_style style)
{
    if (layout->floor_count == 0) {
        return;
    }
    if (!style.lists) {
        emit_text(out, "floor", "Limits room all to a floor.");
        return;
    }
    vh_emit(out, ",'floor':{'type':'string','enum':[");
    for (unsigned i = 0; i < layout->floor_count; i++) {
        vh_emit(out, ",'%s'", layout->floors[i].id);
    }
    vh_emit(out, "],'description':'");
    for (unsigned i = 0; i < layout->floor_count; i++) {
        emit_translation(out, &layout->floors[i]);
    }
    vh_emit(out, "only with room all'}");
}

/* Writes ": locked or unlocked", since the tool's own list mixes the states of several kinds. */
static void emit_states(vh_out *out, const vh_device *device)
{
    unsigned index = vh_device_field_with_role(device, VH_ROLE_STATE);
    if (index == VH_NONE) {
        return;
    }
    const vh_field *field = &device->kind->fields[index];
    const char *separator = ": ";
    for (unsigned i = 0; i < vh_list_count(field->choices); i++) {
        if (vh_schema_offers_choice(field, i)) {
            vh_emit(out, "%s", separator);
            vh_emit_item(out, "%.*s", field->choices, i);
            separator = " or ";
        }
    }
}

/* Writes "lock in hall (front door lock, 门锁)". */
static void describe_device(vh_out *out, const vh_layout *layout, const vh_device *device)
{
    vh_text english = vh_list_item(device->label.names[VH_ENGLISH], 0);
    vh_text chinese = vh_list_item(device->label.names[VH_CHINESE], 0);
    vh_emit(out, "%s in %s", device->label.id, vh_layout_room_id(layout, device->room));
    if (english.len || chinese.len) {
        vh_emit(out, " (%.*s%s%.*s)", VH_TEXT_ARGS(english), english.len && chinese.len ? ", " : "",
                VH_TEXT_ARGS(chinese));
    }
}

/* Those that have an id of their own, or that share their room with another of the tool's. */
static vh_set worth_naming(const vh_layout *layout, vh_set served)
{
    vh_set devices = {0};
    VH_EACH (i, &served) {
        const vh_device *device = &layout->devices[i];
        vh_set in_room = vh_set_intersection(served, vh_layout_devices(layout, device->room, NULL));
        if (vh_device_is_named(device) || vh_set_count(in_room) > 1) {
            vh_set_add(&devices, i);
        }
    }
    return devices;
}

static bool is_first_with_its_id(const vh_layout *layout, vh_set devices, unsigned device)
{
    vh_text id = vh_text_of(layout->devices[device].label.id);
    VH_EACH (other, &devices) {
        if (other < device && vh_text_is(id, layout->devices[other].label.id)) {
            return false;
        }
    }
    return true;
}

static void emit_devices(vh_out *out, const vh_layout *layout, const vh_kind *kind, vh_set served)
{
    bool is_shared = vh_served_with_others(layout, kind);
    vh_set listed = is_shared ? served : worth_naming(layout, served);
    if (vh_set_is_empty(listed)) {
        return;
    }
    vh_emit(out, ",'device':{'type':'string','enum':[");
    VH_EACH (i, &listed) {
        if (is_first_with_its_id(layout, listed, i)) {
            vh_emit(out, ",'%s'", layout->devices[i].label.id);
        }
    }
    vh_emit(out, "],'description':'");
    const char *separator = "";
    VH_EACH (i, &listed) {
        vh_emit(out, "%s", separator);
        describe_device(out, layout, &layout->devices[i]);
        if (is_shared) {
            emit_states(out, &layout->devices[i]);
        }
        vh_emit(out, ".");
        separator = " ";
    }
    vh_emit(out, "'}");
}

void vh_schema_emit_control(vh_out *out, const vh_layout *layout, const vh_kind *kind,
                            vh_schema_style style)
{
    vh_set served = vh_served_devices(layout, kind);
    emit_rooms(out, layout, vh_layout_rooms_of(layout, served), style);
    if (!vh_layout_is_default(layout)) {
        emit_floors(out, layout, style);
        if (style.lists) {
            emit_devices(out, layout, kind, served);
        } else {
            emit_text(out, "device", "Id or name; see " VH_SEARCH_TOOL ".");
        }
    }
    vh_schema_emit_fields(out, layout, kind, style.brief);
}

void vh_schema_emit_query(vh_out *out, const vh_layout *layout, vh_schema_style style)
{
    emit_rooms(out, layout, vh_set_range(0, layout->room_count), style);
}

void vh_schema_emit_search(vh_out *out, const vh_layout *layout)
{
    emit_text(out, "name", "A part of its name, in English or Chinese.");
    emit_text(out, "room", "Id or name.");
    if (layout->floor_count > 0) {
        emit_text(out, "floor", "Id or name.");
    }
    vh_emit(out, ",'kind':{'type':'string','enum':");
    vh_search_emit_kinds(out, layout);
    vh_emit_close(out);
    emit_text(out, "state", "on, off, unavailable, or a choice such as unlocked.");
    vh_emit(out, ",'from':{'type':'integer','minimum':0,"
                 "'description':'For the next page: the value of next in the last result.'}");
}
