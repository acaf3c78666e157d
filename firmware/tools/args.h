/* The JSON arguments of a tool that sets devices, checked against their kinds. */
#ifndef VH_TOOLS_ARGS_H
#define VH_TOOLS_ARGS_H

#include "home/home.h"
#include "tools/place.h"

/* Bytes for the arguments that vh_args_emit() writes: a place, a device, and every field. */
#define VH_ARGS_SIZE (4 * VH_MAX_ID + 24 + VH_MAX_FIELDS * (2 * VH_MAX_ID + 12))

/*
 * Reads the arguments of the tool that `kind` has. Fills `request`, whose kind may be another one
 * with the same tool; or writes a whole refusal to `out` and returns false.
 *
 * The arguments are "room" (which may be "all" or a floor), "floor", "device" and the fields.
 */
bool vh_args_parse(const vh_transaction *transaction, const vh_kind *kind, vh_text input,
                   vh_request *request, vh_out *out);

/* Writes a request's values, as they were asked for, as JSON members or as " name=value". */
void vh_args_emit_fields(vh_out *out, const vh_request *request, vh_bits fields, bool as_json);

/*
 * Writes the arguments from which vh_args_parse() would make `request`. If no place and name stand
 * for exactly its devices, "device_count" takes the place of "device"; no tool accepts that.
 */
void vh_args_emit(vh_out *out, const vh_layout *layout, const vh_request *request);

/* Writes the detail that names a tool of this home which takes that argument, if there is one. */
void vh_args_emit_other_tool(vh_out *out, const vh_layout *layout, vh_text argument);

#endif
