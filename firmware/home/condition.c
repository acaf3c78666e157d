#include "home/condition.h"

static bool is_relation(char c)
{
    return c == '<' || c == '=' || c == '>';
}

const vh_field *vh_condition_field(const vh_layout *layout, const vh_condition *condition)
{
    return &layout->devices[condition->device].kind->fields[condition->field];
}

/* Reads "room.device.field" or "room.field". */
static bool read_subject(const vh_layout *layout, vh_text subject, vh_condition *condition)
{
    size_t dot = subject.len;
    while (dot > 0 && subject.at[dot - 1] != '.') {
        dot--;
    }
    if (dot == 0) {
        return false;
    }
    condition->device = vh_set_single(vh_layout_find(layout, (vh_text){subject.at, dot - 1}));
    if (condition->device == VH_NONE) {
        return false;
    }
    const vh_device *device = &layout->devices[condition->device];
    condition->field = vh_kind_field(device->kind, vh_text_trim(vh_text_skip(subject, dot)));
    return condition->field != VH_NONE && vh_bits_has(device->fields, condition->field);
}

bool vh_condition_read(const vh_layout *layout, vh_text *rest, vh_condition *condition)
{
    vh_text subject = {rest->at, 0};
    while (subject.len < rest->len && !is_relation(rest->at[subject.len])) {
        subject.len++;
    }
    if (subject.len == rest->len || !read_subject(layout, subject, condition)) {
        return false;
    }
    condition->relation = rest->at[subject.len];
    *rest = vh_text_skip(*rest, subject.len + 1);
    const vh_field *field = vh_condition_field(layout, condition);
    return vh_field_read(field, vh_text_word(rest), &condition->value) &&
           vh_device_accepts(&layout->devices[condition->device], condition->field,
                             condition->value) &&
           (!field->choices || condition->relation == '=');
}

void vh_condition_emit(vh_out *out, const vh_layout *layout, const vh_condition *condition)
{
    const vh_device *device = &layout->devices[condition->device];
    const vh_field *field = vh_condition_field(layout, condition);
    if (device->kind->flat) {
        vh_emit(out, "%s", vh_layout_room_id(layout, device->room));
    } else {
        vh_layout_emit_path(out, layout, condition->device);
    }
    vh_emit(out, ".%s%.*s", field->label.id, 1, &condition->relation);
    vh_field_emit(out, field, condition->value, false);
}

void vh_condition_emit_json(vh_out *out, const vh_layout *layout, const vh_condition *condition)
{
    const vh_field *field = vh_condition_field(layout, condition);
    vh_emit(out, "{");
    vh_layout_emit_place(out, layout, condition->device);
    vh_emit(out, ",'field':'%s','relation':'%.*s','value':", field->label.id, 1,
            &condition->relation);
    vh_field_emit(out, field, condition->value, true);
    vh_emit_close(out);
}

vh_condition_result vh_condition_test(const vh_home *home, const vh_condition *condition,
                                      uint32_t margin)
{
    const vh_state *state = vh_home_state(home, condition->device);
    if (!state || state->value[condition->field] == VH_UNKNOWN) {
        return VH_CONDITION_UNKNOWN;
    }
    int64_t above = (int64_t)state->value[condition->field] - condition->value;
    bool is_met = condition->relation == '>'   ? above > 0
                  : condition->relation == '<' ? above < 0
                                               : above == 0;
    if (is_met) {
        return VH_CONDITION_MET;
    }
    return (above < 0 ? -above : above) < margin ? VH_CONDITION_NEAR : VH_CONDITION_CLEAR;
}
