/* Any bytes typed at the shell, and so into the commands, the tools and the sentence parser. */
#include "base/json.h"
#include "harness/shell_setup.h"
#include "homes.h"

static fixture rig;
static vh_shell shell;
static char printed[1 << 24]; /* since the last byte was fed */
static size_t printed_len;

static void check_output(void)
{
    for (vh_text rest = {printed, printed_len}; rest.len;) {
        vh_text line = vh_text_until(&rest, '\n');
        CHECK(is_one_line(line));
        CHECK(!line.len || line.at[0] != '{' || vh_json_parse(line).len == line.len);
    }
}

static void collect(void *context, const char *bytes, size_t len)
{
    (void)context;
    CHECK(len <= sizeof printed - printed_len);
    memcpy(printed + printed_len, bytes, len);
    printed_len += len;
    if (printed_len > sizeof printed / 2 && printed[printed_len - 1] == '\n') {
        check_output(); /* a simulated year can print more than any buffer holds */
        printed_len = 0;
    }
}

/* Feeds a byte that ends a line. With `inert`, that line must do nothing at all. */
static bool end_line(char byte, bool inert)
{
    static snapshot before;
    take_snapshot(&before);
    uint32_t audited = home->audit.last;
    printed_len = 0;
    bool running = vh_shell_feed(&shell, byte);
    bool changed = has_changed_since(&before);
    CHECK(!rig.locked);
    /* A definition puts its devices in place line by line, and is audited when it ends. */
    CHECK(!changed || home->audit.last > audited || home->policy.suspended);
    CHECK(!inert || (running && home->audit.last == audited));
    check_output();
    check_ranges();
    return running;
}

/* Types `text` and a newline. With `padded`, only its first line, made too long by blanks. */
static void type(vh_text text, bool padded)
{
    for (size_t i = 0; i <= text.len; i++) {
        char byte = i < text.len ? text.at[i] : '\n';
        if (byte != '\n' && byte != '\r') {
            printed_len = 0;
            CHECK(vh_shell_feed(&shell, byte));
            continue;
        }
        for (int blanks = 0; padded && blanks <= VH_MAX_LINE; blanks++) {
            CHECK(vh_shell_feed(&shell, ' '));
        }
        if (!end_line(byte, padded) || padded) {
            return;
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    vh_text text = {(const char *)data, size};
    printed_len = 0;
    shell_setup(&shell, &rig, vh_out_sink(collect, NULL), size / 2 % 2);
    home = &rig.system.home;
    furnish(home_for(size));
    type(text, true);
    type(text, false);
    type(vh_text_of("audit"), false); /* it repeats what was typed */
    return 0;
}
