ENTRY(_start)

SECTIONS
{
    . = 0x40200000; /* RAM starts at 0x40000000, where QEMU puts the device tree */
    .text : { KEEP(*(.text.start)) *(.text*) }
    .rodata : { *(.rodata*) }
    . = ALIGN(4096); /* TCG retranslates code whenever a page that holds some is written */
    .data : { *(.data*) }
    .bss (NOLOAD) : ALIGN(16) {
        bss_start = .;
        *(.bss*)
        . = ALIGN(16);
        bss_end = .;
        . += 64K;
        stack_top = .;
    }
    /DISCARD/ : { *(.eh_frame*) *(.comment) }
}
