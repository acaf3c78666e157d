/* velahome as a bare-metal arm64 image. */
#include "console/shell_loop.h"
#include "console/system.h"
#include "ports/virt/board.h"
#include "ports/virt/relay.h"

/* Called from start.S. */
_Noreturn void virt_main(void);
_Noreturn void virt_fault(uint32_t syndrome, uint32_t address);

/* One core and no interrupt handlers: nothing can run while the home is in use. */
static void no_rival(void *context)
{
    (void)context;
}

static uint32_t now_ms(void *context)
{
    (void)context;
    return board_now_ms();
}

static void write_out(void *context, const char *bytes, size_t len)
{
    (void)context;
    board_write(bytes, len);
}

/* Returns false when it is time for a tick. */
static bool await_input(vh_idle_wait wait)
{
    if (wait.handle < 0 || board_has_input()) {
        return board_await_input(board_now_ms() + wait.timeout_ms);
    }
    relay_watch(wait.handle, wait.timeout_ms);
    return board_has_input();
}

static int read_input(void *system, uint32_t wait_ms)
{
    return await_input(vh_system_input_wait(system, wait_ms)) ? (uint8_t)board_getc()
                                                              : VH_INPUT_NONE;
}

_Noreturn void virt_main(void)
{
    static vh_system system;
    static vh_shell shell;
    static vh_shell_loop loop;

    board_init();
    vh_platform platform = {no_rival, no_rival, now_ms, NULL};
    vh_system_init(&system, platform);
    vh_system_set_link(&system, relay_link());
    vh_storage storage;
    if (relay_storage(&storage)) {
        vh_system_set_storage(&system, storage);
    }
    vh_shell_start(&shell, &system.home, "virt", vh_out_sink(write_out, NULL), relay_link(), true);
    vh_shell_loop_run(&loop, &shell, read_input, &system);
    board_power_off();
}

static void emit_hex(vh_out *out, uint32_t value)
{
    for (int shift = 28; shift >= 0; shift -= 4) {
        vh_emit(out, "%.*s", 1, &"0123456789abcdef"[value >> shift & 0xF]);
    }
}

_Noreturn void virt_fault(uint32_t syndrome, uint32_t address)
{
    vh_out out = vh_out_sink(write_out, NULL);
    vh_emit(&out, "\nvelahome fault: ESR 0x");
    emit_hex(&out, syndrome);
    vh_emit(&out, " at 0x");
    emit_hex(&out, address);
    vh_emit(&out, "\n");
    board_power_off();
}
