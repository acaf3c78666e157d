/* The form of a question: whether, which, how many, any, all, or where a reading is highest. */
#ifndef VH_INTENT_FORMS_H
#define VH_INTENT_FORMS_H

#include "intent/parser.h"

/* Sets the form and the state of a question, and the devices where only the state tells them. */
void vh_read_form(const parser *p, const vh_clause *clause, vh_question *question);

/* Whether a question of this form looks through the whole home unless it names a room. */
static inline bool vh_form_searches(vh_form form)
{
    return form >= VH_FORM_WHICH;
}

#endif
