/* Private to the tools: the JSON Schema of their arguments, from the home's kinds and layout. */
#ifndef VH_TOOLS_SCHEMA_H
#define VH_TOOLS_SCHEMA_H

#include "home/layout.h"

typedef struct {
    bool brief; /* no field has a description */
    bool lists; /* the rooms, floors and devices are listed */
} vh_schema_style;

/* These write the members of "properties": for the tool of a kind, and for the two that read. */
void vh_schema_emit_control(vh_out *out, const vh_layout *layout, const vh_kind *kind,
                            vh_schema_style style);
void vh_schema_emit_query(vh_out *out, const vh_layout *layout, vh_schema_style style);
void vh_schema_emit_search(vh_out *out, const vh_layout *layout);

/*
 * Writes those for the fields that some device of the tool has and lets be set. Each has the widest
 * range of any such device, or the choices of all of them.
 */
void vh_schema_emit_fields(vh_out *out, const vh_layout *layout, const vh_kind *kind, bool brief);

/* Whether a choice may be asked for, and is not one that a device only reports. */
bool vh_schema_offers_choice(const vh_field *field, unsigned choice);

/* Writes "pump (水泵)" inside an open JSON string. */
void vh_schema_emit_names(vh_out *out, const vh_label *label);

#endif
