/* What a question asks of each device. vh_plan_question() is in questions.c too. */
#ifndef VH_INTENT_QUESTIONS_H
#define VH_INTENT_QUESTIONS_H

#include "intent/plan.h"

/* The fields of a device that a question asks about. */
vh_bits vh_asked_fields(const vh_home *home, const vh_question *question, unsigned device);

#endif
