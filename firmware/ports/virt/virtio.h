/* A byte stream to the host: port 0 of a virtio-console on the legacy MMIO transport. */
#ifndef VH_VIRT_VIRTIO_H
#define VH_VIRT_VIRTIO_H

#include "base/text.h"

/* False if the machine has no such device; the other functions must not be called then. */
bool virtio_init(void);

/* Sends both parts at once, so that no reset falls between them. `head` is not empty. */
bool virtio_write(vh_text head, vh_text tail, uint32_t deadline_ms);

/* Sleeps until a byte arrives. Returns it, or -1 at the deadline. */
int virtio_read(uint32_t deadline_ms);

/* Sleeps until virtio_read() has a byte. False if the deadline or the UART's input comes first. */
bool virtio_await_byte(uint32_t deadline_ms);

#endif
