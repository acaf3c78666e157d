/* Warm and cold, low and high, bright and dark: each may be a value, a mode or a direction. */
#ifndef VH_INTENT_ADJECTIVES_H
#define VH_INTENT_ADJECTIVES_H

#include "intent/reader.h"

/* `direction` is 1 for warmer and -1 for cooler. */
void vh_read_warmer(reader *r, int direction);

void vh_read_thermal(reader *r, const vh_token *token);
void vh_read_speed(reader *r, const vh_token *token);
void vh_read_shade(reader *r, const vh_token *token);

/* "Warm it up to 24" starts heating, and "cool it down to 24" cooling, if no AC is named. */
void vh_read_thermal_goal(reader *r, int direction);

#endif
