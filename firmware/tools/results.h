/* Tool results and rooms' states as JSON. Call inside a transaction. */
#ifndef VH_TOOLS_RESULTS_H
#define VH_TOOLS_RESULTS_H

#include "home/write.h"

/* Writes the whole result of the latest vh_write(). Many devices are counted, and not listed. */
void vh_result_emit(vh_out *out, const vh_home *home, const vh_request *request,
                    const vh_result *result);

/* Opens the refusal for a write that failed, for the caller to add to and close. */
void vh_result_emit_failure(vh_out *out, const vh_home *home, const vh_result *result);

/* Writes a room as the member "state", or VH_ALL_ROOMS as "states", however large they are. */
void vh_result_emit_rooms(vh_out *out, const vh_home *home, unsigned room);

/* Writes some rooms as the member "states". */
void vh_result_emit_states(vh_out *out, const vh_home *home, vh_set rooms);

/*
 * Writes the paths of devices as the array `name`, a member of an open JSON object. A long list is
 * cut, and followed by a member "<name>_total".
 */
void vh_result_emit_paths(vh_out *out, const char *name, const vh_layout *layout, vh_set devices);

/* Writes the user's preferences as steps, inside an open JSON string. */
void vh_result_emit_preferences(vh_out *out, vh_home *home);

#endif
