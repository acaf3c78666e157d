/*
 * Copies a JSON reply into a buffer as it arrives, and leaves out reasoning that is too long for
 * it.
 *
 * A model may think for many times the length of its answer. Members whose names start with
 * "reasoning" may together take three quarters of the buffer; one that goes past that becomes null.
 * Text that is not JSON passes unchanged.
 */
#ifndef VH_AGENT_REASONING_H
#define VH_AGENT_REASONING_H

#include "base/out.h"

/* Start it zeroed. */
typedef struct {
    bool in_string, escaped;
    bool in_reasoning, dropping;
    unsigned depth;      /* of containers inside the reasoning member */
    size_t string_start; /* of the latest string, in the buffer */
    size_t value_start;  /* of the reasoning member's value */
    size_t kept;         /* bytes of reasoning so far */
} vh_reasoning_filter;

void vh_reasoning_filter_put(vh_reasoning_filter *filter, vh_out *buffer, char byte);

#endif
