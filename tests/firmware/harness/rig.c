/*
 * The tools over devices that can fail, for crig.py: a command a line, each answer ending in a "."
 * line. Beside the built-in ones, the home has the kind "kiln" and the drivers of scripted.h.
 */
#define _POSIX_C_SOURCE 200809L

#include <unistd.h>

#include "console/console.h"
#include "harness/scripted.h"
#include "tools/tools.h"

#define PATIENCE_S 120

static fixture rig;
static vh_home *const home = &rig.system.home;
static scripted faults;
static vh_console console;
static vh_transaction *open_transaction; /* between "begin" and "end" */

static const vh_field kiln_fields[] = {
    {.label = {"power", {"power", "电源"}}, .role = VH_ROLE_POWER, .choices = "off|on"},
    {.label = {"heat", {"heat", "火力"}},
     .role = VH_ROLE_LEVEL,
     .range = {0, VH_WHOLE(10), VH_ONE / 4},
     .unit = "kW"},
    {.label = {"inside", {"inside", "炉温"}},
     .role = VH_ROLE_READING,
     .range = {0, VH_WHOLE(1400), VH_ONE},
     .read_only = true},
};

static const vh_kind kiln = {.label = {"kiln", {"kiln", "窑"}},
                             .tool = "smart_kiln_control",
                             .description = "Fires pottery.",
                             .fields = kiln_fields,
                             .field_count = VH_COUNT(kiln_fields)};

static uint32_t take_number(vh_text *rest)
{
    uint32_t number;
    CHECK(vh_text_number(vh_text_word(rest), &number));
    return number;
}

static void run_boot(vh_text rest)
{
    (void)rest;
    rig.now_ms = 0;
    fixture_start(&rig);
    scripted_add(&faults, &rig);
    CHECK(vh_home_add_kind(home, &kiln));
    vh_console_init(&console, home, "test", fixture_stdout());
}

/* call <origin> <buffer size> <tool> <input>: prints the status and the buffer. */
static void run_call(vh_text rest)
{
    vh_origin origin = (vh_origin)take_number(&rest);
    size_t size = take_number(&rest);
    vh_call call = {.tool = vh_text_word(&rest)};
    call.input = rest;
    vh_out out = vh_out_buffer(malloc(size), size); /* exactly, so that an overrun is caught */
    vh_tool_status status = open_transaction ? vh_tools_run(open_transaction, &call, &out)
                                             : vh_tools_call(home, origin, &call, &out);
    CHECK(strlen(out.buffer) == out.len);
    printf("%d %s\n", status, out.buffer);
    free(out.buffer);
}

/* console <line> */
static void run_console(vh_text rest)
{
    CHECK(vh_console_run(&console, rest));
}

/* script <room.device> <letters> */
static void run_script(vh_text rest)
{
    scripted_device *device = scripted_at(&faults, vh_text_word(&rest));
    CHECK(vh_text_copy(rest, device->script, SCRIPT_SIZE));
}

/* report <room.device> <silent | finished | field=value>: the device speaks unasked. */
static void run_report(vh_text rest)
{
    scripted_device *device = scripted_at(&faults, vh_text_word(&rest));
    fixture_lock(&rig);
    if (vh_text_is(rest, "silent")) {
        vh_report_unreachable(device->binding);
    } else if (vh_text_is(rest, "finished")) {
        scripted_finish(device);
    } else {
        const vh_kind *kind = device->binding->device->kind;
        unsigned field = vh_kind_field(kind, vh_text_until(&rest, '='));
        CHECK(field != VH_NONE);
        CHECK(vh_field_read(&kind->fields[field], rest, &device->truth.value[field]));
        vh_report(device->binding, &device->truth, VH_BIT(field));
    }
    fixture_unlock(&rig);
}

/* tick <milliseconds that pass first> */
static void run_tick(vh_text rest)
{
    rig.now_ms += take_number(&rest);
    vh_home_tick(home, &console.out);
}

/* What the devices hold, whatever the home believes, and how often a scripted one was written. */
static void run_truth(vh_text rest)
{
    (void)rest;
    for (unsigned i = 0; i < home->layout.device_count; i++) {
        const scripted_device *device = &faults.devices[i];
        vh_emit(&console.out, "{'writes':%u,'at':'", device->writes);
        vh_layout_emit_path(&console.out, &home->layout, i);
        vh_emit(&console.out, "'");
        vh_device_emit_state(&console.out, "state", &home->layout.devices[i],
                             device->binding ? &device->truth : &home->sim.state[i]);
        vh_emit(&console.out, "}}\n");
    }
}

static void run_audit(vh_text rest)
{
    vh_audit_print(&home->audit, &home->layout, take_number(&rest), &console.out);
}

static void run_begin(vh_text rest)
{
    (void)rest;
    vh_transaction transaction = vh_begin(home, VH_FROM_LANGUAGE);
    open_transaction = memcpy(malloc(sizeof transaction), &transaction, sizeof transaction);
}

static void run_end(vh_text rest)
{
    (void)rest;
    vh_end(open_transaction);
    free(open_transaction);
    open_transaction = NULL;
}

static const struct {
    const char *name;
    void (*run)(vh_text rest);
} commands[] = {
    {"boot", run_boot},     {"call", run_call}, {"console", run_console}, {"script", run_script},
    {"report", run_report}, {"tick", run_tick}, {"truth", run_truth},     {"audit", run_audit},
    {"begin", run_begin},   {"end", run_end},
};

int main(void)
{
    static char line[16384];
    while (fgets(line, sizeof line, stdin)) {
        vh_text rest = vh_text_of(line), name = vh_text_word(&rest);
        size_t index = 0;
        while (!vh_text_is(name, commands[index].name)) {
            CHECK(++index < VH_COUNT(commands));
        }
        alarm(PATIENCE_S); /* an endless loop fails its test */
        commands[index].run(rest);
        alarm(0);
        puts(".");
        fflush(stdout);
    }
    return 0;
}
