/* Questions about when and why a device last changed, answered from home/changes.h. */
#ifndef VH_INTENT_HISTORY_QUESTIONS_H
#define VH_INTENT_HISTORY_QUESTIONS_H

#include "intent/meta_command.h"

/*
 * Reads normalised text as such a question; false if it is none. Where several devices fit, the
 * meta command is about the one that was the last to change in that way.
 */
bool vh_history_question_read(vh_meta_command *meta, const vh_home *home, vh_text text);

/* Writes the answer inside an open JSON string. It says so if there is no record. */
void vh_history_question_answer(vh_out *out, vh_home *home, const vh_meta_command *meta);

#endif
