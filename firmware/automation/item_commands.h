/* Adds, finds and removes an item of any type: a scene, a timer, a rule and so on. */
#ifndef VH_AUTOMATION_ITEM_COMMANDS_H
#define VH_AUTOMATION_ITEM_COMMANDS_H

#include "home/home.h"

/* The listings, `cancel` and `expire`. */
extern const vh_part vh_automations_part;

/* Keeps the draft, if the policy does not deny it, and writes the new item or the refusal. */
vh_outcome vh_keep_draft(const vh_transaction *transaction, vh_item_type type, vh_out *out);

/* As vh_items_find(), but writes a refusal where there is none. */
vh_item *vh_require_item(vh_home *home, vh_bits types, vh_text name, vh_out *out);

/* Removes an item whose type is in a bit set. */
vh_outcome vh_remove_item(const vh_transaction *transaction, vh_bits types, vh_text name,
                          vh_out *out);

/* Reads "90", "90s", "10m", "2h" or "7d", up to 366 days, as ticks; or writes a refusal. */
bool vh_read_duration(vh_text text, uint32_t *ticks, vh_out *out);

#endif
