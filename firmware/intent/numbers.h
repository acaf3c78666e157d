#ifndef VH_INTENT_NUMBERS_H
#define VH_INTENT_NUMBERS_H

#include "intent/tokens.h"

/*
 * Reads the quantity that starts normalised `text`, with its unit: "22.5 °c", "twenty two",
 * "half", "百分之五十", "二十六度半". Fills in the token's meaning, value and unit; the meaning is
 * TIME for an hour of the day. Returns the length read, or 0.
 */
size_t vh_read_quantity(const char *text, vh_token *token);

/* Reads a whole number in digits or in English words. Returns the length read, or 0. */
size_t vh_read_whole(const char *text, int32_t *number);

#endif
