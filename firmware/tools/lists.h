/*
 * Keeps what a model reads from growing with the home. In a large home, the prompt and the schemas
 * name no room or device, and lists in results are cut. They point to smart_device_query instead.
 */
#ifndef VH_TOOLS_LISTS_H
#define VH_TOOLS_LISTS_H

#include "home/layout.h"

/* A home is large if it has more than either of these. */
#define VH_MODEST_DEVICES 48
#define VH_MODEST_ROOMS 16

#define VH_LIST_LENGTH 16 /* the most items of one list in a large home */

bool vh_is_large_home(const vh_layout *layout);

/* Those of some devices or rooms that a list may show: all of them, or the first few. */
vh_set vh_list_shown(const vh_layout *layout, vh_set members);

/* Whether that is fewer than all. */
bool vh_list_is_cut(const vh_layout *layout, vh_set members);

/* Closes the array `name`. If it was cut, adds the member "<name>_total". */
void vh_list_close(vh_out *out, const char *name, const vh_layout *layout, vh_set members);

/* Writes the member "hint", which points to smart_device_query. */
void vh_list_emit_hint(vh_out *out);

#endif
