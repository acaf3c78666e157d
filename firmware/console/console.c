#include "console/console.h"

#include "console/describe.h"
#include "intent/explain.h"
#include "tools/place.h"
#include "tools/results.h"
#include "tools/tools.h"

#define HELP_COLUMN 34

/* A command of the console itself, beside those of the home's parts. It has one way to run. */
typedef struct {
    const char *name, *arguments, *purpose;

    /* Makes its own transactions, since it leads to a tool. */
    void (*run_unlocked)(vh_console *console, vh_text arguments);

    /* Runs inside a transaction, and leaves no audit entry unless it makes one itself. */
    void (*run_locked)(vh_console *console, const vh_transaction *transaction, vh_text arguments);
} own_command;

static void run_sentence(vh_console *console, vh_text sentence)
{
    vh_intent_run(&console->intent, console->home, sentence, &console->out, NULL);
}

static void call_tool(vh_console *console, vh_origin origin, vh_text arguments)
{
    vh_out *out = &console->out;
    vh_text tool = vh_text_word(&arguments);
    const vh_call call = {tool, arguments};
    if (tool.len == 0) {
        vh_refuse_usage(out, "tool_call <name> [json]");
    } else if (vh_tools_call(console->home, origin, &call, out) == VH_TOOL_UNKNOWN) {
        vh_tools_emit_unknown(out, tool);
    }
    vh_emit_newline(out);
}

static void call_as_user(vh_console *console, vh_text arguments)
{
    call_tool(console, VH_FROM_CONSOLE, arguments);
}

static void call_as_mcp(vh_console *console, vh_text arguments)
{
    call_tool(console, VH_FROM_MCP, arguments);
}

static void show_tools(vh_console *console, const vh_transaction *transaction, vh_text arguments)
{
    (void)arguments;
    for (unsigned i = 0; vh_tools_name(transaction->home, i); i++) {
        vh_tools_describe(&console->out, transaction->home, i, "input_schema");
        vh_emit_newline(&console->out);
    }
}

static void show_audit(vh_console *console, const vh_transaction *transaction, vh_text arguments)
{
    const vh_home *home = transaction->home;
    uint32_t since = 0;
    if (arguments.len && !vh_text_number(arguments, &since)) {
        vh_refuse_usage(&console->out, "audit [sequence number]");
    } else {
        vh_audit_print(&home->audit, &home->layout, since, &console->out);
    }
}

static void show_state(vh_console *console, const vh_transaction *transaction, vh_text arguments)
{
    (void)arguments;
    vh_emit(&console->out, VH_OK ",'last_seq':%u", (unsigned)transaction->home->audit.last);
    vh_result_emit_rooms(&console->out, transaction->home, VH_ALL_ROOMS);
    vh_emit_close(&console->out);
}

static void show_layout(vh_console *console, const vh_transaction *transaction, vh_text arguments)
{
    (void)arguments;
    vh_describe_layout(&transaction->home->layout, &console->out);
}

static void describe(vh_console *console, const vh_transaction *transaction, vh_text arguments)
{
    (void)arguments;
    vh_describe_firmware(transaction->home, &console->out);
}

static void reset(vh_console *console, const vh_transaction *transaction, vh_text arguments)
{
    (void)arguments;
    vh_home_reset(transaction);
    console->intent = (vh_intent){0}; /* the next sentence must not answer an old question */
    vh_emit(&console->out, VH_OK ",'message':'home reset'}");
}

static void set_here(vh_console *console, const vh_transaction *transaction, vh_text name)
{
    const vh_layout *layout = &transaction->home->layout;
    unsigned room = vh_layout_room(layout, name);
    if (name.len == 0) {
        vh_refuse_usage(&console->out, "here <room>|none");
    } else if (vh_text_is(name, "none")) {
        console->intent.here[0] = '\0';
        vh_emit(&console->out, VH_OK ",'here':null}");
    } else if (room < layout->room_count) {
        const char *id = vh_layout_room_id(layout, room);
        vh_text_copy(vh_text_of(id), console->intent.here, sizeof console->intent.here);
        vh_emit(&console->out, VH_OK ",'here':'%s'}", id);
    } else {
        vh_emit_unknown_room(&console->out, layout);
        vh_emit_close(&console->out);
    }
}

#if VH_WITH_POLICY
static void explain(vh_console *console, const vh_transaction *transaction, vh_text sentence)
{
    if (sentence.len == 0) {
        vh_refuse_usage(&console->out, "explain <text>");
    } else {
        vh_explain(&console->intent, transaction->home, sentence, &console->out);
    }
}
#endif

static void show_version(vh_console *console, const vh_transaction *transaction, vh_text arguments)
{
    vh_out *out = &console->out;
    vh_emit(out, VH_OK ",'firmware':'velahome','protocol':%d,'port':'%s'", VH_PROTOCOL,
            console->port);
    if (transaction->home->store.on) {
        vh_emit(out, ",'storage':'on'");
    }
    if (arguments.len) {
        vh_emit(out, ",'echo':'%.*s'", VH_TEXT_ARGS(arguments));
    }
    if (VH_WITH_POLICY && arguments.len && console->takes_asides) {
        vh_emit(out, ",'asides':true");
    }
    vh_emit_close(out);
}

