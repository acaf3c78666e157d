#include "home/changes.h"

#include "home/awaiting.h"
#include "home/calendar.h"

static const vh_part part;

static vh_changes *changes_of(const vh_home *home)
{
    return vh_home_part_context(home, &part);
}

bool vh_changes_are_kept(const vh_home *home)
{
    return changes_of(home) != NULL;
}

const vh_change *vh_changes_at(const vh_home *home, unsigned device, unsigned back)
{
    const vh_changes *changes = changes_of(home);
    if (!changes || back >= changes->devices[device].count) {
        return NULL;
    }
    return &changes->devices[device].latest[back];
}

vh_bits vh_change_fields(const vh_change *change)
{
    const vh_state unknown = vh_state_unknown();
    return vh_state_diff(&change->before, &change->after) &
           vh_state_diff(&change->before, &unknown) & vh_state_diff(&change->after, &unknown);
}

bool vh_change_age(const vh_home *home, const vh_change *change, int64_t *seconds)
{
    int64_t now;
    if (change->utc && vh_calendar_now(home, &now)) {
        *seconds = now > change->utc ? now - change->utc : 0;
        return true;
    }
    *seconds = (home->clock - change->clock) / VH_TICKS_PER_SECOND;
    return change->clock != 0;
}

/* The fields that a change has taken to another choice; if none, the numbers that it changed. */
static vh_bits main_fields(const vh_kind *kind, const vh_change *change)
{
    vh_bits fields = vh_change_fields(change), choices = 0;
    VH_EACH_FIELD (i, fields) {
        choices |= kind->fields[i].choices ? VH_BIT(i) : 0;
    }
    return choices ? choices : fields;
}

static bool repeats(const vh_kind *kind, const vh_change *newer, const vh_change *older)
{
    vh_bits fields = main_fields(kind, older);
    VH_EACH_FIELD (i, fields) {
        if (kind->fields[i].choices && newer->after.value[i] != older->after.value[i]) {
            return false;
        }
    }
    return fields == main_fields(kind, newer);
}

/* The place of the oldest change that a newer one repeats; else that of the oldest. */
static unsigned least_needed(const vh_kind *kind, const vh_device_changes *kept,
                             const vh_change *newest)
{
    for (unsigned older = kept->count; older-- > 0;) {
        bool is_repeated = repeats(kind, newest, &kept->latest[older]);
        for (unsigned newer = 0; newer < older && !is_repeated; newer++) {
            is_repeated = repeats(kind, &kept->latest[newer], &kept->latest[older]);
        }
        if (is_repeated) {
            return older;
        }
    }
    return kept->count - 1;
}

static void keep(vh_home *home, unsigned device, const vh_change *change)
{
    if (!vh_change_fields(change)) {
        return;
    }
    vh_device_changes *kept = &changes_of(home)->devices[device];
    unsigned vacant = kept->count < VH_KEPT_CHANGES
                          ? kept->count++
                          : least_needed(home->layout.devices[device].kind, kept, change);
    for (; vacant > 0; vacant--) {
        kept->latest[vacant] = kept->latest[vacant - 1];
    }
    kept->latest[0] = *change;
}

static vh_change change_now(const vh_home *home, const vh_state *before, const vh_state *after)
{
    vh_change change = {.clock = home->clock, .before = *before, .after = *after};
    int64_t now;
    change.utc = vh_calendar_now(home, &now) ? now : 0;
    return change;
}

/* A write that is confirmed late has its `via` in the entry that left it unconfirmed. */
static const char *via_of(const vh_audit *audit, uint32_t seq)
{
    const vh_audit_entry *entry = vh_audit_entry_at(audit, seq);
    while (entry->outcome == VH_OUTCOME_CONFIRMED && --seq > vh_audit_lost(audit)) {
        const vh_audit_entry *earlier = vh_audit_entry_at(audit, seq);
        if (earlier->device == entry->device && earlier->outcome == VH_OUTCOME_UNCONFIRMED) {
            return earlier->via;
        }
    }
    return entry->via;
}

