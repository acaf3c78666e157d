/* Sentences that work in this home, for "help" and for a refusal's `supported_examples`. */
#ifndef VH_INTENT_HELP_H
#define VH_INTENT_HELP_H

#include "intent/writer.h"

bool vh_asks_for_help(vh_text sentence);

/* Writes the examples, each in quotation marks, into a reply. */
void vh_write_examples(const vh_writer *writer);

/* Writes the examples of both languages as a JSON array. */
void vh_emit_examples(vh_out *out, const vh_layout *layout);

#endif
