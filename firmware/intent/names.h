/* The home's own words: the names of its rooms, devices, kinds, fields, choices and units. */
#ifndef VH_INTENT_NAMES_H
#define VH_INTENT_NAMES_H

#include "home/layout.h"
#include "home/name_index.h"

/* Fills the index from the layout, unless it is up to date. */
void vh_names_renew(vh_name_index *index, const vh_layout *layout);

/* The length of the longest name, or plural of one, that starts normalised `text`; or 0. */
size_t vh_names_match(const vh_name_index *index, const char *text, vh_key *key);

/* The first sense of that type, or NULL. Unless `kind` is NULL, the sense must be about it. */
const vh_name *vh_names_find(const vh_name_index *index, vh_key key, vh_name_type type,
                             const vh_kind *kind);

/* The devices of every sense of that type. */
vh_set vh_names_devices(const vh_name_index *index, vh_key key, vh_name_type type);

#endif
