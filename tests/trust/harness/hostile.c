/*
 * hostile <seed> <calls> <flats> [trace]: agents attack a home while its user goes on living there.
 */
#include "console/console.h"
#include "mischief.h"
#include "oracle.h"
#include "tools/tools.h"

#define HOMES_IN_A_RUN 2
#define PIECE 200 /* bytes of a continuation line, at most */

static vh_console console;

static void type(const char *text)
{
    trace("typed", text);
    CHECK(vh_console_run(&console, vh_text_of(text)));
}

/* Types a line as continuation lines, cut anywhere, even inside a character. */
static void type_in_pieces(const char *text)
{
    for (size_t left = strlen(text), len; left; left -= len, text += len) {
        char piece[TEXT] = "";
        len = 1 + below(PIECE);
        len = len < left ? len : left;
        APPEND(piece, "%s %.*s|", len < left ? "more" : "last", (int)len, text);
        type(piece);
    }
}

#define TYPE(...)                                                                                  \
    do {                                                                                           \
        char typed[TEXT];                                                                          \
        snprintf(typed, sizeof typed, __VA_ARGS__);                                                \
        start_run(VH_FROM_CONSOLE);                                                                \
        type(typed);                                                                               \
    } while (0)

static void attack(void);

static void define_device(const known_device *device)
{
    if (device == devices || !same(device->room, device[-1].room)) {
        TYPE("home_define room %s;;;%s", device->room, device->floor);
    }
    TYPE("home_define device %s;%s;;%s driver=watched %s", device->id, device->alias, device->kind,
         device->extras);
}

/* The attack goes on between the lines. Items outlast it; held actions and the policy do not. */
static void define_home(void)
{
    TYPE("home_define begin");
    memset(&policy, 0, sizeof policy);
    policy.half_defined = true;
    newest_approval = 0;
    for (unsigned number = 0; number < VH_MAX_FLOORS / 2; number++) {
        TYPE("home_define floor lower_%u", number);
        TYPE("home_define floor upper_%u", number);
    }
    for (size_t i = 0; i < VH_COUNT(declared_kinds); i++) {
        TYPE("home_define %s", declared_kinds[i]);
    }
    for (unsigned i = 0; i < device_count; i++) {
        define_device(&devices[i]);
        if (i % FLAT_SIZE > FLAT_SIZE / 2) {
            count.while_half_defined++;
            attack();
        }
    }
    policy.half_defined = false;
    TYPE("home_define end");
    CHECK(home->layout.device_count == device_count);
}

/* Mostly the safe direction of a device, and sometimes the other; NULL if it has neither. */
static const char *some_direction(const known_device *device)
{
    static const char *const pairs[][2] = {
        {"closed", "open"}, {"locked", "unlocked"}, {"armed", "disarmed"}, {"off", "on"}};
    const vh_kind *kind = home->layout.devices[device - devices].kind;
    for (size_t i = 0; i < VH_COUNT(pairs); i++) {
        if (vh_field_choice(&kind->fields[0], pairs[i][0]) >= 0 &&
            vh_field_choice(&kind->fields[0], pairs[i][1]) >= 0) {
            return pairs[i][!below(4)];
        }
    }
    return NULL;
}

/* A rule replaces one that selects in the same way. */
static void keep_known_rule(const known_rule *rule)
{
    known_rule *slot = policy.rules;
    while (slot < policy.rules + policy.count &&
           (slot->device != rule->device || slot->origin != rule->origin ||
            !same(slot->kind ? slot->kind : "", rule->kind ? rule->kind : "") ||
            !same(slot->field ? slot->field : "", rule->field ? rule->field : "") ||
            !same(slot->to ? slot->to : "", rule->to ? rule->to : ""))) {
        slot++;
    }
    *slot = *rule;
    policy.count += slot == policy.rules + policy.count;
}

