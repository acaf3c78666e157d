/* Two slots of bytes that outlast a restart, as a port provides them: files, or blocks of flash. */
#ifndef VH_BASE_STORAGE_H
#define VH_BASE_STORAGE_H

#include "base/text.h"

#define VH_SLOTS 2

typedef enum {
    VH_SLOT_OPEN,
    VH_SLOT_UNUSED, /* as far as the port can tell, nothing was ever written to it */
    VH_SLOT_FAILED, /* it cannot be opened, or it is gone */
} vh_slot_status;

/* Every callback is required and receives `context`. One slot is open at a time. */
typedef struct {
    /* Opens slot 0 or 1 at its start. Opening it for writing may erase it, and never the other. */
    vh_slot_status (*open)(void *context, unsigned slot, bool writing);
    /* The next byte; negative at the end. Anything may follow the bytes that were written. */
    int (*read)(void *context);
    void (*write)(void *context, char byte);
    /* After writing: whether every byte is now safe from a loss of power. */
    bool (*close)(void *context);
    /* Copies both slots to a new backup. Returns its number, counted from 1, or 0 on failure. */
    unsigned (*back_up)(void *context);
    void *context;
} vh_storage;

#endif
