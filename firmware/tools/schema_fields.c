/* The arguments that set fields. Where kinds share a tool, their fields of one id are merged. */
#include "tools/schema.h"
#include "tools/served.h"

/* One argument of a tool. */
typedef struct {
    const vh_layout *layout;
    const vh_kind *tool_kind;
    const vh_field *field; /* the first with the argument's id */
} argument;

/* The argument's field in the layout's kind number `kind`, if a device lets it be set; or VH_NONE.
 */
static unsigned index_in(const argument *a, unsigned kind)
{
    const vh_kind *other = a->layout->kinds[kind];
    if (!vh_served_together(a->tool_kind, other)) {
        return VH_NONE;
    }
    unsigned index = vh_kind_field(other, vh_text_of(a->field->label.id));
    vh_bits settable =
        vh_kind_writable(other) & vh_served_fields(a->layout, a->layout->devices_of_kind[kind]);
    return index != VH_NONE && vh_bits_has(settable, index) ? index : VH_NONE;
}

static const vh_field *field_in(const argument *a, unsigned kind)
{
    unsigned index = index_in(a, kind);
    return index == VH_NONE ? NULL : &a->layout->kinds[kind]->fields[index];
}

/* Whether one of the layout's first `count` kinds offers the argument, or that choice for it. */
static bool is_offered_before(const argument *a, unsigned count, const vh_text *choice)
{
    for (unsigned kind = 0; kind < count; kind++) {
        const vh_field *field = field_in(a, kind);
        if (field && (!choice || vh_list_find(field->choices, *choice) >= 0)) {
            return true;
        }
    }
    return false;
}

typedef void choice_writer(vh_out *out, const vh_field *field, unsigned choice);

/* Writes each choice that may be asked for, once. */
static void emit_choices(vh_out *out, const argument *a, choice_writer *write)
{
    for (unsigned kind = 0; kind < a->layout->kind_count; kind++) {
        const vh_field *field = field_in(a, kind);
        unsigned count = field ? vh_list_count(field->choices) : 0;
        for (unsigned i = 0; i < count; i++) {
            vh_text id = vh_list_item(field->choices, i);
            if (vh_schema_offers_choice(field, i) && !is_offered_before(a, kind, &id)) {
                write(out, field, i);
            }
        }
    }
}

static void write_as_item(vh_out *out, const vh_field *field, unsigned choice)
{
    vh_emit_item(out, ",'%.*s'", field->choices, choice);
}

static void write_as_alternative(vh_out *out, const vh_field *field, unsigned choice)
{
    vh_emit_item(out, "%.*s|", field->choices, choice);
}

/* Writes " eco: economy, 节能." unless the choice has no name but its id. */
static void write_with_names(vh_out *out, const vh_field *field, unsigned choice)
{
    vh_text id = vh_list_item(field->choices, choice);
    bool has_name = false;
    for (unsigned language = 0; language < VH_LANGUAGE_COUNT; language++) {
        vh_text name = vh_list_item(field->choice_names[language], choice);
        if (name.len == 0 || (name.len == id.len && vh_text_starts(name, id))) {
            continue;
        }
        if (has_name) {
            vh_emit(out, ", %.*s", VH_TEXT_ARGS(name));
        } else {
            vh_emit(out, " %.*s: %.*s", VH_TEXT_ARGS(id), VH_TEXT_ARGS(name));
        }
        has_name = true;
    }
    if (has_name) {
        vh_emit(out, ".");
    }
}

/* Where the field has none, its names, its unit and the names of its choices make one. */
static void emit_description(vh_out *out, const argument *a)
{
    const vh_field *field = a->field;
    vh_emit(out, ",'description':'");
    if (vh_text_of(field->description).len) {
        vh_emit(out, "%s'", field->description);
        return;
    }
    vh_emit(out, "The ");
    vh_schema_emit_names(out, &field->label);
    if (vh_text_of(field->unit).len) {
        vh_emit(out, " in %s", field->unit);
    }
    vh_emit(out, ".");
    emit_choices(out, a, write_with_names);
    vh_emit(out, "'");
}

/* Its step is VH_ONE if every device takes only whole numbers, and else the smallest there is. */
static vh_range widest_range(const argument *a)
{
    vh_range widest = {.min = INT32_MAX, .max = INT32_MIN, .step = VH_ONE};
    for (unsigned kind = 0; kind < a->layout->kind_count; kind++) {
        unsigned index = index_in(a, kind);
        if (index == VH_NONE) {
            continue;
        }
        VH_EACH (i, &a->layout->devices_of_kind[kind]) {
            const vh_device *device = &a->layout->devices[i];
            vh_range range = device->ranges[index];
            if (!vh_bits_has(device->fields, index)) {
                continue;
            }
            widest.min = range.min < widest.min ? range.min : widest.min;
            widest.max = range.max > widest.max ? range.max : widest.max;
            if (range.step % VH_ONE || range.min % VH_ONE || range.max % VH_ONE) {
                widest.step = 1;
            }
        }
    }
    return widest;
}

static void emit_delta(vh_out *out, const vh_field *field, const char *type, bool brief)
{
    vh_emit(out, ",'%s':{'type':'%s'", field->delta, type);
    if (!brief && field->delta_description) {
        vh_emit(out, ",'description':'%s'", field->delta_description);
    } else if (!brief) {
        vh_emit(out, ",'description':'The amount to add to %s. A negative one lowers it.'",
                field->label.id);
    }
    vh_emit_close(out);
}

static void emit_number(vh_out *out, const argument *a, bool brief)
{
    vh_range range = widest_range(a);
    const char *type = range.step == VH_ONE ? "integer" : "number";
    vh_emit(out, ",'%s':{'type':'%s','minimum':", a->field->label.id, type);
    vh_number_emit(out, range.min, 0);
    vh_emit(out, ",'maximum':");
    vh_number_emit(out, range.max, 0);
    if (!brief) {
        emit_description(out, a);
    }
    vh_emit_close(out);
    if (a->field->delta) {
        emit_delta(out, a->field, type, brief);
    }
}

static void emit_choice(vh_out *out, const argument *a, bool brief)
{
    vh_emit(out, ",'%s':{'type':'string'", a->field->label.id);
    if (a->field->role == VH_ROLE_COLOR) {
        vh_emit(out, ",'pattern':'^(");
        emit_choices(out, a, write_as_alternative);
        vh_emit(out, "#[0-9a-fA-F]{6})$'");
    } else {
        vh_emit(out, ",'enum':[");
        emit_choices(out, a, write_as_item);
        vh_emit(out, "]");
    }
    if (!brief) {
        emit_description(out, a);
    }
    vh_emit_close(out);
}

bool vh_schema_offers_choice(const vh_field *field, unsigned choice)
{
    return field->reported_choices == 0 || !vh_bits_has(field->reported_choices, choice);
}

void vh_schema_emit_fields(vh_out *out, const vh_layout *layout, const vh_kind *kind, bool brief)
{
    for (unsigned i = 0; i < layout->kind_count; i++) {
        for (unsigned index = 0; index < layout->kinds[i]->field_count; index++) {
            argument a = {layout, kind, &layout->kinds[i]->fields[index]};
            if (index_in(&a, i) == VH_NONE || is_offered_before(&a, i, NULL)) {
                continue;
            }
            if (a.field->choices) {
                emit_choice(out, &a, brief);
            } else {
                emit_number(out, &a, brief);
            }
        }
    }
}
