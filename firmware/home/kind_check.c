#include "home/kind_check.h"

#define MAX_CHOICES 32

/* A field's id stands beside these in a call or in its result. */
static const char reserved[] =
    "room|rooms|floor|device|kind|name|ok|tool|changed|before|clamped|error|code|event|has|driver";

bool vh_kind_name_is_free(const vh_layout *layout, const char *id, const char *tool)
{
    for (unsigned i = 0; tool && i < layout->kind_count; i++) {
        if (vh_text_is(vh_text_of(tool), layout->kinds[i]->tool)) {
            return false;
        }
    }
    return !vh_layout_kind(layout, vh_text_of(id));
}

const char *vh_range_check(vh_range range)
{
    if (range.min < -VH_NUMBER_LIMIT || range.max > VH_NUMBER_LIMIT ||
        range.step > VH_NUMBER_LIMIT) {
        return "Give numbers from -2000000 to 2000000.";
    }
    if (range.min >= range.max) {
        return "Give a `min` that is below `max`.";
    }
    return range.step > 0 ? NULL : "Give a `step` of at least 0.001.";
}

static vh_fault check_choices(const vh_field *field)
{
    unsigned count = vh_list_count(field->choices);
    if (count < 2) {
        return (vh_fault){"Give at least two choices.", "choices", 0};
    }
    if (count > MAX_CHOICES) {
        return (vh_fault){"The field has too many choices.", "choices", MAX_CHOICES};
    }
    for (unsigned i = 0; i < count; i++) {
        vh_text choice = vh_list_item(field->choices, i);
        if (!vh_is_id(choice) || vh_list_find(field->choices, choice) != (int)i) {
            return (vh_fault){"Give each choice once, as 1 to 23 of a-z, 0-9 and _.", "choices", 0};
        }
    }
    return (vh_fault){0};
}

static const char *check_role(const vh_field *field)
{
    switch (field->role) {
    case VH_ROLE_POWER:
    case VH_ROLE_PLAYBACK:
    case VH_ROLE_MUTE:
        if (vh_list_count(field->choices) != 2 ||
            vh_list_find("on|yes|true|playing|running|muted", vh_list_item(field->choices, 0)) >=
                0) {
            return "This role needs two choices, with the inactive one first, as in [off, on].";
        }
        return NULL;
    case VH_ROLE_MODE:
    case VH_ROLE_SPEED:
    case VH_ROLE_STATE:
    case VH_ROLE_COLOR:
        return field->choices ? NULL : "This role needs `choices`. For a number, use `level`.";
    case VH_ROLE_LEVEL:
    case VH_ROLE_POSITION:
    case VH_ROLE_TARGET:
    case VH_ROLE_COLOR_TEMP:
    case VH_ROLE_TRACK:
        return field->choices ? "This role needs `min` and `max`. For choices, use `mode`." : NULL;
    case VH_ROLE_READING:
        return field->read_only ? NULL : "A reading needs `read_only: true`.";
    case VH_ROLE_NONE:
        break;
    }
    return NULL;
}

static bool share_an_argument(const vh_field *a, const vh_field *b)
{
    vh_text id = vh_text_of(a->label.id);
    return vh_text_is(id, b->label.id) || vh_text_is(id, b->delta) ||
           vh_text_is(vh_text_of(b->label.id), a->delta);
}

vh_fault vh_kind_check_field(const vh_kind *kind, unsigned index)
{
    const vh_field *field = &kind->fields[index];
    vh_text id = vh_text_of(field->label.id);
    bool is_free = vh_is_id(id) && vh_list_find(reserved, id) < 0;
    for (unsigned i = 0; i < index && is_free; i++) {
        is_free = !share_an_argument(field, &kind->fields[i]);
    }
    if (!is_free) {
        return (vh_fault){"That id already has a meaning in a tool call. Choose another.", NULL, 0};
    }
    vh_fault fault =
        field->choices ? check_choices(field) : (vh_fault){vh_range_check(field->range), NULL, 0};
    return fault.detail ? fault : (vh_fault){check_role(field), "role", 0};
}

bool vh_kind_is_valid(const vh_layout *layout, const vh_kind *kind)
{
    if (!vh_is_id(vh_text_of(kind->label.id)) || kind->declared || kind->flat ||
        kind->field_count == 0 || kind->field_count > VH_MAX_FIELDS) {
        return false;
    }
    vh_device sample = vh_device_of_kind(kind);
    for (unsigned i = 0; i < kind->field_count; i++) {
        if (vh_kind_check_field(kind, i).detail ||
            !vh_device_accepts(&sample, i, kind->fields[i].initial)) {
            return false;
        }
    }
    bool needs_tool = vh_kind_writable(kind) != 0;
    return needs_tool == (kind->tool != NULL) &&
           vh_kind_name_is_free(layout, kind->label.id, kind->tool);
}
