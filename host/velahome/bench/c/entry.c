/*
 * The least that a board adds, for `bench size`: one home on simulators, behind a byte-wide port.
 * It serves the tools and one conversation or, with WHOLE_FIRMWARE, the shell. It is measured and
 * never run.
 */
#include "console/shell.h"
#include "console/system.h"
#include "tools/tools.h"

#define PORT (*(volatile char *)0x40000000)
#define CLOCK (*(volatile uint32_t *)0x40000004)

_Noreturn void entry(void);

static void no_rival(void *context)
{
    (void)context;
}

static uint32_t now_ms(void *context)
{
    (void)context;
    return CLOCK;
}

static void write_out(void *context, const char *bytes, size_t len)
{
    (void)context;
    while (len--) {
        PORT = *bytes++;
    }
}

#ifdef WHOLE_FIRMWARE

static int link_open(void *context, const char *host, uint16_t port, uint32_t timeout_ms)
{
    (void)context, (void)host, (void)port, (void)timeout_ms;
    return PORT;
}

static int link_send(void *context, int handle, const char *bytes, size_t len, uint32_t timeout_ms)
{
    (void)handle, (void)timeout_ms;
    write_out(context, bytes, len);
    return (int)len;
}

static int link_receive(void *context, int handle, char *bytes, size_t size, uint32_t timeout_ms)
{
    (void)context, (void)handle, (void)size, (void)timeout_ms;
    *bytes = PORT;
    return 1;
}

static void link_close(void *context, int handle)
{
    (void)context, (void)handle;
}

static void serve(vh_home *home, vh_out out)
{
    static vh_shell shell;
    vh_link link = {link_open, link_send, link_receive, link_close, NULL};
    vh_shell_start(&shell, home, "bench", out, link, true);
    while (vh_shell_feed(&shell, PORT)) {
    }
}

#else

static void serve(vh_home *home, vh_out out)
{
    static vh_intent conversation;
    static char line[VH_MAX_LINE];
    size_t len = 0;
    while (len < sizeof line && (line[len] = PORT) != '\n') {
        len++;
    }
    vh_text text = {line, len};
    if (vh_text_take(&text, "tools")) {
        vh_tools_describe_all(&out, home, "parameters");
    } else if (vh_text_take(&text, "call")) {
        vh_text tool = vh_text_word(&text);
        vh_tools_call(home, VH_FROM_MODEL, &(vh_call){tool, text}, &out);
    } else {
        vh_intent_run(&conversation, home, text, &out, &out);
    }
    vh_home_tick(home, &out);
}

#endif

_Noreturn void entry(void)
{
    static vh_system system;
    vh_system_init(&system, (vh_platform){no_rival, no_rival, now_ms, NULL});
    for (;;) {
        serve(&system.home, vh_out_sink(write_out, NULL));
    }
}
