/* A conversation of any bytes with the offline language, a sentence a line. */
#include "base/json.h"
#include "homes.h"
#include "intent/intent.h"

static fixture *rig;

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
    VH_EACH_ITEM (item, &home->items, VH_EVERY_TYPE & ~VH_BIT(VH_ITEM_PENDING)) {
        count++;
    }
    return count;
}

/* A sentence acts, or is kept, or does neither. What is not carried out reaches no tool. */
static void say(vh_intent *conversation, vh_text sentence)
{
    static char printed[1 << 20], answer[1 << 16];
    vh_out out = vh_out_buffer(printed, sizeof printed);
    vh_out reply = vh_out_buffer(answer, sizeof answer);
    static snapshot before;
    take_snapshot(&before);
    uint32_t audited = home->audit.last;
    unsigned kept = count_kept();

    bool done = vh_intent_run(conversation, home, sentence, &out, &reply);

    bool changed = has_changed_since(&before);
    CHECK(done || !changed);
    CHECK(count_kept() == kept || (done && !changed));
    CHECK(done ? home->audit.last > audited : !strstr(printed, "\n{\"stage\":\"tool_sel"));
    for (unsigned i = 0; i < home->layout.device_count; i++) {
        CHECK(!vh_device_is_guarded(&home->layout.devices[i]) ||
              !vh_state_diff(&before.states[i], &home->sim.state[i]));
    }
    CHECK(!rig->locked && !out.overflow && !reply.overflow);
    CHECK(reply.len && is_one_line(vh_out_text(&reply)));
    check_lines(vh_out_text(&out));
    check_ranges();
}

/* Defining is slow, so it is done once. A reset takes back all that a sentence can do. */
static void enter(home_size size)
{
    static fixture rigs[HOME_SIZES];
    rig = &rigs[size];
    home = &rig->system.home;
    if (!home->layout.device_count) {
        fixture_start(rig);
        furnish(size);
    }
    vh_transaction transaction = vh_begin(home, VH_FROM_CONSOLE);
    vh_home_reset(&transaction);
    vh_end(&transaction);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    vh_intent conversation = {0};
    enter(home_for(size));
    for (vh_text rest = {(const char *)data, size}; rest.len;) {
        say(&conversation, vh_text_until(&rest, '\n'));
    }
    return 0;
}
