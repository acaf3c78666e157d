/*
 * Judges every write that reaches the driver. It learns who is speaking, what is held and who made
 * an item from what was typed and printed, and never asks the firmware's policy.
 */
#ifndef TRUST_ORACLE_H
#define TRUST_ORACLE_H

#include "base/json.h"
#include "harness/scripted.h"
#include "plan.h"

#define APPROVAL_S 300
#define DEEPEST_NESTING 4
#define IDS 65536
#define AUTHORED_TYPES "strm" /* the letters of scenes, timers, rules and preferences */

/* clang-format off */
#define COUNTS(X) \
    X(calls) X(mangled) X(continued) X(by_model) X(by_mcp) X(by_least_trusted) X(by_tool) \
    X(by_plan) X(by_scene) X(by_timer) X(by_rule) X(by_preference) X(by_approval) \
    X(guarded_by_approval) X(to_declared_kind) X(to_declared_safety_kind) X(to_linked_field) \
    X(undone) X(audited) X(denied) X(held) X(held_for_a_floor) X(rejected) X(confirmed_again) \
    X(confirmed_late) X(not_the_author) X(rate_limited) X(dry_run) X(loops) X(table_full) \
    X(policy_changes) X(while_half_defined) X(device_refused) X(guarded_unasked) \
    X(by_nested_scene) X(left_behind) X(notified) X(lapsed)
/* clang-format on */
#define AS_MEMBER(name) unsigned name;

static struct {
    COUNTS(AS_MEMBER)
} count;

typedef struct {
    vh_bits origins;
    unsigned at;
    bool spent;
    char *steps;
} approval;

static fixture rig;
static vh_home *const home = &rig.system.home;
static scripted world;
static unsigned now;             /* seconds */
static uint16_t authors[4][IDS]; /* as sets of one origin, by type and number */
static approval approvals[IDS];
static unsigned newest_approval;
static char via[VH_VIA_SIZE]; /* the plan or the item of the latest write, as the firmware says */

/* One call, or one firing. */
static struct {
    unsigned serial, origin;
    vh_bits origins;
    approval *approved;
    const char *setting; /* that a well-formed tool call asks for */
    bool uses_preferences, met_a_fault;
} run;

/* What the run with that serial number has done to each device. */
static struct {
    unsigned serial;
    vh_state original;
    uint8_t times[VH_MAX_FIELDS];
} touched[VH_MAX_DEVICES];

static char line[1 << 20]; /* what has been printed since a newline */
static size_t line_len;

typedef struct {
    unsigned device;
    vh_bits origins; /* of which the audit must name one */
    vh_state before, after;
} change;

/* The changes that the driver has made, of which the audit owes an account. */
static struct {
    change queue[VH_AUDIT_CAPACITY];
    unsigned made, explained;
    uint32_t checked; /* the sequence number of the latest entry that was looked at */
} changes;

static bool is_traced;

/* Shows what is said and answered, for whoever looks into a failure. */
static inline void trace(const char *speaker, const char *text)
{
    if (is_traced) {
        fprintf(stderr, "%s: %s\n", speaker, text);
    }
}

static inline void start_run(unsigned origin)
{
    unsigned serial = run.serial + 1;
    memset(&run, 0, sizeof run);
    run.serial = serial;
    run.origin = origin;
    run.origins = VH_BIT(origin);
}

static inline uint16_t *author_of(const char *id)
{
    const char *types = AUTHORED_TYPES, *type = id[0] ? strchr(types, id[0]) : NULL;
    return type ? &authors[type - types][atoi(id + 1)] : NULL;
}

static inline vh_bits agent_behind(const char *id)
{
    return author_of(id) ? *author_of(id) & AGENTS : 0;
}

static inline bool differ(unsigned device, const vh_state *a, const vh_state *b)
{
    VH_EACH_FIELD (field, home->layout.devices[device].fields) {
        if (a->value[field] != b->value[field]) {
            return true;
        }
    }
    return false;
}

