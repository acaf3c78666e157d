/*
 * The shell over storage in memory and a clock that stands still, for house.py. Each answer ends
 * in a "." line. A line that starts with '!' is for this harness:
 *
 *   !boot [storage]       restart, keeping only the slots
 *   !slot <0|1> [hex]     fill a slot;  !dump  print both
 *   !disk <ok|locked|full>  whether opening for writing, or closing, fails
 *   !jam <room.device>    it takes one more write, and then sticks
 *   !idle <ms>            let time pass with no input
 *   !board <seconds>      give it a board's clock, which shows that time
 *   !model <tool> <json>  call a tool as the model
 *   !as <origin> <tool> <json>  call a tool as the origin of that name
 */
#include "harness/scripted.h"
#include "harness/shell_setup.h"
#include "tools/tools.h"

#define SLOT_SIZE (4 << 20)

enum { OK, LOCKED, FULL };

static fixture rig;
static vh_shell shell;
static scripted faults;

static struct {
    uint8_t bytes[2][SLOT_SIZE];
    size_t len[2], at;
    unsigned slot;
    bool is_open, writing;
    int health;
} disk;

static vh_slot_status disk_open(void *context, unsigned slot, bool writing)
{
    (void)context;
    CHECK(!disk.is_open && slot < 2);
    if (writing ? disk.health == LOCKED : !disk.len[slot]) {
        return writing ? VH_SLOT_FAILED : VH_SLOT_UNUSED;
    }
    disk.len[slot] = writing ? 0 : disk.len[slot];
    disk.slot = slot;
    disk.at = 0;
    disk.writing = writing;
    disk.is_open = true;
    return VH_SLOT_OPEN;
}

static int disk_read(void *context)
{
    (void)context;
    CHECK(disk.is_open && !disk.writing);
    return disk.at < disk.len[disk.slot] ? disk.bytes[disk.slot][disk.at++] : -1;
}

static void disk_write(void *context, char byte)
{
    (void)context;
    size_t *len = &disk.len[disk.slot];
    CHECK(disk.is_open && disk.writing && *len < SLOT_SIZE);
    if (disk.health != FULL || *len < 20) {
        disk.bytes[disk.slot][(*len)++] = (uint8_t)byte;
    }
}

static bool disk_close(void *context)
{
    (void)context;
    CHECK(disk.is_open);
    disk.is_open = false;
    return disk.health != FULL;
}

static unsigned disk_back_up(void *context)
{
    (void)context;
    return 0; /* there is no room for one; the ports' tests make real backups */
}

static void boot(bool with_storage)
{
    rig.now_ms = 0;
    shell_setup(&shell, &rig, fixture_stdout(), false);
    scripted_add(&faults, &rig);
    if (with_storage) {
        vh_storage storage = {disk_open, disk_read, disk_write, disk_close, disk_back_up, NULL};
        vh_system_set_storage(&rig.system, storage);
    }
}

static void call_as(int origin, vh_text tool, vh_text input)
{
    CHECK(origin >= 0);
    vh_tools_call(&rig.system.home, (vh_origin)origin, &(vh_call){tool, input}, &shell.console.out);
    puts("");
    vh_shell_idle(&shell);
}

static void fill_slot(unsigned slot, vh_text hex)
{
    disk.len[slot] = hex.len / 2;
    for (size_t i = 0; i < hex.len; i++) {
        int digit = hex.at[i] - (hex.at[i] <= '9' ? '0' : 'a' - 10);
        disk.bytes[slot][i / 2] = (uint8_t)(disk.bytes[slot][i / 2] << 4 | digit);
    }
}

static void dump(void)
{
    for (unsigned slot = 0; slot < 2; slot++) {
        printf("\"");
        for (size_t i = 0; i < disk.len[slot]; i++) {
            printf("%02x", disk.bytes[slot][i]);
        }
        puts("\"");
    }
}

static int64_t board_time;

static int64_t board_clock(void)
{
    return board_time;
}

static void run_own(vh_text rest)
{
    vh_text name = vh_text_word(&rest), first = vh_text_word(&rest);
    if (vh_text_is(name, "!boot")) {
        boot(first.len);
    } else if (vh_text_is(name, "!slot")) {
        fill_slot(vh_text_is(first, "1"), rest);
    } else if (vh_text_is(name, "!dump")) {
        dump();
    } else if (vh_text_is(name, "!disk")) {
        disk.health = vh_list_find("ok|locked|full", first);
    } else if (vh_text_is(name, "!jam")) {
        strcpy(scripted_at(&faults, first)->script, "yi");
    } else if (vh_text_is(name, "!idle")) {
        rig.now_ms += (uint32_t)atoi(first.at);
        vh_shell_idle(&shell);
    } else if (vh_text_is(name, "!board")) {
        board_time = atoll(first.at);
        rig.system.home.calendar.board = board_clock;
    } else if (vh_text_is(name, "!as")) {
        vh_text tool = vh_text_word(&rest);
        call_as(vh_origin_find(first), tool, rest);
    } else {
        CHECK(vh_text_is(name, "!model"));
        call_as(VH_FROM_MODEL, first, rest);
    }
}

int main(void)
{
    static char line[2 * SLOT_SIZE + 16];
    while (fgets(line, sizeof line, stdin)) {
        if (line[0] == '!') {
            run_own(vh_text_of(line));
        }
        for (const char *at = line; line[0] != '!' && *at; at++) {
            vh_shell_feed(&shell, *at);
        }
        puts("\n.");
        fflush(stdout);
    }
    return 0;
}
