#include "home/save.h"

#include "home/policy_text.h"

#define CRC32_POLYNOMIAL 0xEDB88320u
#define NINE_DIGITS 1000000000u

typedef struct {
    const vh_storage *storage; /* NULL for the checksum alone */
    uint32_t crc;
} stream;

static void add_to_crc(stream *s, uint8_t byte)
{
    uint32_t crc = ~s->crc ^ byte;
    for (unsigned bit = 0; bit < 8; bit++) {
        crc = crc & 1 ? crc >> 1 ^ CRC32_POLYNOMIAL : crc >> 1;
    }
    s->crc = ~crc;
}

static void write_bytes(void *context, const char *bytes, size_t len)
{
    stream *s = context;
    for (size_t i = 0; i < len; i++) {
        add_to_crc(s, (uint8_t)bytes[i]);
        if (s->storage) {
            s->storage->write(s->storage->context, bytes[i]);
        }
    }
}

static unsigned ticks_left(const vh_home *home, uint32_t time)
{
    if (time == 0) {
        return 0; /* it is not set */
    }
    return time > home->clock ? time - home->clock : 1;
}

static void write_settings(const vh_home *home, vh_out *out)
{
    const vh_policy *policy = &home->policy;
    if (!vh_layout_is_default(&home->layout)) {
        vh_definition_emit(out, &home->definition);
    }
    vh_emit(out, "policy %s\npolicy rate %u\n", policy->strict ? "strict" : "standard",
            (unsigned)policy->rate);
    if (vh_policy_has_own_wakes(policy)) {
        vh_emit(out, "policy wakes %u\n", (unsigned)policy->wakes);
    }
    if (policy->approver[0]) {
        vh_emit(out, "policy approver %s\n", policy->approver);
    }
    for (unsigned i = 0; i < policy->count; i++) {
        vh_emit(out, "policy ");
        vh_policy_emit_rule(out, &home->layout, &policy->rules[i]);
        vh_emit_newline(out);
    }
}

uint32_t vh_save_settings_checksum(const vh_home *home)
{
    stream s = {NULL, 0};
    vh_out out = vh_out_sink(write_bytes, &s);
    write_settings(home, &out);
    return s.crc;
}

static void write_moment(vh_out *out, uint32_t moment)
{
    vh_emit(out, " %u %u", (unsigned)(moment / VH_DAY), (unsigned)(moment % VH_DAY));
}

static void write_item(const vh_home *home, const vh_item *item, vh_out *out)
{
    if (item->asker[0]) {
        vh_emit(out, "asker %s\n", item->asker);
    }
    if (item->best_effort || item->home_line) {
        vh_emit(out, "marks %u %u\n", item->best_effort, (unsigned)item->home_line);
    }
    uint32_t turn = item->type == VH_ITEM_TIMER ? vh_home_next_due(home, item) : 0;
    if (turn || item->last_time || item->hold || item->restores) {
        vh_emit(out, "timing %u %u", (unsigned)item->hold, (unsigned)item->restores);
        write_moment(out, turn);
        write_moment(out, item->last_time);
        vh_emit_newline(out);
    }
    bool counts_down = item->type == VH_ITEM_TIMER && !item->head[0];
    vh_emit(out, "item %u %u %u %u %u %u %u %u %s;", item->type, item->number, item->author,
            (unsigned)item->origins, item->state, counts_down ? ticks_left(home, item->due) : 0,
            ticks_left(home, item->expires), (unsigned)item->span, item->head);
    vh_out_raw(out, vh_text_of(item->steps)); /* a step's text may hold quotes */
    vh_emit_newline(out);
}

bool vh_save_write(vh_home *home, unsigned slot, uint32_t generation)
{
    stream s = {&home->store.storage, 0};
    vh_out out = vh_out_sink(write_bytes, &s);
    if (s.storage->open(s.storage->context, slot, true) != VH_SLOT_OPEN) {
        return false;
    }
    vh_emit(&out, "velahome %u %u\n", VH_SAVE_VERSION, (unsigned)generation);
    if (home->store.notice) {
        vh_emit(&out, "notice %u\n", home->store.notice);
    }
    if (home->calendar.now || home->calendar.saved) {
        vh_emit(&out, "clock");
        write_moment(&out, home->calendar.now ? home->calendar.now : home->calendar.saved);
        vh_emit_newline(&out);
    }
    write_settings(home, &out);
    VH_EACH_ITEM (item, &home->items, VH_SAVED_TYPES) {
        if (item->type != VH_ITEM_TIMER || item->state != VH_RULE_FIRED) {
            write_item(home, item, &out);
        }
    }
    vh_emit(&out, "end %u\n", (unsigned)(s.crc % NINE_DIGITS));
    return s.storage->close(s.storage->context);
}

