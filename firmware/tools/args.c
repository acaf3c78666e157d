#include "tools/args.h"

#include "tools/served.h"
#include "tools/tools.h"

typedef struct {
    const vh_layout *layout;
    const vh_authority *authority;
    vh_request *request;
    vh_out *out;
    vh_bits present; /* the fields that some device of the request has */
    bool has_blank;  /* an argument that says "leave it as it is" */
} parser;

/* The field that an argument sets or changes, or VH_NONE. */
static unsigned field_of(const vh_kind *kind, vh_text argument, bool *relative)
{
    for (unsigned i = 0; i < kind->field_count; i++) {
        const vh_field *field = &kind->fields[i];
        *relative = field->delta && vh_text_is(argument, field->delta);
        if (*relative || vh_text_is(argument, field->label.id)) {
            return i;
        }
    }
    return VH_NONE;
}

void vh_args_emit_other_tool(vh_out *out, const vh_layout *layout, vh_text argument)
{
    for (unsigned i = 0; i < layout->kind_count; i++) {
        const vh_kind *kind = layout->kinds[i];
        vh_bits settable =
            vh_kind_writable(kind) & vh_served_fields(layout, layout->devices_of_kind[i]);
        bool relative;
        unsigned field = field_of(kind, argument, &relative);
        if (kind->tool && field != VH_NONE && vh_bits_has(settable, field)) {
            vh_emit(out, VH_DETAIL("call %s to set that"), kind->tool);
            return;
        }
    }
}

/* Writes the arguments that set a field as the last items of an open array, and closes it. */
static void emit_allowed(const parser *p)
{
    const vh_kind *kind = p->request->kind;
    VH_EACH_FIELD (i, p->present & vh_kind_writable(kind)) {
        vh_emit(p->out, ",'%s'", kind->fields[i].label.id);
        if (kind->fields[i].delta) {
            vh_emit(p->out, ",'%s'", kind->fields[i].delta);
        }
    }
    vh_emit(p->out, "]");
}

static bool refuse_unknown(const parser *p, const vh_member *member)
{
    vh_members_open_unknown(p->out, member);
    vh_emit(p->out, "'room'");
    emit_allowed(p);
    if (!vh_served_with_others(p->layout, p->request->kind)) {
        vh_args_emit_other_tool(p->out, p->layout, member->name);
    }
    vh_emit_close(p->out);
    return false;
}

static bool refuse_field(const parser *p, vh_error error, const vh_field *field)
{
    vh_refusal_open(p->out, error);
    vh_emit(p->out, ",'field':'%s','allowed':[", field->label.id);
    emit_allowed(p);
    vh_emit(p->out, VH_DETAIL("%s cannot be set here; give only the allowed arguments") "}",
            field->label.id);
    return false;
}

/* Tells the values that a device takes. It is named if the request has several. */
static bool refuse_value(const parser *p, vh_error error, unsigned device, unsigned index,
                         bool relative)
{
    const vh_field *field = &p->request->kind->fields[index];
    vh_out *out = p->out;
    vh_refusal_open(out, error);
    vh_emit(out, ",'field':'%s'", vh_field_argument(field, relative));
    if (field->choices) {
        vh_emit(out, ",'allowed':");
        vh_emit_list(out, field->choices);
    } else if (relative) {
        vh_emit(out, VH_DETAIL("give a number"));
    } else {
        vh_range range = p->layout->devices[device].ranges[index];
        if (vh_set_single(p->request->devices) == VH_NONE) {
            vh_layout_emit_place(out, p->layout, device);
        }
        vh_emit(out, ",'detail':'give a number from ");
        vh_number_emit(out, range.min, 0);
        vh_emit(out, " to ");
        vh_number_emit(out, range.max, 0);
        vh_emit(out, "'");
    }
    vh_emit_close(out);
    return false;
}

static bool refuse_second_value(const parser *p, unsigned index, bool relative)
{
    const vh_field *field = &p->request->kind->fields[index];
    if (relative == vh_bits_has(p->request->relative, index)) {
        return vh_members_refuse_repeat(p->out, field->label.id);
    }
    vh_refusal_open(p->out, VH_ERROR_CONFLICTING_ARGUMENTS);
    vh_emit(p->out, VH_DETAIL("give %s or %s, not both") "}", field->label.id, field->delta);
    return false;
}

static unsigned first_device_with(const parser *p, unsigned index)
{
    VH_EACH (device, &p->request->devices) {
        if (vh_bits_has(p->layout->devices[device].fields, index)) {
            return device;
        }
    }
    return VH_NONE;
}

/* The first device of the request whose range does not hold a value, or VH_NONE. */
static unsigned first_device_against(const parser *p, unsigned index, int32_t value)
{
    VH_EACH (i, &p->request->devices) {
        const vh_device *device = &p->layout->devices[i];
        vh_range range = device->ranges[index];
        if (vh_bits_has(device->fields, index) && !vh_range_contains(range, value) &&
            !vh_range_contains(range, vh_range_round(range, value))) {
            return i;
        }
    }
    return VH_NONE;
}