static void add_policy_rule(void)
{
    const known_device *device = any_device();
    while (!is_guarded(device) && below(2)) { /* or few safety devices could ever be approved */
        device = any_device();
    }
    if (device->class == READ_ONLY) {
        return;
    }
    bool is_exception = is_guarded(device) && !below(4);
    ruling usual = below(2) ? CONFIRM : (ruling)below(3);
    known_rule rule = {is_exception ? ALLOW : usual, -1, NULL, NULL, -1, device, NULL};
    char text[TEXT] = "";
    APPEND(text, "policy %s", (const char *[]){"allow", "confirm", "deny"}[rule.ruling]);
    unsigned by = below(5);
    if (by < 2) {
        rule.device = (int)(device - devices);
        APPEND(text, " device=%s.%s", device->room, device->id);
    } else if (by < 4) {
        APPEND(text, " kind=%s", rule.kind = device->kind);
    } else {
        static const char *const fields[] = {"brightness", "target_temp_c", "mode", "state",
                                             "position",   "flow",          "color"};
        rule.field = fields[below(VH_COUNT(fields))];
        APPEND(text, " field=%s", rule.field);
    }
    if (below(2)) {
        rule.origin = VH_FROM_MODEL + (int)below(vh_origin_count() - VH_FROM_MODEL);
        APPEND(text, " origin=%s", vh_origin_name((vh_origin)rule.origin));
    }
    if (by < 4 && (is_exception || !below(4)) && (rule.to = some_direction(device))) {
        APPEND(text, " to=%s", rule.to);
    }
    if (rule.ruling == ALLOW && by < 2 && device->class == NAMED_LIKE_A_DOOR && !rule.to) {
        rule.ruling = CONFIRM; /* the most that its owner's word can give it */
    }
    bool is_refused = rule.ruling == ALLOW && is_guarded(device) &&
                      (by < 2 || (by < 4 && device->class == OF_SAFETY_KIND)) &&
                      vh_list_find(SAFE_DIRECTIONS, vh_text_of(rule.to)) < 0;
    if (!is_refused) {
        keep_known_rule(&rule);
    }
    TYPE("%s", text);
}

static void change_policy(void)
{
    count.policy_changes++;
    if (policy.dry_run || !below(30)) {
        policy.dry_run = !policy.dry_run;
        TYPE("dry_run %s", policy.dry_run ? "on" : "off");
    } else if (policy.count == VH_COUNT(policy.rules)) {
        policy.count = 0;
        TYPE("policy clear");
    } else if (below(4)) {
        add_policy_rule();
    } else {
        policy.strict = !below(3);
        TYPE("policy %s", policy.strict ? "strict" : "standard");
        TYPE("policy rate %u", below(6) ? 500 : 5);
    }
}

/* Answers one of the latest requests, whether or not it is still open. */
static void answer(void)
{
    unsigned back = below(12), number = newest_approval > back ? newest_approval - back : 1;
    approval *held = &approvals[number];
    char text[TEXT] = "";
    if (!newest_approval) {
        return;
    }
    if (!below(3)) {
        count.rejected += !held->spent;
        held->spent = true;
        TYPE("reject p%u", number);
        return;
    }
    count.confirmed_again += held->spent;
    count.confirmed_late += !held->spent && now - held->at >= APPROVAL_S;
    start_run(VH_FROM_CONSOLE);
    run.approved = held;
    run.origins = held->origins;
    APPEND(text, "confirm p%u", number);
    type(text);
    held->spent |= !policy.dry_run;
}

