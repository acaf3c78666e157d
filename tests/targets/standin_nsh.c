/*
 * A stand-in for NuttX, which the tests cannot build: a shell with NSH's prompt and one command,
 * PROGRAM, which runs the real firmware. It has no network. Statics outlive the program, as on
 * NuttX.
 */
#include "console/shell.h"
#include "console/system.h"

#define UART_DATA (*(volatile uint32_t *)0x09000000)
#define UART_FLAGS (*(volatile uint32_t *)0x09000018)
#define NOTHING_RECEIVED 0x10

__asm__(".global _start\n_start: mov x0, #0x44000000\n mov sp, x0\n b run_shell");

static char next_byte(void)
{
    while (UART_FLAGS & NOTHING_RECEIVED) {
    }
    return (char)UART_DATA;
}

static void write_out(void *context, const char *bytes, size_t len)
{
    while (len--) {
        UART_DATA = (uint8_t)*bytes++;
    }
}

static void no_lock(void *context)
{
}

static uint32_t no_clock(void *context)
{
    return 0;
}

static int no_network(void *context, const char *host, uint16_t port, uint32_t timeout_ms)
{
    return VH_LINK_NO_NETWORK;
}

static void run_program(vh_out out)
{
    static vh_system system;
    static vh_shell shell;
    vh_platform platform = {no_lock, no_lock, no_clock, NULL};
    vh_system_init(&system, platform);
    vh_shell_start(&shell, &system.home, "stand-in", out, (vh_link){.open = no_network}, true);
    while (vh_shell_feed(&shell, next_byte())) {
    }
}

static vh_text read_line(char *line, size_t size)
{
    size_t len = 0;
    for (char byte; (byte = next_byte()) != '\n';) {
        if (byte == '\x7f') {
            len -= len > 0;
        } else if (len < size) {
            line[len++] = byte;
            write_out(NULL, &byte, 1);
        }
    }
    return (vh_text){line, len};
}

void run_shell(void)
{
    vh_out out = vh_out_sink(write_out, NULL);
    for (;;) {
        char buffer[80];
        vh_emit(&out, "nsh> \x1b[K");
        vh_text line = read_line(buffer, sizeof buffer);
        vh_emit(&out, "\r\n");
        if (vh_text_is(line, PROGRAM)) {
            run_program(out);
        } else if (line.len) {
            vh_emit(&out, "nsh: %.*s: command not found\r\n", VH_TEXT_ARGS(line));
        }
    }
}
