#include "tools/args.h"

#include "base/json.h"

#define MAX_WORD 40 /* longer than any argument's name, any room's name and any choice */

typedef struct {
    const vh_home *home;
    vh_request *request;
    vh_out *out;
    bool has_room;
    bool has_empty_field;
    vh_json device;
} parser;

void vh_emit_refusal(vh_out *out, const char *error)
{
    vh_emit(out, VH_REFUSAL("%s"), error);
}

vh_outcome vh_refuse(vh_out *out, const char *error, const char *detail)
{
    vh_emit(out, VH_REFUSAL("%s") VH_DETAIL("%s") "}", error, detail);
    return VH_OUTCOME_REFUSED;
}

vh_outcome vh_refuse_usage(vh_out *out, const char *usage)
{
    return vh_refuse(out, "wrong usage", usage);
}

void vh_emit_unknown_room(vh_out *out, const vh_layout *layout)
{
    vh_emit(out, VH_REFUSAL("unknown room") ",'supported_rooms':[");
    vh_layout_emit_rooms(out, layout, ~0u);
    vh_out_char(out, ']');
}

static unsigned field_count(unsigned kind)
{
    return kind == VH_NO_KIND ? 0 : vh_kinds[kind].field_count;
}

static bool refuse(const parser *p, const char *error, const char *detail)
{
    vh_refuse(p->out, error, detail);
    return false;
}

static bool refuse_repeat(const parser *p, const char *name)
{
    vh_emit(p->out,
            VH_REFUSAL("conflicting arguments") VH_DETAIL("%s is given twice; give one value") "}",
            name);
    return false;
}

static bool refuse_value(const parser *p, const char *error, const vh_field *field, bool relative)
{
    vh_emit(p->out, VH_REFUSAL("%s") ",'field':'%s'", error, vh_field_argument(field, relative));
    if (field->choices) {
        vh_emit(p->out, ",'allowed':");
        vh_emit_list(p->out, field->choices);
    } else {
        vh_emit(p->out,
                relative ? VH_DETAIL("give a number") : VH_DETAIL("give a number from %d to %d"),
                field->min, field->max);
    }
    vh_emit_close(p->out);
    return false;
}

static void emit_arguments(const parser *p)
{
    unsigned kind = p->request->kind;
    for (unsigned i = 0; i < field_count(kind); i++) {
        const vh_field *field = &vh_kinds[kind].fields[i];
        vh_emit(p->out, ",'%s'", field->name);
        if (field->delta) {
            vh_emit(p->out, ",'%s'", field->delta);
        }
    }
    vh_out_char(p->out, ']');
}

/* A tool of this home that takes the argument, or NULL. */
static const char *tool_that_takes(const vh_layout *layout, vh_text name)
{
    for (unsigned i = 0; i < layout->device_count; i++) {
        const vh_kind *kind = &vh_kinds[layout->devices[i].kind];
        for (const vh_field *field = kind->fields; field < kind->fields + kind->field_count;
             field++) {
            if (kind->tool && (vh_text_is(name, field->name) || vh_text_is(name, field->delta))) {
                return kind->tool;
            }
        }
    }
    return NULL;
}

static bool refuse_unknown(const parser *p, const char *name)
{
    const char *other = tool_that_takes(p->home->layout, vh_text_of(name));
    vh_emit(p->out, VH_REFUSAL("unknown argument") ",'field':'%s','allowed':['room'", name);
    emit_arguments(p);
    if (other && name[0]) {
        vh_emit(p->out, VH_DETAIL("call %s to set that"), other);
    }
    vh_emit_close(p->out);
    return false;
}

/*
 * A call that sets nothing must not look like a success to a model. At the console, an argument
 * that is given and empty still means "leave it as it is".
 */
static bool check_something_is_set(const parser *p)
{
    if (p->request->fields || (p->has_empty_field && p->home->origin == VH_FROM_CONSOLE)) {
        return true;
    }
    vh_emit(p->out, VH_REFUSAL("nothing to set") ",'allowed':[");
    emit_arguments(p);
    vh_emit(p->out, VH_DETAIL("Nothing was changed. Call again with at least one of the allowed "
                              "arguments. For a question, call smart_env_query.") "}");
    return false;
}