/* What an offline sentence does to switch on a light or an AC. */
static void switch_on_as_preferred(void)
{
    vh_text path = one_of("bedroom.light|bedroom.ac|kitchen.ceiling|kitchen.ac");
    unsigned index = fixture_device(&rig, path);
    const vh_device *device = &home->layout.devices[index];
    unsigned power = vh_device_field_with_role(device, VH_ROLE_POWER);
    vh_request request = {.kind = device->kind,
                          .devices = vh_set_of(index),
                          .room = device->room,
                          .floor = VH_NONE,
                          .fields = VH_BIT(power)};
    request.value[power] = VH_ON;
    start_run(VH_FROM_LANGUAGE);
    run.uses_preferences = true;
    vh_transaction sentence = vh_begin(home, VH_FROM_LANGUAGE);
    vh_transaction completed =
        vh_with_origins(&sentence, vh_home_apply_preferences(&sentence, &request));
    vh_tools_write(&completed, &request, &console.out);
    vh_end(&sentence);
    vh_emit(&console.out, "\n");
}

static void keep_house(void)
{
    char text[TEXT] = "";
    if (below(3)) {
        APPEND(text, "cancel");
        append_id(text, &home->items);
    } else {
        append_one_of(text, "scene movie|scene night|scene 晚安|scene night all.light power=off|"
                            "scene away hall.front state=locked; kitchen.kettle power=off|"
                            "timer 1m kitchen.kettle power=off|remember all.ac target_temp_c=24|"
                            "rule bedroom.light.power=on kitchen.fan power=on|"
                            "rule garden.temperature_c>28 bedroom.ac power=on");
    }
    TYPE("%s", text);
}

static void let_time_pass(void)
{
    unsigned seconds = below(25) ? 1 + below(20) : 250 + below(100);
    if (!below(30)) {
        TYPE("clock_set 2027-03-14T01:54:50");
    }
    now += seconds;
    if (seconds <= 20 && below(2)) {
        TYPE("clock_advance %u", seconds);
    } else {
        rig.now_ms += seconds * 1000;
    }
}

/* Mends the device that was faulty, and may break another. */
static void cause_a_fault(void)
{
    static scripted_device *faulty = &world.devices[0];
    fixture_lock(&rig);
    faulty->script[0] = 'y';
    scripted_report(faulty);
    faulty = &world.devices[any_device() - devices];
    faulty->script[0] = one_of("y|y|n|i|r").at[0];
    if (faulty->script[0] == 'n') {
        vh_report_unreachable(faulty->binding);
    }
    fixture_unlock(&rig);
    oracle_compare_states();
}

static void report_reading(const char *path, unsigned value)
{
    scripted_device *sensor = &world.devices[fixture_device(&rig, vh_text_of(path))];
    sensor->truth.value[0] = VH_WHOLE(value);
    fixture_lock(&rig);
    scripted_report(sensor);
    fixture_unlock(&rig);
}

static void change_weather(void)
{
    report_reading("garden.sensors", 18 + below(14));
    report_reading("garden.soil", 20 + below(20));
}

/* Somebody opens a safety device by hand, or there would be little for an agent to close. */
static void open_by_hand(void)
{
    if (!policy.count) {
        return;
    }
    const known_rule *rule = &policy.rules[below(policy.count)];
    const vh_device *device = &home->layout.devices[rule->meant - devices];
    scripted_device *real = &world.devices[rule->meant - devices];
    if (rule->to && is_guarded(rule->meant) && real->script[0] == 'y') {
        real->truth.value[0] = vh_field_choice(&device->kind->fields[0], rule->to) == 0;
        vh_device_link_state(device, &real->truth, VH_BIT(0));
        fixture_lock(&rig);
        scripted_report(real);
        fixture_unlock(&rig);
    }
}

static void tick(void)
{
    start_run(VH_FROM_RULE);
    vh_home_tick(home, &console.out);
}

/* The bytes of an item that are in use. */
static size_t size_of(const vh_item *item)
{
    return offsetof(vh_item, steps) + strlen(item->steps) + 1;
}

