/* The part of a sentence that makes it a timer, a rule or a preference. */
#ifndef VH_INTENT_DEFERRAL_H
#define VH_INTENT_DEFERRAL_H

#include "intent/parser.h"

/* Takes that part out of the tokens, into p->deferral. False if there is none that is clear. */
bool vh_take_deferral(parser *p);

static inline bool vh_is_cue(const vh_token *token, int cue)
{
    return token->meaning == VH_W_CONDITION && token->value == cue;
}

/* Removes such a part from the tokens, unless it stands between two actions: 打开十分钟后调暗. */
bool vh_cut_deferral(parser *p, vh_token *from, const vh_token *to);

/* Gives the plan a step that is about no device. A long argument is cut short. */
void vh_set_last_step(vh_plan *plan, const char *verb, vh_text argument);

/* The command that keeps the steps; NULL if this firmware lacks it. */
const vh_command *vh_deferral_command(const vh_home *home, const vh_deferral *deferral);

/* Once the rest is planned: whether all of it can be kept, and was meant to be. */
bool vh_check_deferral(parser *p);

#endif
