/* What makes a kind valid, whether it comes from a home file or from C. */
#ifndef VH_HOME_KIND_CHECK_H
#define VH_HOME_KIND_CHECK_H

#include "home/definition.h"

/* Whether no kind of the layout has this id or this tool. `tool` may be NULL. */
bool vh_kind_name_is_free(const vh_layout *layout, const char *id, const char *tool);

/* What is wrong with a field of a kind, by itself or beside the fields before it. */
vh_fault vh_kind_check_field(const vh_kind *kind, unsigned index);

/* What is wrong with a range. */
const char *vh_range_check(vh_range range);

/* Whether a whole kind can join the layout. */
bool vh_kind_is_valid(const vh_layout *layout, const vh_kind *kind);

#endif
