/* Private to the tools: the filters of smart_device_query. Each keeps some of `devices`. */
#ifndef VH_TOOLS_FILTERS_H
#define VH_TOOLS_FILTERS_H

#include "home/home.h"

/*
 * Those with `text` in their id or in one of their names. If there are none: those for which each
 * word of `text` is in a name of the device, of its kind or of its room, or is what it measures.
 */
vh_set vh_filter_by_name(const vh_layout *layout, vh_set devices, vh_text text);

/* Those of a kind with that id or name. False if there is no such kind. */
bool vh_filter_by_kind(const vh_layout *layout, vh_set *devices, vh_text name);

/*
 * Those that are "on", "off" or "unavailable", or that have a field at the choice with that id or
 * name. False if no kind has such a choice.
 */
bool vh_filter_by_state(const vh_home *home, vh_set *devices, vh_text name);

#endif
