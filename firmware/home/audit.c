#include "home/audit.h"

#include "base/json.h"

#define MAX_TOOL_NAME 32

const char vh_origins[] = "console|language|model|mcp|timer|rule|channel";
static const char outcomes[] = "changed|unchanged|read|reset|undone|refused|failed|unconfirmed"
#if VH_WITH_POLICY
                               "|denied|held|dry_run|done|simulated"
#endif
#if VH_WITH_REMOTE
                               "|confirmed"
#endif
    ;

vh_audit_entry *vh_audit_add(vh_audit *audit, vh_origin origin, const vh_call *call)
{
    vh_audit_entry *entry = &audit->ring[audit->last++ % VH_AUDIT_CAPACITY];
    *entry = (vh_audit_entry){.call = audit->calls, .origin = origin, .device = VH_NO_DEVICE};
    vh_text_copy(call->tool, entry->text, MAX_TOOL_NAME);
    entry->tool_len = (uint8_t)vh_text_of(entry->text).len;

    vh_out input = vh_out_buffer(entry->text + entry->tool_len, VH_AUDIT_TEXT - entry->tool_len);
    vh_json json = vh_json_parse(call->input);
    if (json.len) {
        vh_json_compact(json, &input);
        entry->cut = input.overflow;
    } else {
        vh_text_copy(call->input, input.buffer, input.size);
        entry->cut = vh_text_of(input.buffer).len < call->input.len; /* a NUL cuts it too */
    }
    return entry;
}

/* A whole object is printed as one; anything else as a string. */
static void emit_input(vh_out *out, const vh_audit_entry *entry)
{
    vh_text input = vh_text_of(entry->text + entry->tool_len);
    if (!entry->cut && vh_json_is_object(input)) {
        vh_out_raw(out, input);
    } else {
        vh_emit(out, "'%s'", input.at);
    }
    if (entry->cut) {
        vh_emit(out, ",'input_cut':true");
    }
}

static void print_entry(vh_out *out, const vh_layout *layout, uint32_t seq,
                        const vh_audit_entry *entry)
{
    vh_emit(out, "{'seq':%u,'call':%u", (unsigned)seq, (unsigned)entry->call);
    vh_emit_item(out, ",'origin':'%.*s'", vh_origins, entry->origin);
    vh_emit(out, ",'tool':'%.*s','input':", entry->tool_len, entry->text);
    emit_input(out, entry);
    if (entry->device != VH_NO_DEVICE) {
        const vh_device *device = &layout->devices[entry->device];
        vh_layout_emit_place(out, layout, entry->device);
        if (entry->has_states) {
            vh_device_emit_state(out, "before", device, &entry->before);
            vh_emit_close(out);
            vh_device_emit_state(out, "after", device, &entry->after);
            vh_emit_close(out);
        }
    }
#if VH_WITH_POLICY
    if (entry->via[0]) {
        vh_emit(out, ",'via':'%s'", entry->via);
    }
#endif
    vh_emit_item(out, ",'outcome':'%.*s'}\n", outcomes, entry->outcome);
}

void vh_audit_print(const vh_audit *audit, const vh_layout *layout, uint32_t since, vh_out *out)
{
    uint32_t overwritten = vh_audit_lost(audit);
    uint32_t dropped = overwritten > since ? overwritten - since : 0;
    for (uint32_t i = since + dropped; i < audit->last; i++) {
        print_entry(out, layout, i + 1, &audit->ring[i % VH_AUDIT_CAPACITY]);
    }
    vh_emit(out, VH_OK ",'last_seq':%u,'overflowed':%s,'dropped':%u}\n", (unsigned)audit->last,
            vh_bool(dropped > 0), (unsigned)dropped);
}
