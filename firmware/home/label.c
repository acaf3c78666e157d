#include "home/label.h"

#include "base/limits.h"

vh_text vh_label_name(const vh_label *label, vh_language language)
{
    vh_text name = vh_list_item(label->names[language], 0);
    if (!name.len) {
        name = vh_list_item(label->names[VH_ENGLISH], 0);
    }
    return name.len ? name : vh_text_of(label->id);
}

bool vh_label_matches(const vh_label *label, vh_text name)
{
    return vh_text_is(name, label->id) || vh_list_find(label->names[VH_ENGLISH], name) >= 0 ||
           vh_list_find(label->names[VH_CHINESE], name) >= 0;
}

void vh_label_emit(vh_out *out, const vh_label *label)
{
    vh_emit(out, ",'id':'%s','en':", label->id);
    vh_emit_list(out, label->names[VH_ENGLISH]);
    vh_emit(out, ",'zh':");
    vh_emit_list(out, label->names[VH_CHINESE]);
}

bool vh_is_id(vh_text text)
{
    for (size_t i = 0; i < text.len; i++) {
        char c = text.at[i];
        if (c != '_' && !vh_is_digit((uint8_t)c) && (c < 'a' || c > 'z')) {
            return false;
        }
    }
    return text.len > 0 && text.len <= VH_MAX_ID;
}
