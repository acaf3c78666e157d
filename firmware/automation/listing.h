/* Items as JSON. */
#ifndef VH_AUTOMATION_LISTING_H
#define VH_AUTOMATION_LISTING_H

#include "home/home.h"

/* Writes an item as members of an open JSON object. */
void vh_item_emit(vh_out *out, const vh_transaction *transaction, const vh_item *item);

/* Opens the line that the firmware prints unasked about an item, for the caller to close. */
void vh_item_open_event(vh_out *out, const char *event, const vh_item *item);

/*
 * Writes {"ok":true,<name>:[...]} with a page of the items whose type is in a bit set. If more
 * follow, "next" is the number to give in `arguments` as "from <number>".
 */
vh_outcome vh_list_items(const vh_transaction *transaction, const char *name, vh_bits types,
                         vh_text arguments, vh_out *out);

#endif
