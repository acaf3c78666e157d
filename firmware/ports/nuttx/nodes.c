#include "ports/nuttx/drivers.h"

#ifdef CONFIG_BUILD_FLAT

#include <string.h>

#include "ports/nuttx/nodes.h"

#define TEXT_OF(number) #number
#define SPELT(macro) TEXT_OF(macro)

static vh_node nodes[VH_MAX_NODES];

static vh_node *free_place(void)
{
    for (unsigned i = 0; i < VH_MAX_NODES; i++) {
        if (!nodes[i].binding) {
            return &nodes[i];
        }
    }
    return NULL;
}

const char *vh_node_add(vh_binding *binding, unsigned field, const char *folder, vh_text name)
{
    vh_node *node = free_place();
    if (!node) {
        return "The NuttX drivers serve at most " SPELT(
            VH_MAX_NODES) " fields. Raise VH_MAX_NODES.";
    }
    vh_out path = vh_out_buffer(node->path, sizeof node->path);
    vh_out_raw(&path, vh_text_of(folder));
    vh_out_raw(&path, name);
    if (path.overflow) {
        return "The path of a device node has at most 47 bytes. Register it by a shorter name.";
    }
    node->binding = binding;
    node->field = field;
    node->next = binding->context;
    binding->context = node;
    return NULL;
}

bool vh_node_is_shared(const vh_node *node)
{
    for (unsigned i = 0; i < VH_MAX_NODES; i++) {
        const vh_node *other = &nodes[i];
        if (other != node && other->binding && strcmp(other->path, node->path) == 0) {
            return true;
        }
    }
    return false;
}

bool vh_node_open(vh_node *node, int flags)
{
    if (!node->is_open) {
        node->is_open = file_open(&node->file, node->path, flags) >= 0;
    }
    return node->is_open;
}

static void release(vh_node *node)
{
    if (node->is_open) {
        file_close(&node->file);
    }
    node->is_open = false;
    node->binding = NULL;
}

void vh_nodes_release(vh_binding *binding)
{
    for (vh_node *node = binding->context; node; node = node->next) {
        release(node);
    }
    binding->context = NULL;
}

void vh_nodes_release_all(void)
{
    for (unsigned i = 0; i < VH_MAX_NODES; i++) {
        release(&nodes[i]);
    }
}

#endif
