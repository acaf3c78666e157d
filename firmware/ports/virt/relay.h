/* The link and the storage, through the host. host/velahome/targets/relay.py describes the frames.
 */
#ifndef VH_VIRT_RELAY_H
#define VH_VIRT_RELAY_H

#include "base/link.h"
#include "base/storage.h"

/* Without a virtio-console, or a relay behind it, opening gives VH_LINK_NO_NETWORK. */
vh_link relay_link(void);

/* Sleeps until that handle is readable, the UART has input, or the time is over. */
void relay_watch(int handle, uint32_t timeout_ms);

/* Fills in the storage, and returns whether the host has a folder for it. */
bool relay_storage(vh_storage *storage);

#endif