static void take_cause(vh_change *change, const vh_audit *audit, uint32_t seq)
{
    const vh_audit_entry *entry = vh_audit_entry_at(audit, seq);
    change->outside = false;
    change->origin = entry->origin;
    change->cause = entry->cause;
    vh_text_copy(vh_text_of(via_of(audit, seq)), change->via, sizeof change->via);
}

/* Keeps the changes of the audit entries that are new and finished. */
static void read_audit(vh_home *home)
{
    vh_changes *changes = changes_of(home);
    if (changes->audited < vh_audit_lost(&home->audit)) {
        changes->audited = vh_audit_lost(&home->audit);
    }
    bool is_writing = home->writing || !vh_set_is_empty(home->sent);
    while (!is_writing && changes->audited < home->audit.last) {
        const vh_audit_entry *entry = vh_audit_entry_at(&home->audit, ++changes->audited);
        if (entry->has_states) {
            vh_change change = change_now(home, &entry->before, &entry->after);
            take_cause(&change, &home->audit, changes->audited);
            keep(home, entry->device, &change);
        }
    }
}

bool vh_change_of_report(const vh_home *home, unsigned device, const vh_state *before,
                         vh_change *change)
{
    const vh_device_status *status = &home->status[device];
    const vh_awaited *awaited = &status->awaited;
    bool is_awaited =
        status->reachable && (vh_state_diff(before, &status->state) & awaited->fields);
    bool has_arrived =
        vh_unconfirmed_fields(status) && vh_is_confirmed(status, &awaited->wanted, awaited->fields);
    bool is_written = home->writing == status || vh_set_has(&home->sent, device);
    if (is_written || home->definition.is_open || (is_awaited && has_arrived)) {
        return false;
    }
    *change = change_now(home, before, &status->state);
    change->outside = !is_awaited;
    change->origin = (uint8_t)awaited->origin;
    change->cause = (uint8_t)awaited->cause;
    if (home->writing && home->writing->binding.driver->simulated) { /* a lamp lights its room */
        take_cause(change, &home->audit, home->audit.last);
    }
    return true;
}

static void take_report(vh_home *home, unsigned device, const vh_state *before)
{
    vh_change change;
    if (vh_change_of_report(home, device, before, &change)) {
        read_audit(home);
        keep(home, device, &change);
    }
}

static unsigned read_between_firings(vh_home *home, vh_out *out)
{
    (void)out;
    read_audit(home);
    return 0;
}

void vh_changes_recall(vh_home *home, unsigned device, const vh_change *change)
{
    vh_changes *changes = changes_of(home);
    if (changes && changes->devices[device].count < VH_KEPT_CHANGES) {
        vh_device_changes *kept = &changes->devices[device];
        kept->latest[kept->count++] = *change;
    }
}

void vh_changes_clear(vh_home *home)
{
    vh_changes *changes = changes_of(home);
    for (unsigned i = 0; changes && i < VH_MAX_DEVICES; i++) {
        changes->devices[i].count = 0;
    }
}

static const vh_part part = {
    .name = "changes",
    .end = read_audit,
    .reported = take_report,
    .fire = read_between_firings,
    .forget = vh_changes_clear,
};

void vh_changes_add(vh_changes *changes, vh_home *home)
{
    changes->audited = 0;
    vh_home_add_part(home, &part, changes);
    vh_changes_clear(home);
}

static void emit_cause(vh_out *out, const vh_change *change)
{
    vh_emit(out, ",'origin':'%s'", change->outside ? VH_OUTSIDE : vh_origin_name(change->origin));
    vh_emit(out, ",'cause':'%s'", change->outside ? VH_OUTSIDE : vh_origin_name(change->cause));
    if (change->via[0]) {
        vh_emit(out, ",'via':'%s'", change->via);
    }
}

void vh_change_emit(vh_out *out, const vh_home *home, unsigned device, const vh_change *change,
                    vh_bits fields)
{
    const vh_kind *kind = home->layout.devices[device].kind;
    vh_calendar_emit_member(out, &home->calendar, "time", change->utc);
    vh_layout_emit_place(out, &home->layout, device);
    vh_emit(out, ",'before':{");
    vh_state_emit(out, kind, &change->before, fields);
    vh_emit(out, "},'after':{");
    vh_state_emit(out, kind, &change->after, fields);
    vh_emit_close(out);
    emit_cause(out, change);
}
