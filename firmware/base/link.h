/*
 * Stream connections, usually TCP, which a port supplies. The firmware uses them to reach a model
 * and the host's real devices. Several connections may be open at once.
 */
#ifndef VH_BASE_LINK_H
#define VH_BASE_LINK_H

#include "base/text.h"

/* `open`, `send` and `receive` return one of these negative values if they fail. */
enum {
    VH_LINK_TIMEOUT = -1,
    VH_LINK_REFUSED = -2,
    VH_LINK_BROKEN = -3,
    VH_LINK_NO_NETWORK = -4, /* there is no network device, address or route */
    VH_LINK_BAD_HOST = -5,   /* the host is unknown, or this link may not connect to it */
};

/* Every callback is required and receives `context`. Sizes are above 0 and below 2^31. */
typedef struct {
    /* Connects, and returns a handle, which is 0 or more. */
    int (*open)(void *context, const char *host, uint16_t port, uint32_t timeout_ms);
    /* Sends at least one of the bytes, and returns how many it has sent. */
    int (*send)(void *context, int handle, const char *bytes, size_t len, uint32_t timeout_ms);
    /*
     * Returns how many bytes have arrived, or 0 once the peer has closed the connection. After
     * VH_LINK_TIMEOUT the connection must still be usable, and no byte may be lost.
     */
    int (*receive)(void *context, int handle, char *bytes, size_t size, uint32_t timeout_ms);
    /* Called once for each handle, also after `send` or `receive` has failed. */
    void (*close)(void *context, int handle);
    void *context;
} vh_link;

/* Returns the milliseconds until a deadline, or 0 if it has passed. The clock may wrap around. */
static inline uint32_t vh_ms_left(uint32_t deadline, uint32_t now)
{
    return deadline - now <= INT32_MAX ? deadline - now : 0;
}

#endif