/* Version 1 kept a rule's hysteresis in tenths for a temperature, and else in whole units. */
static void migrate_from_version_1(vh_item *item)
{
    if (item->type != VH_ITEM_RULE && item->type != VH_ITEM_SUGGESTION) {
        return;
    }
    bool in_tenths = false;
    for (vh_text rest = vh_text_of(item->head); rest.len; vh_text_until(&rest, '.')) {
        in_tenths = vh_list_prefix("temperature_c<|temperature_c=|temperature_c>", rest) > 0;
        if (in_tenths) {
            break;
        }
    }
    item->span *= in_tenths ? VH_ONE / 10 : VH_ONE;
}

static bool take_moment(vh_text *rest, uint32_t *moment)
{
    uint32_t day, second;
    if (!vh_text_number(vh_text_word(rest), &day) || !vh_text_number(vh_text_word(rest), &second)) {
        return false;
    }
    *moment = day * VH_DAY + second;
    return true;
}

static void clear_timing(vh_item *item)
{
    item->hold = item->next_time = item->last_time = 0;
    item->restores = false;
}

/* The draft carries this line to the item that follows it. */
static bool restore_timing(vh_item *item, vh_text rest)
{
    bool has_hold = vh_text_number(vh_text_word(&rest), &item->hold);
    item->restores = vh_text_is(vh_text_word(&rest), "1");
    return has_hold && take_moment(&rest, &item->next_time) && take_moment(&rest, &item->last_time);
}

/* The draft carries the line "marks" to the item that follows it. */
static bool restore_marks(vh_item *draft, vh_text rest)
{
    draft->best_effort = vh_text_is(vh_text_word(&rest), "1");
    return vh_text_number(rest, &draft->home_line);
}

static void clear_marks(vh_item *draft)
{
    draft->best_effort = draft->stale = false;
    draft->home_line = 0;
}

static bool restore_item(vh_home *home, vh_text rest, vh_text asker, uint32_t version)
{
    enum { TYPE, NUMBER, AUTHOR, ORIGINS, STATE, DUE, EXPIRES, SPAN, NUMBERS };
    uint32_t n[NUMBERS];
    for (unsigned i = 0; i < NUMBERS; i++) {
        if (!vh_text_number(vh_text_word(&rest), &n[i])) {
            return false;
        }
    }
    if (n[TYPE] >= VH_ITEM_PENDING || n[NUMBER] == 0 || n[NUMBER] > UINT16_MAX ||
        n[AUTHOR] >= vh_origin_count() || n[ORIGINS] >= VH_BIT(vh_origin_count())) {
        return false;
    }
    vh_item *item = &home->draft.item;
    item->number = (uint16_t)n[NUMBER];
    item->type = (vh_item_type)n[TYPE];
    item->author = (vh_origin)n[AUTHOR];
    item->origins = n[ORIGINS];
    item->state = n[STATE] <= VH_RULE_PAUSED ? (vh_rule_state)n[STATE] : VH_RULE_ARMED;
    item->due = n[DUE] ? home->clock + n[DUE] : 0;
    if (item->restores && !item->next_time) {
        item->due = home->clock; /* nothing will tell how long the power was off */
    }
    item->expires = n[EXPIRES] ? home->clock + n[EXPIRES] : 0;
    item->span = n[SPAN];
    vh_text_copy(asker, item->asker, sizeof item->asker);
    if (!vh_text_copy(vh_text_until(&rest, ';'), item->head, sizeof item->head) ||
        !vh_text_copy(rest, item->steps, sizeof item->steps)) {
        return false;
    }
    if (version == 1) {
        migrate_from_version_1(item);
    }
    vh_item *slot = vh_items_slot(&home->items, item);
    if (!slot) {
        return false;
    }
    slot->number = item->number;
    vh_items_put(&home->items, slot, item);
    uint16_t *newest = &home->items.newest[item->type];
    *newest = item->number > *newest ? item->number : *newest;
    return true;
}

