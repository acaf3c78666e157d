/* The JSON Schema of a tool's arguments, from the table of kinds and the home's layout. */
#ifndef VH_TOOLS_SCHEMA_H
#define VH_TOOLS_SCHEMA_H

#include "home/layout.h"

/*
 * Writes the members of "properties" for the tool of a kind, or of VH_NO_KIND. With `brief`, only
 * the arguments that choose a room and a device have a description.
 */
void vh_schema_emit_properties(vh_out *out, const vh_layout *layout, unsigned kind, bool brief);

#endif
