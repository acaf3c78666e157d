#include "console/describe.h"

#include "console/long_line.h"

static void emit_limits(vh_out *out)
{
    static const struct {
        const char *name;
        int value;
    } limits[] = {
        {"floors", VH_MAX_FLOORS},   {"rooms", VH_MAX_ROOMS},
        {"devices", VH_MAX_DEVICES}, {"kinds", VH_MAX_DECLARED_KINDS},
        {"fields", VH_MAX_FIELDS},   {"scenes", VH_USER_ITEMS},
        {"timers", VH_USER_ITEMS},   {"rules", VH_USER_ITEMS},
        {"steps", VH_MAX_STEPS},     {"policy_rules", VH_MAX_POLICY_RULES},
        {"line", VH_MAX_LINE},       {"long_line", VH_LONG_LINE},
        {"id", VH_MAX_ID},           {"number", VH_NUMBER_LIMIT / VH_ONE},
    };
    vh_emit(out, ",'limits':{");
    for (size_t i = 0; i < VH_COUNT(limits); i++) {
        vh_emit(out, ",'%s':%d", limits[i].name, limits[i].value);
    }
    vh_emit_close(out);
}

/* Writes a text as a member of an open JSON object, unless it is NULL or empty. */
static void emit_if_set(vh_out *out, const char *name, const char *text)
{
    if (text && text[0]) {
        vh_emit(out, ",'%s':'%s'", name, text);
    }
}

static void emit_list(vh_out *out, const char *name, const char *list)
{
    vh_emit(out, ",'%s':", name);
    vh_emit_list(out, list);
}

static void emit_number(vh_out *out, const char *name, int32_t value)
{
    vh_emit(out, ",'%s':", name);
    vh_number_emit(out, value, 0);
}

static void emit_range(vh_out *out, vh_range range)
{
    emit_number(out, "min", range.min);
    emit_number(out, "max", range.max);
    emit_number(out, "step", range.step);
}

/* Opens an object for something with a label, as an item of an open JSON array. */
static void open_labelled(vh_out *out, const vh_label *label)
{
    vh_emit(out, ",{");
    vh_label_emit(out, label);
}

static void emit_field(vh_out *out, const vh_field *field)
{
    open_labelled(out, &field->label);
    vh_emit_item(out, ",'role':'%.*s'", vh_roles, field->role);
    vh_emit(out, ",'read_only':%s,'optional':%s", vh_bool(field->read_only),
            vh_bool(field->optional));
    if (field->choices) {
        emit_list(out, "choices", field->choices);
        vh_emit(out, ",'choice_names':{");
        emit_list(out, "en", field->choice_names[VH_ENGLISH]);
        emit_list(out, "zh", field->choice_names[VH_CHINESE]);
        vh_emit_close(out);
    } else {
        emit_range(out, field->range);
    }
    emit_if_set(out, "unit", field->unit);
    emit_if_set(out, "measures", field->measures);
    emit_if_set(out, "delta", field->delta);
    vh_emit_close(out);
}

static void emit_kind(vh_out *out, const vh_kind *kind)
{
    open_labelled(out, &kind->label);
    vh_emit(out, ",'description':'%s','tool':'%s'", kind->description, kind->tool);
    vh_emit(out, ",'safety':%s,'flat':%s,'declared':%s,'fields':[", vh_bool(kind->safety),
            vh_bool(kind->flat), vh_bool(kind->declared));
    for (unsigned i = 0; i < kind->field_count; i++) {
        emit_field(out, &kind->fields[i]);
    }
    vh_emit_close_list(out);
}

void vh_describe_firmware(const vh_home *home, vh_out *out)
{
    vh_emit(out, VH_OK);
    emit_limits(out);
    vh_emit(out, ",'features':[");
    for (unsigned i = 0; i < home->part_count; i++) {
        vh_emit(out, ",'%s'", home->parts[i].part->name);
    }
    vh_emit(out, "],'drivers':[");
    for (unsigned i = 0; i < home->driver_count; i++) {
        vh_emit(out, ",'%s'", home->drivers[i].driver->name);
    }
    vh_emit(out, "],'origins':[");
    for (vh_origin origin = 0; origin < vh_origin_count(); origin++) {
        vh_emit(out, ",{'id':'%s','agent':%s}", vh_origin_name(origin),
                vh_bool(vh_origin_is_agent(origin)));
    }
    vh_emit(out, "],'guard_words':{");
    for (const vh_guard_list *list = vh_guard_lists; list->name; list++) {
        emit_list(out, list->name, list->words);
    }
    vh_emit(out, "},'kinds':[");
    for (unsigned i = 0; i < home->layout.kind_count; i++) {
        emit_kind(out, home->layout.kinds[i]);
    }
    vh_emit_close_list(out);
}

static bool has_own_range(const vh_device *device, unsigned field)
{
    vh_range own = device->ranges[field], usual = device->kind->fields[field].range;
    return own.min != usual.min || own.max != usual.max || own.step != usual.step;
}

static void emit_own_ranges(vh_out *out, const vh_device *device)
{
    vh_bits fields = 0;
    VH_EACH_FIELD (field, device->fields) {
        if (has_own_range(device, field)) {
            fields |= VH_BIT(field);
        }
    }
    if (!fields) {
        return;
    }
    vh_emit(out, ",'ranges':{");
    VH_EACH_FIELD (field, fields) {
        vh_emit(out, ",'%s':{", device->kind->fields[field].label.id);
        emit_range(out, device->ranges[field]);
        vh_emit_close(out);
    }
    vh_emit_close(out);
}

/* Whether its reading is a choice, and not a number. */
static bool detects(const vh_device *device)
{
    unsigned reading = vh_device_field_with_role(device, VH_ROLE_READING);
    return reading != VH_NONE && device->kind->fields[reading].choices;
}

static void emit_device(vh_out *out, const vh_device *device)
{
    const vh_kind *kind = device->kind;
    const vh_driver *driver = device->driver ? device->driver : &vh_sim_driver;
    open_labelled(out, &device->label);
    vh_emit(out, ",'kind':'%s','tool':'%s','fields':[", kind->label.id, kind->tool);
    VH_EACH_FIELD (field, device->fields) {
        vh_emit(out, ",'%s'", kind->fields[field].label.id);
    }
    vh_emit(out, "],'guarded':%s,'driver':'%s'", vh_bool(vh_device_is_guarded(device)),
            driver->name);
    emit_own_ranges(out, device);
    emit_if_set(out, detects(device) ? "detects" : "measures", device->measures);
    emit_if_set(out, "unit", device->unit);
    vh_emit_close(out);
}

static void emit_room(vh_out *out, const vh_layout *layout, const vh_room *room)
{
    open_labelled(out, &room->label);
    if (room->floor != VH_NONE) {
        vh_emit(out, ",'floor':'%s'", layout->floors[room->floor].id);
    }
    vh_emit(out, ",'devices':[");
    for (unsigned i = 0; i < room->device_count; i++) {
        emit_device(out, &layout->devices[room->first_device + i]);
    }
    vh_emit_close_list(out);
}

void vh_describe_layout(const vh_layout *layout, vh_out *out)
{
    vh_emit(out, VH_OK ",'rooms':[");
    for (unsigned i = 0; i < layout->room_count; i++) {
        emit_room(out, layout, &layout->rooms[i]);
    }
    vh_emit(out, "],'floors':[");
    for (unsigned i = 0; i < layout->floor_count; i++) {
        open_labelled(out, &layout->floors[i]);
        vh_emit_close(out);
    }
    vh_emit_close_list(out);
}
