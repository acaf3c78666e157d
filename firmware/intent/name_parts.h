/* Indexes the parts of a home's names, and the everyday words that fit them. */
#ifndef VH_INTENT_NAME_PARTS_H
#define VH_INTENT_NAME_PARTS_H

#include "intent/names.h"

/* Stands before each part in the index, so that no part hides a whole name. No sentence has it. */
#define VH_PART_MARK '~'

void vh_name_parts_add(vh_name_index *index, const vh_layout *layout);

#endif
