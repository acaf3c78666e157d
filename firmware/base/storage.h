/*
 * Storage that survives a restart, which a port may supply. It has two slots, such as two files or
 * two areas of flash. The firmware writes each save to both slots, one after the other.
 */
#ifndef VH_BASE_STORAGE_H
#define VH_BASE_STORAGE_H

#include "base/text.h"

#define VH_SLOTS 2

typedef enum {
    VH_SLOT_OPEN,   /* the slot is ready to be read or written */
    VH_SLOT_UNUSED, /* as far as the port can tell, nothing was ever written to it */
    VH_SLOT_FAILED, /* it cannot be opened, or it is gone */
} vh_slot_status;

/* Every callback is required and receives `context`. One slot is open at a time. */
typedef struct {
    /* Opens slot 0 or 1 at its start. For writing, it may erase that slot, but not the other. */
    vh_slot_status (*open)(void *context, unsigned slot, bool writing);
    /*
     * Returns the next byte, or a negative value at the end of the slot. Any bytes may follow those
     * that were written, so the port need not store their number.
     */
    int (*read)(void *context);
    /* Appends one byte. If that fails, `close` must return false. */
    void (*write)(void *context, char byte);
    /* Closes the slot. After writing, returns whether every byte would survive a loss of power. */
    bool (*close)(void *context);
    /* Copies both slots to a new backup. Returns its number, counted from 1, or 0 on failure. */
    unsigned (*back_up)(void *context);
    void *context;
} vh_storage;

#endif