static const own_command own_commands[] = {
    {"smarthome_nl", "<text>", "Run an English or Chinese sentence, offline",
     .run_unlocked = run_sentence},
#if VH_WITH_POLICY
    {"explain", "<text>", "Show how a sentence is read, and run nothing", .run_locked = explain},
#endif
    {"here", "<room>|none", "Say which room the speaker is in", .run_locked = set_here},
    {"tool_call", "<name> [json]", "Call a tool", .run_unlocked = call_as_user},
    {"mcp_call", "<name> [json]", "The same for MCP", .run_unlocked = call_as_mcp},
    {"tools", "", "List the tools and their schemas", .run_locked = show_tools},
    {"audit", "[n]", "Show audited calls, or those after number n", .run_locked = show_audit},
    {"home_state", "", "Show every room, leaving no audit entry", .run_locked = show_state},
    {"home_layout", "", "Show floors, rooms and devices", .run_locked = show_layout},
    {"home_describe", "", "Show kinds, limits and features", .run_locked = describe},
    {"home_reset", "", "Return simulated devices to their boot state", .run_locked = reset},
    {"home_version", "[word]", "Name the firmware, and repeat the word",
     .run_locked = show_version},
};

static const own_command *find_own_command(vh_text name)
{
    for (size_t i = 0; i < VH_COUNT(own_commands); i++) {
        if (vh_text_is(name, own_commands[i].name)) {
            return &own_commands[i];
        }
    }
    return NULL;
}

static void end_line(vh_out *out)
{
    if (out->last != '\n') {
        vh_emit_newline(out);
    }
}

static void run_own_command(vh_console *console, const own_command *command, vh_text arguments)
{
    if (command->run_unlocked) {
        command->run_unlocked(console, arguments);
        return;
    }
    const vh_transaction transaction = vh_begin(console->home, VH_FROM_CONSOLE);
    command->run_locked(console, &transaction, arguments);
    end_line(&console->out);
    vh_end(&transaction);
}

/* Runs a command as one transaction, audited unless it only reads. */
static void run_part_command(vh_console *console, const vh_command *command, vh_text arguments)
{
    const vh_transaction transaction = vh_begin(console->home, VH_FROM_CONSOLE);
    vh_outcome outcome = command->run(&transaction, arguments, &console->out);
    if (outcome != VH_OUTCOME_READ) {
        vh_audit_call(&transaction, &(vh_call){vh_text_of(command->name), arguments}, outcome);
    }
    end_line(&console->out);
    vh_end(&transaction);
}

/* `quit` is the port's own command, after which the power may go. */
static void save_before_quit(vh_home *home)
{
    const vh_transaction transaction = vh_begin(home, VH_FROM_CONSOLE);
    vh_store_catch_up(home);
    vh_end(&transaction);
}

void vh_console_init(vh_console *console, vh_home *home, const char *port, vh_out out)
{
    console->out = out;
    console->home = home;
    console->port = port;
    console->takes_asides = false;
    console->intent = (vh_intent){0};
    vh_long_line_init(&console->long_line);
}

bool vh_console_run_whole(vh_console *console, vh_text line)
{
    vh_text name = vh_text_word(&line);
    const own_command *own = find_own_command(name);
    const vh_command *of_part = own ? NULL : vh_home_command(console->home, name);
    if (own) {
        run_own_command(console, own, line);
    } else if (of_part) {
        run_part_command(console, of_part, line);
    } else {
        if (vh_text_is(name, "quit")) {
            save_before_quit(console->home);
        }
        return false;
    }
    vh_home_tick(console->home, &console->out);
    return true;
}

bool vh_console_run(vh_console *console, vh_text line)
{
    vh_line_status status = vh_long_line_take(&console->long_line, &line, &console->out);
    if (status == VH_LINE_ANSWERED) {
        return true;
    }
    bool ran = vh_console_run_whole(console, line);
    vh_long_line_drop(&console->long_line);
    if (!ran && status == VH_LINE_JOINED) {
        vh_refusal(&console->out, VH_ERROR_UNKNOWN_COMMAND,
                   "only the commands of the home can be sent in pieces; see `help`");
        vh_emit_newline(&console->out);
        return true;
    }
    return ran;
}

void vh_console_help_line(vh_out *out, const char *name, const char *arguments, const char *purpose)
{
    size_t column = out->len + HELP_COLUMN;
    vh_emit(out, "  %s %s", name, arguments);
    do {
        vh_out_char(out, ' ');
    } while (out->len < column && !out->overflow);
    vh_emit(out, "%s\n", purpose);
}

void vh_console_help(vh_console *console)
{
    vh_out *out = &console->out;
    for (size_t i = 0; i < VH_COUNT(own_commands); i++) {
        const own_command *own = &own_commands[i];
        vh_console_help_line(out, own->name, own->arguments, own->purpose);
    }
    for (unsigned i = 0; i < console->home->part_count; i++) {
        const vh_command *command = console->home->parts[i].part->commands;
        for (; command && command->name; command++) {
            if (command->purpose) {
                vh_console_help_line(out, command->name, command->arguments, command->purpose);
            }
        }
    }
    vh_console_help_line(out, "more", "<text>|", "Keep a piece of a long line");
    vh_console_help_line(out, "last", "<text>|", "Add its last piece, and run it");
}

void vh_console_refuse_long_line(vh_console *console)
{
    vh_long_line_break(&console->long_line);
    vh_refusal_open(&console->out, VH_ERROR_LINE_TOO_LONG);
    vh_emit(&console->out, VH_DETAIL("nothing ran; the limit is %d bytes") "}\n", VH_MAX_LINE);
}