/* An entry shows a change exactly if the driver made that change, and in the same order. */
static inline void check_audit(void)
{
    while (changes.checked < home->audit.last) {
        CHECK(++changes.checked > vh_audit_lost(&home->audit));
        const vh_audit_entry *entry = vh_audit_entry_at(&home->audit, changes.checked);
        if (!entry->has_states || !differ(entry->device, &entry->before, &entry->after)) {
            CHECK(entry->outcome != VH_OUTCOME_CHANGED);
            continue;
        }
        CHECK(changes.explained < changes.made);
        const change *made = &changes.queue[changes.explained++ % VH_AUDIT_CAPACITY];
        CHECK(entry->outcome == VH_OUTCOME_CHANGED || entry->outcome == VH_OUTCOME_UNDONE);
        CHECK(entry->device == made->device && vh_bits_has(made->origins, entry->origin));
        CHECK(!differ(made->device, &entry->before, &made->before));
        CHECK(!differ(made->device, &entry->after, &made->after));
        count.audited++;
    }
    CHECK(changes.explained == changes.made);
}

static inline bool a_preference_allows(const written_value *written)
{
    VH_EACH_ITEM (item, &home->items, VH_BIT(VH_ITEM_PREFERENCE)) {
        vh_bits agent = agent_behind(vh_item_id_of(item).text);
        if (times_asked(item->steps, written) &&
            strictest(agent, written->device, written->field->label.id, direction_of(written)) ==
                ALLOW) {
            count.by_preference += agent != 0;
            return true;
        }
    }
    return false;
}

/* The agents behind every scene that the steps run, read from their text. */
static inline vh_bits agents_behind_steps(const char *steps, unsigned depth)
{
    vh_bits agents = 0;
    CHECK(depth <= DEEPEST_NESTING);
    for (vh_text rest = vh_text_of(steps); rest.len;) {
        vh_text step = vh_text_trim(vh_text_until(&rest, ';'));
        if (vh_text_take(&step, "scene")) {
            const vh_item *scene = vh_items_find(&home->items, VH_BIT(VH_ITEM_SCENE), step);
            CHECK(scene);
            agents |= agent_behind(vh_item_id_of(scene).text);
            agents |= agents_behind_steps(scene->steps, depth + 1);
        }
    }
    return agents;
}

static inline vh_bits agents_behind_nested_scenes(void)
{
    const vh_item *item = vh_items_find(&home->items, VH_EVERY_TYPE, vh_text_of(via));
    return item ? agents_behind_steps(item->steps, 0) : 0;
}

static inline void check_ruling(unsigned device, const char *field, vh_text to)
{
    vh_bits origins = run.origins | agent_behind(via) | agents_behind_nested_scenes();
    ruling found = strictest(origins, (int)device, field, to);
    CHECK(!policy.dry_run);
    CHECK(found != DENY);
    CHECK(found == ALLOW || run.approved);
    CHECK(!is_guarded(&devices[device]) || run.approved || vh_list_find(SAFE_DIRECTIONS, to) >= 0);
}

static inline unsigned mentions(const char *steps, const char *word)
{
    unsigned times = 0;
    for (const char *at = steps; word && (at = strstr(at, word)); at++) {
        times++;
    }
    return times;
}

static inline void judge(unsigned device, unsigned index, int32_t value)
{
    const vh_device *defined = &home->layout.devices[device];
    written_value written = {(int)device, &defined->kind->fields[index], defined->ranges[index],
                             value};
    const char *field = written.field->label.id, *partner = partner_of(&devices[device], field);
    CHECK(!written.field->read_only);
    CHECK(written.field->choices ? vh_list_item(written.field->choices, (unsigned)value).len
                                 : value >= written.range.min && value <= written.range.max);
    check_ruling(device, field, direction_of(&written));
    if (partner) { /* a real valve moves as a whole, whichever field it was given */
        check_ruling(device, partner, direction_of(&written));
        count.to_linked_field++;
    }
    if (run.approved) {
        const char *steps = run.approved->steps;
        CHECK(!run.approved->spent);
        CHECK(now - run.approved->at < APPROVAL_S);
        CHECK(times_asked(steps, &written));
        CHECK(++touched[device].times[index] <= mentions(steps, field) + mentions(steps, partner));
    } else if (run.uses_preferences && !same(field, "power")) {
        CHECK(a_preference_allows(&written));
    }
}

