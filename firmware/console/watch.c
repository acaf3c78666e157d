#include "console/watch.h"

#include "console/switch.h"

#define DAY_SECONDS 86400
#define LAST_DAY 49000 /* in the year 2104 */

static const vh_part part;

static vh_watch *watch_of(const vh_home *home)
{
    return vh_home_part_context(home, &part);
}

static void queue_report(vh_home *home, unsigned device, const vh_state *before)
{
    vh_watch *watch = watch_of(home);
    vh_queued_change queued = {.device = device, .follows = home->audit.last};
    if (!watch->on || !vh_change_of_report(home, device, before, &queued.change)) {
        return;
    }
    if (watch->count < VH_WATCH_QUEUE) {
        watch->queue[watch->count++] = queued;
    } else {
        watch->lost++;
    }
}

/* Entries that were overwritten are a gap. Those about an earlier layout are only passed over. */
static void announce_gap(vh_watch *watch, const vh_audit *audit, vh_out *out)
{
    if (watch->announced < audit->forgotten) {
        watch->announced = audit->forgotten;
    }
    if (watch->announced < vh_audit_lost(audit)) {
        watch->lost += vh_audit_lost(audit) - watch->announced;
        watch->announced = vh_audit_lost(audit);
    }
    if (watch->lost) {
        vh_emit(out, "{'event':'gap','lost':%u}\n", watch->lost);
        watch->lost = 0;
    }
}

static void announce_audit(vh_watch *watch, const vh_home *home, uint32_t last, vh_out *out)
{
    while (watch->announced < last) {
        vh_emit(out, "{'event':'audit'");
        vh_audit_emit_entry(out, &home->audit, &home->layout, ++watch->announced);
    }
}

/* While a line is half typed, `out` leads nowhere, and the notices wait. */
static void announce(vh_home *home, vh_out *out)
{
    vh_watch *watch = watch_of(home);
    if (!watch->on || out == &vh_nowhere) {
        return;
    }
    announce_gap(watch, &home->audit, out);
    for (unsigned i = 0; i < watch->count; i++) {
        const vh_queued_change *queued = &watch->queue[i];
        announce_audit(watch, home, queued->follows, out);
        vh_emit(out, "{'event':'change'");
        vh_change_emit(out, home, queued->device, &queued->change,
                       home->layout.devices[queued->device].fields);
        vh_emit(out, "}\n");
    }
    watch->count = 0;
    announce_audit(watch, home, home->audit.last, out);
}

static unsigned announce_between_firings(vh_home *home, vh_out *out)
{
    announce(home, out);
    return 0;
}

static void empty_queue(vh_home *home)
{
    watch_of(home)->count = 0;
}

static vh_outcome switch_watch(const vh_transaction *transaction, vh_text arguments, vh_out *out)
{
    vh_watch *watch = watch_of(transaction->home);
    if (vh_read_switch(arguments, &watch->on, out) == VH_OUTCOME_REFUSED) {
        return VH_OUTCOME_REFUSED;
    }
    vh_emit(out, VH_OK ",'watch':%s}", vh_bool(watch->on));
    return VH_OUTCOME_READ;
}

/* Takes "<days>+<seconds>" since 1970 off the arguments. */
static bool take_time(vh_text *arguments, vh_change *change)
{
    vh_text time = vh_text_word(arguments);
    uint32_t days, seconds;
    if (!vh_text_number(vh_text_until(&time, '+'), &days) || !vh_text_number(time, &seconds) ||
        days > LAST_DAY || seconds >= DAY_SECONDS) {
        return false;
    }
    change->utc = (int64_t)days * DAY_SECONDS + seconds;
    return change->utc > 0;
}

/* Takes "<origin> <cause> <via>" off the arguments. A via of "-" is none. */
static bool take_cause(vh_text *arguments, vh_change *change)
{
    vh_text name = vh_text_word(arguments);
    int origin = vh_origin_find(name);
    int cause = vh_origin_find(vh_text_word(arguments));
    vh_text via = vh_text_word(arguments);
    change->outside = vh_text_is(name, VH_OUTSIDE);
    if (change->outside) {
        return true;
    }
    change->origin = (uint8_t)origin;
    change->cause = (uint8_t)cause;
    return origin >= 0 && cause >= 0 &&
           (vh_text_is(via, "-") || vh_text_copy(via, change->via, sizeof change->via));
}

/* Reads "<field>=<old>><new> ...". A reading may lie outside the range that can be set. */
static bool read_fields(const vh_device *device, vh_text text, vh_change *change)
{
    for (vh_text word; (word = vh_text_word(&text)).len;) {
        unsigned index = vh_kind_field(device->kind, vh_text_until(&word, '='));
        if (index == VH_NONE || !vh_bits_has(device->fields, index)) {
            return false;
        }
        const vh_field *field = &device->kind->fields[index];
        if (!vh_field_read(field, vh_text_until(&word, '>'), &change->before.value[index]) ||
            !vh_field_read(field, word, &change->after.value[index])) {
            return false;
        }
    }
    return vh_change_fields(change) != 0;
}

/* It is never audited, since it only repeats what the history holds. */
static vh_outcome recall(const vh_transaction *transaction, vh_text arguments, vh_out *out)
{
    vh_home *home = transaction->home;
    if (vh_text_is(arguments, "clear")) {
        vh_changes_clear(home);
        vh_emit(out, VH_OK ",'room_for':%d}", VH_KEPT_CHANGES);
        return VH_OUTCOME_READ;
    }
    vh_change change = {.before = vh_state_unknown(), .after = vh_state_unknown()};
    unsigned device = vh_set_single(vh_layout_find(&home->layout, vh_text_word(&arguments)));
    if (device != VH_NONE && take_time(&arguments, &change) && take_cause(&arguments, &change) &&
        read_fields(&home->layout.devices[device], arguments, &change)) {
        vh_changes_recall(home, device, &change);
        vh_emit(out, VH_OK "}");
    } else {
        vh_refuse_usage(out, "give clear, or a change like hall.light 20819+3600 rule rule r1 "
                             "power=off>on");
    }
    return VH_OUTCOME_READ;
}

static const vh_command commands[] = {
    {.name = "home_watch",
     .arguments = "[on|off]",
     .purpose = "Announce each audit entry and outside change",
     .run = switch_watch},
    {.name = "home_recall", .run = recall},
    {0},
};

static const vh_part part = {
    .name = "watch",
    .commands = commands,
    .reported = queue_report,
    .fire = announce_between_firings,
    .announce = announce,
    .forget = empty_queue,
};

void vh_watch_add(vh_watch *watch, vh_home *home)
{
    watch->on = false;
    watch->announced = watch->lost = watch->count = 0;
    vh_home_add_part(home, &part, watch);
}
