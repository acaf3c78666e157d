#include "base/number.h"

#include "base/json.h"

#define DECIMALS 3
#define PAST_LIMIT (VH_NUMBER_LIMIT + 1)

static uint32_t magnitude_of(int32_t value)
{
    return value < 0 ? 0u - (uint32_t)value : (uint32_t)value;
}

/* A magnitude with the sign of `sign`, held to just past the limit. */
static int32_t with_sign(uint64_t magnitude, int32_t sign)
{
    int32_t held = magnitude > PAST_LIMIT ? PAST_LIMIT : (int32_t)magnitude;
    return sign < 0 ? -held : held;
}

bool vh_number_read(vh_text text, int32_t *value)
{
    if (text.len > 1 && text.at[0] == '+' && vh_is_digit((uint8_t)text.at[1])) {
        text = vh_text_skip(text, 1);
    }
    /* The JSON reader keeps nine digits, so a large number loses its last decimals. */
    vh_json json = vh_json_parse(text);
    uint32_t scale = 1;
    for (unsigned lost = 0; lost <= DECIMALS; lost++, scale *= 10) {
        int32_t digits;
        if (vh_json_number(json, DECIMALS - lost, &digits)) {
            *value = with_sign((uint64_t)magnitude_of(digits) * scale, digits);
            return true;
        }
    }
    return false;
}

void vh_number_emit(vh_out *out, int32_t value, unsigned decimals)
{
    unsigned fraction = magnitude_of(value) % VH_ONE;
    vh_emit(out, "%s%u", value < 0 ? "-" : "", (unsigned)(magnitude_of(value) / VH_ONE));
    for (unsigned place = 0; fraction || place < decimals; place++) {
        fraction *= 10;
        vh_emit(out, "%s%u", place == 0 ? "." : "", fraction / VH_ONE);
        fraction %= VH_ONE;
    }
}

bool vh_range_contains(vh_range range, int32_t value)
{
    return value >= range.min && value <= range.max;
}

int32_t vh_range_round(vh_range range, int32_t value)
{
    if (value == range.min || value == range.max) {
        return value;
    }
    uint32_t step = (uint32_t)range.step;
    return with_sign((magnitude_of(value) + step / 2) / step * step, value);
}

int32_t vh_range_clamp(vh_range range, int32_t value)
{
    if (value < range.min) {
        return range.min;
    }
    return value > range.max ? range.max : value;
}