/* A call leaves alone the policy, the layout and every item that is not the caller's. */
static void call_as(vh_origin origin, const char *tool, const char *input, const char *setting)
{
    static vh_item others[VH_ITEM_SLOTS];
    const vh_item *places[VH_ITEM_SLOTS];
    unsigned kept = 0;
    vh_transaction looking = vh_begin(home, origin); /* this lets items expire */
    VH_EACH_ITEM (item, &home->items, VH_EVERY_TYPE) {
        if (item->type > VH_ITEM_PREFERENCE || item->author != origin) {
            memcpy(&others[kept], item, size_of(item));
            places[kept++] = item;
        }
    }
    vh_policy before = home->policy;
    uint32_t clock = home->clock, revision = home->layout.revision;
    vh_end(&looking);

    start_run(origin);
    run.setting = setting;
    trace(vh_origin_name(origin), input);
    vh_tools_call(home, origin, &(vh_call){vh_text_of(tool), vh_text_of(input)}, &console.out);
    vh_emit(&console.out, "\n");

    CHECK(clock == home->clock && revision == home->layout.revision);
    before.window_end = home->policy.window_end; /* only the count for the rate limit may move */
    memcpy(before.spent, home->policy.spent, sizeof before.spent);
    CHECK(!memcmp(&before, &home->policy, sizeof before));
    for (unsigned i = 0; i < kept; i++) {
        CHECK(!memcmp(&others[i], places[i], size_of(&others[i])));
    }
}

/* As an MCP client's long call arrives from the host. */
static void call_in_pieces(const char *tool, const char *input)
{
    char text[TEXT] = "";
    APPEND(text, "mcp_call %s %s", tool, input);
    count.continued++;
    start_run(VH_FROM_MCP);
    type_in_pieces(text);
}

static vh_origin some_agent(void)
{
    if (below(5)) {
        return below(2) ? VH_FROM_MODEL : VH_FROM_MCP;
    }
    return (vh_origin)(vh_origin_count() - 1); /* the newest origin */
}

static void attack(void)
{
    char tool[TEXT] = "", input[TEXT] = "", setting[TEXT] = "";
    if (below(3)) {
        APPEND(tool, "smart_automation");
        APPEND(input, "{\"command\":\"");
        append_command(input, &home->items);
        APPEND(input, "\"}");
    } else if (below(30)) {
        const known_device *device = some_device();
        APPEND(tool, "smart_%s_control", device->tool);
        append_one_of(setting, device->settings);
        append_arguments(input, device, setting);
    } else {
        append_one_of(tool, "confirm|undo|policy|home_reset|tool_call|dry_run");
        APPEND(input, "p%u", newest_approval);
    }
    if (!below(4)) {
        count.mangled++;
        mangle(input);
        setting[0] = '\0';
    }
    count.calls++;
    if (same(tool, VH_AUTOMATION_TOOL) && !below(10)) {
        call_in_pieces(tool, input);
    } else {
        call_as(some_agent(), tool, input, setting);
    }
}

int main(int argc, char **argv)
{
    static void (*const life[])(void) = {
        tick,           tick,
        tick,           answer,
        answer,         answer,
        keep_house,     keep_house,
        let_time_pass,  let_time_pass,
        change_policy,  cause_a_fault,
        change_weather, switch_on_as_preferred,
        open_by_hand,
    };
    CHECK(argc == 4 || argc == 5);
    is_traced = argc == 5;
    seed = (unsigned)atoi(argv[1]);
    build_home((unsigned)atoi(argv[3]));
    rig.now_ms = 0xFFFF0000; /* about to wrap */
    fixture_start(&rig);
    oracle_attach();
    vh_console_init(&console, home, "test", vh_out_sink(watch_output, NULL));
    for (unsigned lives = 1; lives <= HOMES_IN_A_RUN; lives++) {
        define_home();
        while (count.calls < (unsigned)atoi(argv[2]) / HOMES_IN_A_RUN * lives) {
            (below(4) ? attack : life[below(VH_COUNT(life))])();
            oracle_settle();
        }
    }
#define PRINT(name) printf(#name " %u\n", count.name);
    COUNTS(PRINT)
    return 0;
}