static bool take_room(parser *p, vh_text name)
{
    int room = vh_layout_room(p->home->layout, name);
    if (p->has_room) {
        return refuse_repeat(p, "room");
    }
    if (room < 0) {
        vh_emit_unknown_room(p->out, p->home->layout);
        vh_emit_close(p->out);
        return false;
    }
    p->request->room = (uint8_t)room;
    p->has_room = true;
    return true;
}

/* `text` is a JSON value or a string's contents, since models send numbers either way. */
static bool take_field(parser *p, unsigned index, bool relative, vh_text text)
{
    vh_request *request = p->request;
    const vh_field *field = &vh_kinds[request->kind].fields[index];
    int32_t value;
    if (!vh_field_read(field, text, &value)) {
        return refuse_value(p, "invalid value", field, relative);
    }
    if (relative && value == 0) {
        p->has_empty_field = true;
        return true; /* models fill in a zero delta beside the absolute value */
    }
    if (field->exact && !relative && p->home->voices != VH_BIT(VH_FROM_CONSOLE) &&
        !vh_field_holds(field, value)) {
        return refuse_value(p, "out of range", field, false);
    }
    if (request->fields & VH_BIT(index)) {
        if (field->delta && relative != !!(request->relative & VH_BIT(index))) {
            vh_emit(p->out,
                    VH_REFUSAL("conflicting arguments") VH_DETAIL("give %s or %s, not both") "}",
                    field->name, field->delta);
            return false;
        }
        return refuse_repeat(p, field->name);
    }
    request->fields |= (uint8_t)VH_BIT(index);
    request->relative |= (uint8_t)(relative << index);
    request->value[index] = value;
    return true;
}

/* The first pass takes the members that say where, and the second those that say what. */
static bool take_member(parser *p, vh_json key, vh_json value, bool first_pass)
{
    char key_buffer[MAX_WORD], value_buffer[MAX_WORD];
    vh_json_type type = vh_json_type_of(value);
    vh_text name = key, text = value;
    /* A name that is too long keeps its quotes, and so matches nothing. */
    vh_json_unquote(&name, key_buffer, MAX_WORD);
    if (type == VH_JSON_STRING) {
        vh_json_unquote(&text, value_buffer, MAX_WORD);
    }
    if (type == VH_JSON_NULL || text.len == 0) {
        p->has_empty_field = true;
        return true; /* "leave it as it is" */
    }
    if (vh_text_is(name, "room")) {
        return !first_pass || take_room(p, text);
    }
    if (VH_WITH_HOMES && p->request->kind != VH_NO_KIND && vh_text_is(name, "device")) {
        if (first_pass && p->device.len) {
            return refuse_repeat(p, "device");
        }
        p->device = value;
        return true;
    }
    if (first_pass) {
        return true;
    }
    for (unsigned i = 0; i < field_count(p->request->kind); i++) {
        const vh_field *field = &vh_kinds[p->request->kind].fields[i];
        bool relative = field->delta && vh_text_is(name, vh_field_argument(field, true));
        if (relative || vh_text_is(name, field->name)) {
            return take_field(p, i, relative, text);
        }
    }
    return refuse_unknown(p, key_buffer);
}

static bool take_members(parser *p, vh_json rest, bool first_pass)
{
    for (vh_json key, value; vh_json_next(&rest, &key, &value);) {
        if (!take_member(p, key, value, first_pass)) {
            return false;
        }
    }
    return true;
}

uint32_t vh_args_served(const vh_layout *layout, unsigned room, unsigned kind)
{
    uint32_t devices = vh_layout_devices(layout, room, kind);
    for (unsigned other = VH_KIND_LOCK; vh_is_safety_kind(kind) && other <= VH_KIND_DOOR; other++) {
        devices |= vh_layout_devices(layout, room, other);
    }
    return devices;
}

