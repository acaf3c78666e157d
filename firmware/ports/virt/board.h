/* QEMU's "virt" machine: GICv2, the PL011 UART, the generic timer and PSCI. */
#ifndef VH_VIRT_BOARD_H
#define VH_VIRT_BOARD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define BOARD_REGISTER(address) (*(volatile uint32_t *)(uintptr_t)(address))

void board_init(void);

/*
 * Idles in WFI until that interrupt is pending or board_now_ms() reaches the deadline, which is
 * less than 2^31 ms away. No handler runs, and no other device's interrupt ends the sleep.
 */
void board_sleep(unsigned interrupt, uint32_t deadline_ms);

/* The same, but input from the UART also ends the sleep. */
void board_sleep_or_input(unsigned interrupt, uint32_t deadline_ms);

uint32_t board_now_ms(void);

/* Whether board_getc() has a byte. */
bool board_has_input(void);

/* Waits until board_getc() has a byte; false if the deadline comes first. */
bool board_await_input(uint32_t deadline_ms);

/* Waits for a byte. */
char board_getc(void);

/* Writes to the UART, with CR before each LF. */
void board_write(const char *bytes, size_t len);

_Noreturn void board_power_off(void);

#endif
