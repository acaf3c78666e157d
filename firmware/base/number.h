/* Numbers with three decimals, kept as whole thousandths: 25.8 is 25800. There are no floats. */
#ifndef VH_BASE_NUMBER_H
#define VH_BASE_NUMBER_H

#include "base/out.h"

#define VH_ONE 1000
#define VH_WHOLE(number) ((int32_t)(number) * VH_ONE)

/* No range reaches past this, in either direction. */
#define VH_NUMBER_LIMIT VH_WHOLE(2000000)

/*
 * Reads a number as JSON spells it, or with a '+' before it. One between the limit and 10^9 is read
 * as just past the limit, which no range holds.
 */
bool vh_number_read(vh_text text, int32_t *value);

/* Writes a number with as many decimals as it needs, and at least `decimals`. */
void vh_number_emit(vh_out *out, int32_t value, unsigned decimals);

/* The values from `min` to `max`. Those that can be set are `min`, `max`, and multiples of `step`.
 */
typedef struct {
    int32_t min, max, step;
} vh_range;

bool vh_range_contains(vh_range range, int32_t value);

/* The nearest multiple of the step, which may lie outside the range. Halves go away from zero. */
int32_t vh_range_round(vh_range range, int32_t value);

int32_t vh_range_clamp(vh_range range, int32_t value);

#endif