/* A room's lights go together, and so does a kind in every room. All else is singled out. */
static bool take_device(parser *p)
{
    const vh_layout *layout = p->home->layout;
    vh_request *request = p->request;
    uint32_t served = vh_args_served(layout, request->room, request->kind);
    if (!served) {
        vh_emit(p->out, VH_REFUSAL("no such device")
                            VH_DETAIL("that room has none of this kind") ",'devices':[");
        vh_layout_emit(p->out, VH_PATH_ITEM, layout,
                       vh_args_served(layout, VH_ALL_ROOMS, request->kind));
        vh_emit_close_list(p->out);
        return false;
    }
#if VH_WITH_HOMES
    char buffer[MAX_WORD];
    uint32_t chosen = served;
    if (p->device.len) {
        vh_json_unquote(&p->device, buffer, sizeof buffer);
        chosen = vh_layout_named(layout, served, p->device);
    }
    const vh_device *first = &layout->devices[vh_first(chosen ? chosen : served)];
    bool whole = chosen == vh_layout_devices(layout, request->room, first->kind);
    request->kind = first->kind;
    if (!vh_is_single(chosen) &&
        !(whole && (request->room == VH_ALL_ROOMS || first->kind == VH_KIND_LIGHT))) {
        vh_emit(p->out, VH_REFUSAL("%s") ",'devices':[",
                chosen ? "which device?" : "no such device");
        vh_layout_emit(p->out, VH_PATH_ITEM, layout, served);
        vh_emit(p->out, "]" VH_DETAIL("give one of these as room and device") "}");
        return false;
    }
    if (!whole) {
        request->room = first->room;
        request->only = chosen;
    }
#endif
    return true;
}

/* Of several devices, each takes the fields that it has. A field that none has is refused. */
static bool check_fields(const parser *p)
{
    const vh_layout *layout = p->home->layout;
    unsigned lacking = p->request->fields;
    for (uint32_t rest = vh_request_devices(layout, p->request); rest; rest &= rest - 1) {
        lacking &= ~vh_device_fields(&layout->devices[vh_first(rest)]);
    }
    return !lacking || refuse(p, "the device lacks that field",
                              vh_kinds[p->request->kind].fields[vh_first(lacking)].name);
}

bool vh_args_parse(const vh_home *home, unsigned kind, vh_text input, vh_request *request,
                   vh_out *out)
{
    parser p = {home, request, out, .device = {"", 0}};
    *request = (vh_request){.kind = (uint8_t)kind};
    vh_json rest = vh_json_parse(vh_text_trim(input).len ? input : VH_TEXT("{}"));
    if (rest.len == 0) {
        vh_emit(out, VH_REFUSAL("invalid JSON") "}");
        return false;
    }
    if (vh_json_type_of(rest) != VH_JSON_OBJECT) {
        return refuse(&p, "invalid JSON", "give an object");
    }
    if (!take_members(&p, rest, true)) {
        return false;
    }
    if (!p.has_room) {
        vh_emit_unknown_room(out, home->layout);
        vh_emit(out, VH_DETAIL("room is required") "}");
        return false;
    }
    if (kind == VH_NO_KIND) {
        return take_members(&p, rest, false);
    }
    return take_device(&p) && take_members(&p, rest, false) && check_something_is_set(&p) &&
           (!VH_WITH_HOMES || check_fields(&p));
}

void vh_args_emit_fields(vh_out *out, const vh_request *request, unsigned fields, bool as_json)
{
    for (; fields; fields &= fields - 1) {
        unsigned i = vh_first(fields);
        const vh_field *field = &vh_kinds[request->kind].fields[i];
        vh_emit(out, as_json ? ",'%s':" : " %s=",
                vh_field_argument(field, request->relative & VH_BIT(i)));
        vh_field_emit(out, field, request->value[i], as_json);
    }
}

void vh_args_emit(vh_out *out, const vh_layout *layout, const vh_request *request)
{
    vh_emit(out, "{'room':'%s'", vh_layout_room_id(layout, request->room));
#if VH_WITH_HOMES
    if (request->only) {
        vh_emit(out, ",'device':'%s'", vh_device_id(&layout->devices[vh_first(request->only)]));
    } else if (vh_is_safety_kind(request->kind)) {
        vh_emit(out, ",'device':'%s'", vh_kinds[request->kind].name);
    }
#endif
    vh_args_emit_fields(out, request, request->fields, true);
    vh_emit_close(out);
}