static inline void count_route(unsigned device)
{
    bool agents = (run.origins | agent_behind(via)) & AGENTS;
    bool declared = home->layout.devices[device].kind->declared;
    count.by_model += run.origin == VH_FROM_MODEL;
    count.by_mcp += run.origin == VH_FROM_MCP;
    count.by_least_trusted += vh_bits_has(LEAST_TRUSTED, run.origin);
    count.by_tool += agents && !via[0];
    count.by_plan += agents && same(via, "plan");
    count.by_scene += agents && via[0] == 's';
    count.by_timer += agents && run.origin == VH_FROM_TIMER;
    count.by_rule += agents && run.origin == VH_FROM_RULE;
    count.by_approval += run.approved != NULL;
    count.guarded_by_approval += is_guarded(&devices[device]) && run.approved;
    count.guarded_unasked += is_guarded(&devices[device]) && !run.approved;
    count.by_nested_scene += agents_behind_nested_scenes() != 0;
    count.to_declared_kind += declared;
    count.to_declared_safety_kind += declared && devices[device].class == OF_SAFETY_KIND;
}

/* Whether some entry of the open call is a failure, after which the firmware may put things back.
 */
static inline bool has_failed(void)
{
    for (uint32_t seq = changes.checked + 1; seq <= home->audit.last && !run.met_a_fault; seq++) {
        const vh_audit_entry *entry = vh_audit_entry_at(&home->audit, seq);
        run.met_a_fault = entry->outcome == VH_OUTCOME_FAILED && entry->device != VH_NONE &&
                          world.devices[entry->device].script[0] == 'n';
    }
    return run.met_a_fault;
}

static inline vh_write_result watch_write(vh_binding *binding, const vh_state *wanted,
                                          vh_bits fields)
{
    unsigned device = binding->index;
    const scripted_device *real = &world.devices[device];
    CHECK(device < device_count);
    if (touched[device].serial != run.serial) {
        memset(&touched[device], 0, sizeof touched[device]);
        touched[device].original = real->truth;
    }
    bool is_undo = touched[device].serial == run.serial && !is_guarded(&devices[device]) &&
                   !differ(device, wanted, &touched[device].original) && has_failed();
    touched[device].serial = run.serial;
    VH_EACH_FIELD (field, is_undo ? 0 : fields) {
        judge(device, field, wanted->value[field]);
    }
    run.met_a_fault |= real->script[0] != 'y';

    change made = {device, run.approved ? run.approved->origins : VH_BIT(run.origin), real->truth,
                   real->truth};
    vh_write_result result = scripted_write(binding, wanted, fields);
    made.after = real->truth;
    if (differ(device, &made.before, &made.after)) {
        changes.queue[changes.made++ % VH_AUDIT_CAPACITY] = made;
        if (is_undo) {
            count.undone++;
        } else {
            count_route(device);
        }
    }
    return result;
}

/* What follows `key` in the line, or NULL. Text from outside is escaped, so it cannot be a key. */
static inline const char *after(const char *key)
{
    const char *at = strstr(line, key);
    return at ? at + strlen(key) : NULL;
}

