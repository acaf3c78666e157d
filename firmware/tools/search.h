/* Private to the tools: smart_device_query, which finds devices and reads them in pages. */
#ifndef VH_TOOLS_SEARCH_H
#define VH_TOOLS_SEARCH_H

#include "home/home.h"

#define VH_PAGE_LENGTH 20 /* devices; a page has fewer if the output has no room for them */

/* Whether the home offers the tool. It is inline, so that a build with no homes drops the tool. */
static inline bool vh_search_is_offered(const vh_home *home)
{
    return !vh_layout_is_default(&home->layout);
}

/* Reads the tool's arguments alone. False after writing a whole refusal. */
bool vh_search_read(const vh_home *home, vh_text input, vh_set *devices, uint32_t *from,
                    vh_out *out);

/* Writes one JSON object. If more devices follow, its "next" is the "from" of the next page. */
vh_outcome vh_search_run(const vh_home *home, vh_text input, vh_out *out);

/* Writes the ids of the kinds of which the home has a device, as a JSON array. */
void vh_search_emit_kinds(vh_out *out, const vh_layout *layout);

#endif
