/* The device nodes, such as /dev/gpio0, that the NuttX drivers hold: one for each bound field. */
#ifndef VH_PORTS_NUTTX_NODES_H
#define VH_PORTS_NUTTX_NODES_H

#include <nuttx/fs/fs.h>

#include "home/driver.h"

#ifndef VH_MAX_NODES
#define VH_MAX_NODES 64
#endif

typedef struct vh_node {
    const vh_binding *binding; /* NULL while this place is free */
    struct vh_node *next;      /* of the same device; the first is the binding's context */
    unsigned field;
    char path[48];
    bool is_open;
    struct file file; /* unlike a descriptor, it belongs to no task */
} vh_node;

/*
 * Gives a field the node `folder` + `name`, not yet open, and makes it the first of its device.
 * Returns NULL, or a sentence that says what is wrong.
 */
const char *vh_node_add(vh_binding *binding, unsigned field, const char *folder, vh_text name);

/* Whether another field has a node of the same path. */
bool vh_node_is_shared(const vh_node *node);

/* Opens the node, unless it is open. Returns whether it then is. */
bool vh_node_open(vh_node *node, int flags);

/* Closes a device's nodes, and frees their places. It serves as a driver's `close`. */
void vh_nodes_release(vh_binding *binding);

void vh_nodes_release_all(void);

#endif
