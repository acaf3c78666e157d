/* Entry at EL1 with the MMU off, as QEMU's -kernel leaves an ELF. */
    .section .text.start, "ax"
    .global _start
_start:
    mov x0, #(3 << 20) /* FPEN: the compiler copies structures through SIMD registers */
    msr cpacr_el1, x0
    mrs x0, sctlr_el1
    orr x0, x0, #2 /* fault on unaligned access, as silicon does without an MMU and QEMU 7 does not */
    msr sctlr_el1, x0
    adr x0, vectors
    msr vbar_el1, x0
    isb
    ldr x0, =stack_top
    mov sp, x0
    ldr x0, =bss_start /* a warm reset keeps RAM */
    ldr x1, =bss_end
1:  cmp x0, x1
    b.hs 2f
    stp xzr, xzr, [x0], #16
    b 1b
2:  b virt_main

/* Interrupts stay masked, and only wake WFI, so every exception is a fault. */
    .balign 2048
vectors:
    .rept 16
    .balign 128
    b fault
    .endr
fault:
    ldr x0, =stack_top
    mov sp, x0
    mrs x0, esr_el1
    mrs x1, elr_el1
    b virt_fault
