#include "tools/members.h"

#include "base/errors.h"

bool vh_members_open(vh_text input, vh_json *members, vh_out *out)
{
    *members = vh_json_parse(vh_text_trim(input).len ? input : VH_TEXT("{}"));
    if (members->len == 0) {
        vh_refusal_open(out, VH_ERROR_INVALID_JSON);
        vh_emit_close(out);
        return false;
    }
    if (vh_json_type_of(*members) != VH_JSON_OBJECT) {
        vh_refusal(out, VH_ERROR_INVALID_JSON, "give an object");
        return false;
    }
    return true;
}

bool vh_members_next(vh_json *members, vh_member *member)
{
    if (!vh_json_next(members, &member->name, &member->text)) {
        return false;
    }
    vh_json_type type = vh_json_type_of(member->text);
    vh_json_unquote(&member->name, member->name_buffer, sizeof member->name_buffer);
    if (type == VH_JSON_STRING) {
        vh_json_unquote(&member->text, member->text_buffer, sizeof member->text_buffer);
    }
    member->is_blank = type == VH_JSON_NULL || member->text.len == 0;
    return true;
}

bool vh_members_refuse_repeat(vh_out *out, const char *name)
{
    vh_refusal_open(out, VH_ERROR_CONFLICTING_ARGUMENTS);
    vh_emit(out, VH_DETAIL("%s is given twice; give one value") "}", name);
    return false;
}

void vh_members_open_unknown(vh_out *out, const vh_member *member)
{
    vh_refusal_open(out, VH_ERROR_UNKNOWN_ARGUMENT);
    vh_emit(out, ",'field':'%s','allowed':[", member->name_buffer);
}