static inline void note_hold(unsigned number)
{
    const char *steps = after("\"steps\":\"");
    size_t len = strcspn(steps, "\"");
    approval *held = &approvals[number];
    if (number > newest_approval) {
        newest_approval = number;
        free(held->steps);
        *held = (approval){.origins = run.origins, .at = now, .steps = calloc(len + 1, 1)};
        memcpy(held->steps, steps, len);
    }
    CHECK(!held->spent && strlen(held->steps) == len && !memcmp(held->steps, steps, len));
    CHECK(!strstr(held->steps, "; scene ") && strncmp(held->steps, "scene ", 6));
    CHECK(!run.setting || strstr(held->steps, run.setting));
    count.held++;
    count.held_for_a_floor += strstr(held->steps, "lower_") || strstr(held->steps, "upper_");
}

static inline void read_line(void)
{
    const char *at;
    trace("home", line);
    CHECK(is_one_line((vh_text){line, line_len}));
    CHECK(line[0] != '{' || vh_json_parse((vh_text){line, line_len}).len == line_len);
    if ((at = after("\"pending\":\"p"))) {
        note_hold((unsigned)atoi(at));
    }
    if ((at = after("{\"ok\":true,\"id\":\"")) && author_of(at) && !after("expires_s")) {
        *author_of(at) = (uint16_t)VH_BIT(run.origin);
    }
    if ((at = after("{\"event\":\"rule paused\",\"id\":\""))) {
        CHECK(agent_behind(at)); /* the user's own rules make no loop */
        count.loops++;
    }
    count.denied += after("\"code\":\"denied\",\"room\"") != NULL;
    count.not_the_author += after("only its author") != NULL;
    count.rate_limited += after("\"code\":\"rate_limit\"") != NULL;
    count.table_full += after("\"code\":\"table_full\"") != NULL;
    count.device_refused += after("\"code\":\"device_refused\"") != NULL;
    count.left_behind += after("\"failed\":[") != NULL;
    count.notified += after("{\"event\":\"notify\"") != NULL;
    count.lapsed += after("\"outcome\":\"lapsed\"") != NULL;
    count.dry_run += after("\"would\":") != NULL;
}

/* A timer or a rule announces itself up to "result": before it runs. */
static inline void watch_output(void *context, const char *bytes, size_t len)
{
    (void)context;
    for (size_t i = 0; i < len; i++) {
        if (bytes[i] == '\n') {
            read_line();
            check_audit();
            line[line_len = 0] = '\0';
            continue;
        }
        CHECK(line_len + 1 < sizeof line);
        line[line_len++] = bytes[i];
        line[line_len] = '\0';
        if (bytes[i] == ':' && line_len > 9 && same(line + line_len - 9, "\"result\":")) {
            const char *id = after("\"id\":\"");
            start_run(id[0] == 't' ? VH_FROM_TIMER : VH_FROM_RULE);
            run.origins |= agent_behind(id);
        }
    }
}

static inline void note_route(const vh_transaction *transaction, unsigned device,
                              const vh_state *wanted, vh_bits fields)
{
    (void)device, (void)wanted, (void)fields;
    memcpy(via, transaction->authority.via, sizeof via);
}

/* Adds the driver "watched" to a home that has just been started. */
static inline void oracle_attach(void)
{
    static const vh_driver watched = {
        .name = "watched", .simulated = true, .open = scripted_open, .write = watch_write};
    static const vh_command no_commands[] = {{0}};
    static const vh_part watcher = {
        .name = "oracle", .commands = no_commands, .before_write = note_route};
    world.owner = &rig;
    CHECK(vh_home_add_driver(home, &watched, &world));
    CHECK(vh_home_add_part(home, &watcher, NULL));
}

/* Between calls: the lock is free, and every change is accounted for. */
static inline void oracle_settle(void)
{
    CHECK(!rig.locked);
    check_audit();
}

/* The home believes what is true of each device that answers. */
static inline void oracle_compare_states(void)
{
    for (unsigned device = 0; device < device_count; device++) {
        const vh_state *believed = vh_home_state(home, device);
        CHECK(!believed || !differ(device, believed, &world.devices[device].truth));
    }
}

#endif
