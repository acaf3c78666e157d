/* A conversation of any bytes with the offline language, a sentence a line. Its length picks the
 * home. */
#include "base/json.h"
#include "harness/fixture.h"
#include "intent/intent.h"

static fixture rig;

static const char larger_home[] =
    "begin\nroom bedroom;;卧室\ndevice light;;;light\ndevice sensors;;;sensors humidity=none\n"
    "device ac;;;ac\ndevice curtain;;;curtain\ndevice humidifier;;;humidifier\n"
    "room kitchen;;厨房\ndevice ceiling;;;light color_temp_k=none\ndevice strip;;灯带;light\n"
    "device gas;gas valve;燃气阀;switch\ndevice kettle;;水壶;switch\ndevice fan;;;fan\n"
    "room hall;;\ndevice lock;front door lock;;lock\ndevice door;;;door\ndevice valve;;;valve\n"
    "device alarm;;;alarm\ndevice presence;;;presence\nroom attic;;\ndevice sensors;;;sensors\nend";

static void check_lines(vh_text printed)
{
    while (printed.len) {
        vh_text line = vh_text_until(&printed, '\n');
        CHECK(is_one_line(line));
        CHECK(vh_json_parse(line).len == line.len);
    }
}

static unsigned count_kept(void)
{
    unsigned count = 0;
    VH_EACH_ITEM (item, &rig.home.items, VH_EVERY_TYPE & ~VH_BIT(VH_ITEM_PENDING)) {
        count++;
    }
    return count;
}

/* A sentence acts, or is kept, or does neither. What is not carried out reaches no tool. */
static void say(vh_intent *conversation, vh_text sentence)
{
    static char printed[1 << 16], answer[1 << 12];
    vh_out out = vh_out_buffer(printed, sizeof printed);
    vh_out reply = vh_out_buffer(answer, sizeof answer);
    vh_sim before = rig.sim;
    uint32_t audited = rig.home.audit.last;
    unsigned kept = count_kept();

    bool done = vh_intent_run(conversation, &rig.home, sentence, &out, &reply);

    bool changed = memcmp(before.state, rig.sim.state, sizeof before.state) != 0;
    CHECK(done || !changed);
    CHECK(count_kept() == kept || (done && !changed));
    CHECK(done ? rig.home.audit.last > audited : !strstr(printed, "\n{\"stage\":\"tool_sel"));
    for (unsigned i = 0; i < rig.home.layout->device_count; i++) {
        CHECK(!vh_device_is_guarded(&rig.home.layout->devices[i]) ||
              !vh_state_diff(&before.state[i], &rig.sim.state[i]));
    }
    CHECK(!rig.locked && !out.overflow && !reply.overflow);
    CHECK(reply.len && is_one_line(vh_out_text(&reply)));
    check_lines(vh_out_text(&out));
}

/* Defining is slow, so it is done once. The copy's pointers hold as long as it goes back to `rig`.
 */
static void start_larger_home(void)
{
    static fixture defined;
    if (!defined.home.layout) {
        fixture_start(&rig);
        for (vh_text rest = vh_text_of(larger_home); rest.len;) {
            CHECK(!vh_define(&rig.home, vh_text_until(&rest, '\n')));
        }
        CHECK(
            !vh_policy_change(&rig.home.policy, rig.home.layout, vh_text_of("confirm kind=lock")));
        defined = rig;
    }
    rig = defined;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    vh_intent conversation = {0};
    if (size % 2) {
        start_larger_home();
    } else {
        fixture_start(&rig);
    }
    for (vh_text rest = {(const char *)data, size}; rest.len;) {
        say(&conversation, vh_text_until(&rest, '\n'));
    }
    return 0;
}