static bool take_value(parser *p, unsigned index, bool relative, vh_text text)
{
    vh_request *request = p->request;
    const vh_field *field = &request->kind->fields[index];
    int32_t value;
    if (!vh_field_read(field, text, &value)) {
        return refuse_value(p, VH_ERROR_INVALID_VALUE, first_device_with(p, index), index,
                            relative);
    }
    if (relative && value == 0) {
        p->has_blank = true; /* models fill in a zero delta beside the absolute value */
        return true;
    }
    bool is_console_alone = p->authority->origins == VH_BIT(VH_FROM_CONSOLE);
    if (field->exact && !field->choices && !relative && !is_console_alone) {
        unsigned device = first_device_against(p, index, value);
        if (device != VH_NONE) {
            return refuse_value(p, VH_ERROR_OUT_OF_RANGE, device, index, false);
        }
    }
    if (vh_bits_has(request->fields, index)) {
        return refuse_second_value(p, index, relative);
    }
    request->fields |= VH_BIT(index);
    if (relative) {
        request->relative |= VH_BIT(index);
    }
    request->value[index] = value;
    return true;
}

/* Of several devices, each takes the fields that it has. A field that none has is refused. */
static bool take_member(parser *p, const vh_member *member)
{
    const vh_kind *kind = p->request->kind;
    if (member->is_blank) {
        p->has_blank = true;
        return true;
    }
    if (vh_place_has_member(member) || vh_text_is(member->name, "device")) {
        return true;
    }
    bool relative;
    unsigned index = field_of(kind, member->name, &relative);
    if (index == VH_NONE) {
        return refuse_unknown(p, member);
    }
    if (!vh_bits_has(p->present, index)) {
        return refuse_field(p, VH_ERROR_LACKS_FIELD, &kind->fields[index]);
    }
    if (kind->fields[index].read_only) {
        return refuse_field(p, VH_ERROR_READ_ONLY, &kind->fields[index]);
    }
    return take_value(p, index, relative, member->text);
}

/*
 * A call that sets nothing must not look like a success to a model. At the console, an argument
 * that is given and empty still means "leave it as it is".
 */
static bool check_something_is_set(const parser *p)
{
    if (p->request->fields || (p->has_blank && p->authority->origin == VH_FROM_CONSOLE)) {
        return true;
    }
    vh_refusal_open(p->out, VH_ERROR_NOTHING_TO_SET);
    vh_emit(p->out, ",'allowed':[");
    emit_allowed(p);
    vh_emit(p->out, VH_DETAIL("Nothing was changed. Call again with at least one of the allowed "
                              "arguments. For a question, call " VH_QUERY_TOOL ".") "}");
    return false;
}

bool vh_args_parse(const vh_transaction *transaction, const vh_kind *kind, vh_text input,
                   vh_request *request, vh_out *out)
{
    const vh_layout *layout = &transaction->home->layout;
    vh_json members;
    if (!vh_members_open(input, &members, out) ||
        !vh_place_choose(layout, kind, members, request, out)) {
        return false;
    }
    parser p = {.layout = layout,
                .authority = &transaction->authority,
                .request = request,
                .out = out,
                .present = vh_served_fields(layout, request->devices)};
    for (vh_member member; vh_members_next(&members, &member);) {
        if (!take_member(&p, &member)) {
            return false;
        }
    }
    return check_something_is_set(&p);
}

void vh_args_emit_fields(vh_out *out, const vh_request *request, vh_bits fields, bool as_json)
{
    VH_EACH_FIELD (i, fields) {
        const vh_field *field = &request->kind->fields[i];
        vh_emit(out, as_json ? ",'%s':" : " %s=",
                vh_field_argument(field, vh_bits_has(request->relative, i)));
        vh_field_emit(out, field, request->value[i], as_json);
    }
}

void vh_args_emit(vh_out *out, const vh_layout *layout, const vh_request *request)
{
    vh_place place = {request->room, request->floor};
    unsigned single = vh_set_single(request->devices);
    bool is_whole = vh_place_is_whole(layout, request);
    bool is_shared = vh_served_with_others(layout, request->kind);
    vh_emit(out, "{");
    if (single != VH_NONE && (is_shared || !is_whole)) {
        vh_layout_emit_place(out, layout, single);
    } else {
        vh_place_emit(out, layout, place);
        if (!is_whole) {
            vh_emit(out, ",'device_count':%u", vh_set_count(request->devices));
        } else if (is_shared) {
            vh_emit(out, ",'device':'%s'", request->kind->label.id);
        }
    }
    vh_args_emit_fields(out, request, request->fields, true);
    vh_emit_close(out);
}
