/* Private to the tools: which kinds and devices a tool serves. A kind stands for its tool. */
#ifndef VH_TOOLS_SERVED_H
#define VH_TOOLS_SERVED_H

#include "home/layout.h"

/* The first kind that has the tool of that name, and of which the home has a device; or NULL. */
const vh_kind *vh_served_kind(const vh_layout *layout, vh_text tool);

/* Whether `other` has the same tool as `kind`. */
bool vh_served_together(const vh_kind *kind, const vh_kind *other);

/* Whether another kind has the same tool, even if the home has no device of that kind. */
bool vh_served_with_others(const vh_layout *layout, const vh_kind *kind);

/* All devices that the tool of this kind serves. */
vh_set vh_served_devices(const vh_layout *layout, const vh_kind *kind);

/* The fields that at least one of these devices has. They must be of one kind. */
vh_bits vh_served_fields(const vh_layout *layout, vh_set devices);

#endif
