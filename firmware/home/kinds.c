#include "home/kinds.h"

#include "home/color.h"

const char vh_roles[] =
    "none|power|level|position|target|mode|speed|state|color|color_temp|playback|mute|track|reading";

unsigned vh_kind_field(const vh_kind *kind, vh_text id)
{
    for (unsigned i = 0; i < kind->field_count; i++) {
        if (vh_text_is(id, kind->fields[i].label.id)) {
            return i;
        }
    }
    return VH_NONE;
}

unsigned vh_kind_field_with_role(const vh_kind *kind, vh_role role)
{
    for (unsigned i = 0; i < kind->field_count; i++) {
        if (kind->fields[i].role == role) {
            return i;
        }
    }
    return VH_NONE;
}

unsigned vh_kind_field_measuring(const vh_kind *kind, const char *measures)
{
    for (unsigned i = 0; i < kind->field_count; i++) {
        if (measures && vh_text_is(vh_text_of(measures), kind->fields[i].measures)) {
            return i;
        }
    }
    return VH_NONE;
}

vh_bits vh_kind_writable(const vh_kind *kind)
{
    vh_bits fields = 0;
    for (unsigned i = 0; i < kind->field_count; i++) {
        if (!kind->fields[i].read_only) {
            fields |= VH_BIT(i);
        }
    }
    return fields;
}

const char *vh_field_argument(const vh_field *field, bool relative)
{
    return relative ? field->delta : field->label.id;
}

int vh_field_choice(const vh_field *field, const char *id)
{
    return vh_list_find(field->choices, vh_text_of(id));
}

vh_text vh_field_choice_name(const vh_field *field, int32_t value, vh_language language)
{
    vh_text name = vh_list_item(field->choice_names[language], (unsigned)value);
    if (!name.len) {
        name = vh_list_item(field->choice_names[VH_ENGLISH], (unsigned)value);
    }
    return name.len ? name : vh_list_item(field->choices, (unsigned)value);
}

bool vh_field_read(const vh_field *field, vh_text text, int32_t *value)
{
    if (!field->choices) {
        return vh_number_read(text, value);
    }
    *value = vh_list_find(field->choices, text);
    if (*value < 0 && field->role == VH_ROLE_COLOR) {
        *value = vh_color_nearest(field->choices, text);
    }
    return *value >= 0;
}

void vh_field_emit(vh_out *out, const vh_field *field, int32_t value, bool as_json)
{
    if (field->choices) {
        vh_emit_item(out, as_json ? "'%.*s'" : "%.*s", field->choices, (unsigned)value);
    } else {
        vh_number_emit(out, value, field->decimals);
    }
}

vh_state vh_state_unknown(void)
{
    vh_state state;
    for (unsigned i = 0; i < VH_MAX_FIELDS; i++) {
        state.value[i] = VH_UNKNOWN;
    }
    return state;
}

vh_bits vh_state_diff(const vh_state *a, const vh_state *b)
{
    vh_bits fields = 0;
    for (unsigned i = 0; i < VH_MAX_FIELDS; i++) {
        if (a->value[i] != b->value[i]) {
            fields |= VH_BIT(i);
        }
    }
    return fields;
}

void vh_state_emit(vh_out *out, const vh_kind *kind, const vh_state *state, vh_bits fields)
{
    for (unsigned i = 0; i < kind->field_count; i++) {
        if (vh_bits_has(fields, i) && state->value[i] != VH_UNKNOWN) {
            vh_emit(out, ",'%s':", kind->fields[i].label.id);
            vh_field_emit(out, &kind->fields[i], state->value[i], true);
        }
    }
}