/* `asker` carries the line of that name to the item that follows it. */
static bool restore(vh_home *home, vh_text rest, char asker[VH_ASKER_SIZE], uint32_t version)
{
    uint32_t notice = VH_NOTICE_NONE;
    if (vh_text_take(&rest, "home")) {
        return VH_WITH_HOMES && !vh_define(home, rest).detail;
    }
    if (vh_text_take(&rest, "policy")) {
        return !vh_policy_restore(&home->policy, &home->layout, rest);
    }
    if (vh_text_take(&rest, "asker")) {
        return vh_text_copy(rest, asker, VH_ASKER_SIZE);
    }
    if (vh_text_take(&rest, "clock")) {
        return take_moment(&rest, &home->calendar.saved);
    }
    if (vh_text_take(&rest, "timing")) {
        return restore_timing(&home->draft.item, rest);
    }
    if (vh_text_take(&rest, "marks")) {
        return restore_marks(&home->draft.item, rest);
    }
    if (vh_text_take(&rest, "item")) {
        bool restored = restore_item(home, rest, vh_text_of(asker), version);
        asker[0] = '\0';
        clear_timing(&home->draft.item);
        clear_marks(&home->draft.item);
        return restored;
    }
    if (vh_text_take(&rest, "notice") && vh_text_number(rest, &notice) &&
        notice < VH_NOTICE_COUNT) {
        home->store.notice = (uint8_t)notice;
        return true;
    }
    return false;
}

/* False at the end of the slot. A line that is too long is cut, and then fails to be restored. */
static bool read_line(stream *s, vh_store *store, vh_text *line)
{
    *line = (vh_text){store->line, 0};
    for (int byte; (byte = s->storage->read(s->storage->context)) >= 0;) {
        if (byte != '\r') { /* a save may have been through git on Windows */
            add_to_crc(s, (uint8_t)byte);
        }
        if (byte == '\n') {
            return true;
        }
        if (line->len < sizeof store->line) {
            store->line[line->len++] = (char)byte;
        }
    }
    return false;
}

/* Reads a slot to its last line. With `restored`, it also loads it, and clears that on failure. */
static vh_save_info read_slot(vh_home *home, unsigned slot, bool *restored)
{
    char asker[VH_ASKER_SIZE] = "";
    stream s = {&home->store.storage, 0};
    vh_save_info info = {VH_SAVE_WHOLE, 0, 0};
    uint32_t stated = NINE_DIGITS, crc = 0;
    vh_slot_status status = s.storage->open(s.storage->context, slot, false);
    if (status != VH_SLOT_OPEN) {
        return (vh_save_info){status == VH_SLOT_UNUSED ? VH_SAVE_NONE : VH_SAVE_DAMAGED, 0, 0};
    }
    for (vh_text line; read_line(&s, &home->store, &line); crc = s.crc % NINE_DIGITS) {
        if (vh_text_take(&line, "end")) {
            vh_text_number(line, &stated);
            break;
        }
        if (vh_text_take(&line, "velahome")) {
            vh_text_number(vh_text_word(&line), &info.version);
            vh_text_number(line, &info.generation);
        } else if (restored) {
            *restored = *restored && info.version <= VH_SAVE_VERSION &&
                        restore(home, line, asker, info.version);
        }
    }
    s.storage->close(s.storage->context);
    return stated == crc && info.generation ? info : (vh_save_info){VH_SAVE_DAMAGED, 0, 0};
}

vh_save_info vh_save_inspect(vh_home *home, unsigned slot)
{
    return read_slot(home, slot, NULL);
}

bool vh_save_load(vh_home *home, unsigned slot)
{
    bool restored = true;
    clear_timing(&home->draft.item);
    home->calendar.revision++; /* the timers have to be planned */
    clear_marks(&home->draft.item);
    vh_save_info info = read_slot(home, slot, &restored);
    return restored && info.state == VH_SAVE_WHOLE && info.version <= VH_SAVE_VERSION;
}
