/* Fills in the places of a template; templates.h lists them. */
#ifndef VH_INTENT_WRITER_H
#define VH_INTENT_WRITER_H

#include "intent/templates.h"

typedef struct {
    vh_out *out; /* inside an open JSON string */
    const vh_layout *layout;
    const vh_plan *plan;           /* NULL for an example */
    const vh_templates *templates; /* in the plan's language */

    /* What the template is about, as far as it has such places. */
    const vh_device *device;
    const vh_state *state;
    unsigned field;
    unsigned count, total;
    const char *text;
    bool runs_on; /* the template goes on from "Yes, ", and so starts in lower case */
} vh_writer;

void vh_write_template(const vh_writer *writer, const char *template);

#endif
