#include "ports/virt/board.h"

#include "base/link.h"

#define GICD_CTLR BOARD_REGISTER(0x08000000)
#define GICD_ISENABLER(n) BOARD_REGISTER(0x08000100 + 4 * (n))
#define GICD_ICENABLER(n) BOARD_REGISTER(0x08000180 + 4 * (n))
#define GICC_CTLR BOARD_REGISTER(0x08010000)
#define GICC_PMR BOARD_REGISTER(0x08010004)

#define UART_DR BOARD_REGISTER(0x09000000)
#define UART_FR BOARD_REGISTER(0x09000018)
#define UART_LCR_H BOARD_REGISTER(0x0900002C)
#define UART_CR BOARD_REGISTER(0x09000030)
#define UART_IMSC BOARD_REGISTER(0x09000038)
#define UART_INTERRUPT 33
#define FR_RX_EMPTY 0x10
#define FR_TX_FULL 0x20
#define LCR_8_BITS_FIFO 0x70 /* the FIFO makes input ten times faster */
#define CR_ENABLE_RX_TX 0x301
#define IMSC_RX_AND_TIMEOUT 0x50

#define TIMER_INTERRUPT 27
#define TIMER_ENABLE UINT64_C(1)
#define HOUR_MS 3600000u

#define PSCI_SYSTEM_OFF 0x84000008

void board_init(void)
{
    UART_LCR_H = LCR_8_BITS_FIFO;
    UART_CR = CR_ENABLE_RX_TX;
    UART_IMSC = IMSC_RX_AND_TIMEOUT;
    GICD_CTLR = 1;
    GICC_PMR = 0xFF;
    GICC_CTLR = 1;
    GICD_ISENABLER(0) = 1u << TIMER_INTERRUPT;
}

static uint64_t ticks_per_ms(void)
{
    uint64_t hertz;
    __asm__("mrs %0, cntfrq_el0" : "=r"(hertz));
    return hertz / 1000;
}

static uint64_t uptime_ms(void)
{
    uint64_t ticks;
    __asm__ volatile("mrs %0, cntvct_el0" : "=r"(ticks));
    return ticks / ticks_per_ms();
}

uint32_t board_now_ms(void)
{
    return (uint32_t)uptime_ms();
}

void board_sleep(unsigned interrupt, uint32_t deadline_ms)
{
    uint64_t now = uptime_ms();
    uint64_t alarm = (now + vh_ms_left(deadline_ms, (uint32_t)now)) * ticks_per_ms();
    GICD_ISENABLER(interrupt / 32) = 1u << interrupt % 32;
    __asm__ volatile("msr cntv_cval_el0, %0; msr cntv_ctl_el0, %1; isb; dsb sy; wfi;"
                     "msr cntv_ctl_el0, xzr" ::"r"(alarm),
                     "r"(TIMER_ENABLE)
                     : "memory");
    GICD_ICENABLER(interrupt / 32) = 1u << interrupt % 32;
}

void board_sleep_or_input(unsigned interrupt, uint32_t deadline_ms)
{
    GICD_ISENABLER(UART_INTERRUPT / 32) = 1u << UART_INTERRUPT % 32;
    board_sleep(interrupt, deadline_ms);
    GICD_ICENABLER(UART_INTERRUPT / 32) = 1u << UART_INTERRUPT % 32;
}

bool board_has_input(void)
{
    return !(UART_FR & FR_RX_EMPTY);
}

bool board_await_input(uint32_t deadline_ms)
{
    while (!board_has_input()) {
        if (!vh_ms_left(deadline_ms, board_now_ms())) {
            return false;
        }
        board_sleep(UART_INTERRUPT, deadline_ms);
    }
    return true;
}

char board_getc(void)
{
    while (!board_await_input(board_now_ms() + HOUR_MS)) {
    }
    return (char)UART_DR;
}

static void put(char byte)
{
    while (UART_FR & FR_TX_FULL) {
    }
    UART_DR = (uint8_t)byte;
}

void board_write(const char *bytes, size_t len)
{
    for (size_t i = 0; i < len; i++) {
        if (bytes[i] == '\n') {
            put('\r');
        }
        put(bytes[i]);
    }
}

_Noreturn void board_power_off(void)
{
    register uint64_t function __asm__("x0") = PSCI_SYSTEM_OFF;
    __asm__ volatile("hvc #0" : "+r"(function));
    for (;;) {
        __asm__ volatile("wfi");
    }
}
