/* The "kind" and "field" lines of a definition. */
#include "home/define_line.h"
#include "home/kind_check.h"

enum { KIND_SETTINGS, KIND_DESCRIPTION };
enum { SETTINGS, UNIT, MEASURES, CHOICES, ENGLISH_CHOICES, CHINESE_CHOICES, DESCRIPTION };

vh_fault vh_define_kind(vh_home *home, const vh_define_line *line)
{
    vh_definition *definition = &home->definition;
    const char *settings = line->columns[KIND_SETTINGS];
    if (home->layout.room_count || (settings && !vh_text_is(VH_TEXT("safety"), settings))) {
        return (vh_fault){"Give the kinds before the rooms. Their one setting is `safety`.", NULL,
                          0};
    }
    if (definition->kind_count == VH_MAX_DECLARED_KINDS) {
        return (vh_fault){"The home declares too many kinds.", NULL, VH_MAX_DECLARED_KINDS};
    }
    vh_declared_kind *own = &definition->kinds[definition->kind_count];
    vh_out tool = vh_out_buffer(own->tool, sizeof own->tool);
    vh_emit(&tool, "smart_%s_control", line->label.id);
    if (!vh_kind_name_is_free(&home->layout, line->label.id, own->tool)) {
        return (vh_fault){"A kind of that name exists already. Use it, or choose another.", NULL,
                          0};
    }
    own->kind = (vh_kind){
        .label = line->label,
        .description = line->columns[KIND_DESCRIPTION],
        .fields = own->fields,
        .safety = settings != NULL,
        .declared = true,
    };
    definition->kind_count++;
    vh_layout_add_kind(&home->layout, &own->kind);
    return (vh_fault){0};
}

static vh_fault read_setting(vh_field *field, vh_text value)
{
    vh_text name = vh_text_until(&value, '=');
    int32_t *number = vh_text_is(name, "min")    ? &field->range.min
                      : vh_text_is(name, "max")  ? &field->range.max
                      : vh_text_is(name, "step") ? &field->range.step
                                                 : NULL;
    int role = vh_list_find(vh_roles, value);
    if (number && !field->choices && vh_number_read(value, number)) {
        return (vh_fault){0};
    }
    if (vh_text_is(name, "read_only")) {
        field->read_only = true;
    } else if (vh_text_is(name, "optional")) {
        field->optional = true;
    } else if (!vh_text_is(name, "role")) {
        return (vh_fault){"Give either `choices`, or numbers for `min` and `max`.", NULL, 0};
    } else if (role < 0) {
        return (vh_fault){"There is no such role. docs/kinds.md lists the roles.", "role", 0};
    } else {
        field->role = (vh_role)role;
    }
    return (vh_fault){0};
}

/* The role of a field that states none, where its id or its flags leave no doubt. */
static vh_role evident_role(const vh_field *field)
{
    vh_text id = vh_text_of(field->label.id);
    if (field->read_only) {
        return VH_ROLE_READING;
    }
    if (vh_text_is(VH_TEXT("off|on"), field->choices) && vh_text_is(id, "power")) {
        return VH_ROLE_POWER;
    }
    if (field->choices && vh_list_find("state|mode|speed", id) >= 0) {
        return (vh_role)vh_list_find(vh_roles, id);
    }
    return VH_ROLE_NONE;
}

/* Gives a number what its line left out. False for one that can be set and has no range. */
static bool complete_number(vh_field *field)
{
    vh_range *range = &field->range;
    if (!field->read_only && (range->min == VH_UNKNOWN || range->max == VH_UNKNOWN)) {
        return false;
    }
    range->min = range->min == VH_UNKNOWN ? -VH_NUMBER_LIMIT : range->min;
    range->max = range->max == VH_UNKNOWN ? VH_NUMBER_LIMIT : range->max;
    if (range->step == VH_UNKNOWN) {
        range->step = field->read_only ? 1 : VH_ONE;
    }
    field->initial = vh_range_clamp(*range, 0);
    field->exact =
        !vh_text_is(VH_TEXT("%"), field->unit); /* anything else may be in a wrong unit */
    return true;
}

static vh_fault read_field(vh_field *field, const vh_define_line *line)
{
    const char *const *columns = line->columns;
    *field = (vh_field){
        .label = line->label,
        .description = columns[DESCRIPTION],
        .choices = columns[CHOICES],
        .choice_names = {columns[ENGLISH_CHOICES], columns[CHINESE_CHOICES]},
        .range = {VH_UNKNOWN, VH_UNKNOWN, VH_UNKNOWN},
        .unit = columns[UNIT],
        .measures = columns[MEASURES],
    };
    for (vh_text rest = vh_text_trim(vh_text_of(columns[SETTINGS])); rest.len;) {
        vh_fault fault = read_setting(field, vh_text_word(&rest));
        if (fault.detail) {
            return fault;
        }
    }
    if (field->role == VH_ROLE_NONE) {
        field->role = evident_role(field);
    }
    if (field->choices) {
        field->range = (vh_range){0};
    } else if (!complete_number(field)) {
        return (vh_fault){"A field that can be set needs `choices`, or `min` and `max`.", NULL, 0};
    }
    if (vh_text_is(VH_TEXT("off|on"), field->choices) && !field->choice_names[VH_CHINESE]) {
        field->choice_names[VH_CHINESE] = "关|开";
    }
    if (field->role == VH_ROLE_POWER && !field->label.names[VH_CHINESE]) {
        field->label.names[VH_CHINESE] = "电源";
    }
    return (vh_fault){0};
}

vh_fault vh_define_field(vh_home *home, const vh_define_line *line)
{
    vh_definition *definition = &home->definition;
    if (!definition->kind_count || home->layout.room_count) {
        return (vh_fault){"Give each field straight after its kind.", NULL, 0};
    }
    vh_declared_kind *own = &definition->kinds[definition->kind_count - 1];
    unsigned index = own->kind.field_count;
    if (index == VH_MAX_FIELDS) {
        return (vh_fault){"The kind has too many fields.", NULL, VH_MAX_FIELDS};
    }
    vh_field *field = &own->fields[index];
    vh_fault fault = read_field(field, line);
    if (fault.detail) {
        return fault;
    }
    if (!field->choices && !field->read_only) {
        vh_out delta = vh_out_buffer(own->deltas[index], sizeof own->deltas[index]);
        vh_emit(&delta, "%s_delta", field->label.id);
        field->delta = own->deltas[index];
    }
    fault = vh_kind_check_field(&own->kind, index);
    if (fault.detail) {
        return fault;
    }
    own->kind.field_count++;
    own->kind.tool = vh_kind_writable(&own->kind) ? own->tool : NULL;
    home->layout.revision++;
    return (vh_fault){0};
}
