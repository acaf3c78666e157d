#include "home/audit.h"

#include "base/json.h"

#define MAX_TOOL_NAME (sizeof "smart__control" + VH_MAX_ID)

static const char *const outcomes[] = {
    [VH_OUTCOME_CHANGED] = "changed",
    [VH_OUTCOME_UNCHANGED] = "unchanged",
    [VH_OUTCOME_READ] = "read",
    [VH_OUTCOME_RESET] = "reset",
    [VH_OUTCOME_UNDONE] = "undone",
    [VH_OUTCOME_REFUSED] = "refused",
    [VH_OUTCOME_FAILED] = "failed",
    [VH_OUTCOME_REJECTED] = "rejected",
    [VH_OUTCOME_UNCONFIRMED] = "unconfirmed",
    [VH_OUTCOME_DENIED] = "denied",
    [VH_OUTCOME_HELD] = "held",
    [VH_OUTCOME_DRY_RUN] = "dry_run",
    [VH_OUTCOME_DONE] = "done",
    [VH_OUTCOME_SIMULATED] = "simulated",
    [VH_OUTCOME_CONFIRMED] = "confirmed",
    [VH_OUTCOME_LAPSED] = "lapsed",
};

bool vh_outcome_is_written(vh_outcome outcome)
{
    return outcome == VH_OUTCOME_CHANGED || outcome == VH_OUTCOME_UNCHANGED;
}

void vh_audit_init(vh_audit *audit, const vh_calendar *calendar)
{
    audit->calendar = calendar;
    audit->last = audit->calls = audit->forgotten = 0;
}

void vh_audit_forget(vh_audit *audit)
{
    audit->forgotten = audit->last;
}

uint32_t vh_audit_lost(const vh_audit *audit)
{
    bool has_wrapped = audit->last - audit->forgotten > VH_AUDIT_CAPACITY;
    return has_wrapped ? audit->last - VH_AUDIT_CAPACITY : audit->forgotten;
}

const vh_audit_entry *vh_audit_entry_at(const vh_audit *audit, uint32_t seq)
{
    return &audit->ring[(seq - 1) % VH_AUDIT_CAPACITY];
}

vh_audit_entry *vh_audit_add(vh_audit *audit, const vh_authority *authority, const vh_call *call,
                             vh_outcome outcome)
{
    if (VH_WITH_TIMERS) {
        audit->times[audit->last % VH_COUNT(audit->times)] = audit->calendar->now;
    }
    vh_audit_entry *entry = &audit->ring[audit->last++ % VH_AUDIT_CAPACITY];
    entry->call = audit->calls;
    entry->origin = (uint8_t)authority->origin;
    entry->cause = (uint8_t)vh_authority_cause(authority);
    entry->outcome = (uint8_t)outcome;
    entry->device = VH_NONE;
    entry->has_states = false;
    vh_text_copy(vh_text_of(authority->via), entry->via, sizeof entry->via);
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

void vh_audit_emit_entry(vh_out *out, const vh_audit *audit, const vh_layout *layout, uint32_t seq)
{
    const vh_audit_entry *entry = vh_audit_entry_at(audit, seq);
    vh_emit(out, ",'seq':%u,'call':%u", (unsigned)seq, (unsigned)entry->call);
    vh_emit(out, ",'origin':'%s'", vh_origin_name(entry->origin));
    vh_emit(out, ",'tool':'%.*s','input':", entry->tool_len, entry->text);
    emit_input(out, entry);
    if (entry->device != VH_NONE) {
        const vh_device *device = &layout->devices[entry->device];
        vh_layout_emit_place(out, layout, entry->device);
        if (entry->has_states) {
            vh_device_emit_state(out, "before", device, &entry->before);
            vh_emit_close(out);
            vh_device_emit_state(out, "after", device, &entry->after);
            vh_emit_close(out);
        }
    }
    if (VH_WITH_TIMERS) {
        uint32_t time = audit->times[(seq - 1) % VH_COUNT(audit->times)];
        vh_calendar_emit_member(out, audit->calendar, "time", time);
    }
    if (entry->via[0]) {
        vh_emit(out, ",'via':'%s'", entry->via);
    }
    vh_emit(out, ",'outcome':'%s','cause':'%s'}\n", outcomes[entry->outcome],
            vh_origin_name(entry->cause));
}

void vh_audit_print(const vh_audit *audit, const vh_layout *layout, uint32_t since, vh_out *out)
{
    uint32_t overwritten = vh_audit_lost(audit);
    uint32_t dropped = overwritten > since ? overwritten - since : 0;
    for (uint32_t i = since + dropped; i < audit->last; i++) {
        vh_emit(out, "{");
        vh_audit_emit_entry(out, audit, layout, i + 1);
    }
    vh_emit(out, VH_OK ",'last_seq':%u,'overflowed':%s,'dropped':%u}\n", (unsigned)audit->last,
            vh_bool(dropped > 0), (unsigned)dropped);
}
