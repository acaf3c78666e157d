/* Chooses among the devices that fit a word, by the speaker's room and by what they are doing. */
#ifndef VH_INTENT_CHOOSING_H
#define VH_INTENT_CHOOSING_H

#include "intent/parser.h"

/* In each function, `word` is the token that names the devices, or NULL if the action implies them.
 */

/* Whether the sentence asks for every device that fits: a plural, "all" or "both". */
bool vh_wants_each(const parser *p, const vh_token *word);

/*
 * The rooms in which a command acts on `fitting`. `said` are those that the sentence gives, if any.
 * Empty if the speaker must choose; `fitting` then holds the devices to choose from.
 */
vh_set vh_choose_rooms(const parser *p, const vh_clause *clause, const vh_token *word, vh_set said,
                       vh_set *fitting);

/* Leaves out what can only be read, such as "fridge power" beside "fridge", unless that is all. */
vh_set vh_choose_settable(const vh_layout *layout, vh_set devices);

/* For "pause" and "volume up": those of several players that are in use. Otherwise empty. */
vh_set vh_choose_players(const parser *p, const vh_token *word, vh_set devices);

#endif
