#include "base/json.h"

#define NUMBER_LIMIT 1000000000u
#define EXPONENT_LIMIT 100000 /* beyond any count of digits that could offset it */

#define ABSENT VH_TEXT("")

static char peek(const vh_text *text)
{
    return text->len ? text->at[0] : '\0';
}

static bool take(vh_text *text, char wanted)
{
    if (peek(text) != wanted) {
        return false;
    }
    *text = vh_text_skip(*text, 1);
    return true;
}

/* Skips white space, then takes `wanted` if it is next. */
static bool take_token(vh_text *text, char wanted)
{
    while (vh_is_blank(peek(text))) {
        *text = vh_text_skip(*text, 1);
    }
    return take(text, wanted);
}

static bool take_digits(vh_text *text)
{
    size_t before = text->len;
    while (vh_is_digit((uint8_t)peek(text))) {
        *text = vh_text_skip(*text, 1);
    }
    return text->len < before;
}

static bool take_literal(vh_text *text, const char *literal)
{
    while (*literal && take(text, *literal)) {
        literal++;
    }
    return *literal == '\0';
}

static bool take_number(vh_text *text)
{
    take(text, '-');
    if (!take(text, '0') && !take_digits(text)) {
        return false;
    }
    if (take(text, '.') && !take_digits(text)) {
        return false;
    }
    if (!take(text, 'e') && !take(text, 'E')) {
        return true;
    }
    if (!take(text, '+')) {
        take(text, '-');
    }
    return take_digits(text);
}

/* Takes what follows a backslash; returns the UTF-16 unit that it spells, or VH_UTF8_BAD. */
static uint32_t take_escape(vh_text *text)
{
    static const char pairs[] = "\"\"\\\\//b\bf\fn\nr\rt\t";
    for (const char *pair = pairs; *pair; pair += 2) {
        if (take(text, pair[0])) {
            return (uint32_t)pair[1];
        }
    }
    if (!take(text, 'u')) {
        return VH_UTF8_BAD;
    }
    uint32_t unit = 0;
    for (int i = 0; i < 4; i++) {
        int digit = vh_hex_digit(peek(text));
        if (digit < 0) {
            return VH_UTF8_BAD;
        }
        unit = unit << 4 | (uint32_t)digit;
        *text = vh_text_skip(*text, 1);
    }
    return unit;
}

/* Takes the rest of a string whose opening quote is gone. */
static bool take_string_tail(vh_text *text)
{
    while (text->len) {
        uint32_t c = vh_utf8_next(text);
        if (c == '"') {
            return true;
        }
        if (c < 0x20 || c == VH_UTF8_BAD || (c == '\\' && take_escape(text) == VH_UTF8_BAD)) {
            return false;
        }
    }
    return false;
}

static bool take_scalar(vh_text *text)
{
    if (take(text, '"')) {
        return take_string_tail(text);
    }
    char first = peek(text);
    const char *literal = first == 't'   ? "true"
                          : first == 'f' ? "false"
                          : first == 'n' ? "null"
                                         : NULL;
    return literal ? take_literal(text, literal) : take_number(text);
}

static bool take_key(vh_text *text)
{
    return take_token(text, '"') && take_string_tail(text) && take_token(text, ':');
}

/* Takes one value of any type. The open containers are a stack of bits: 1 for an object. */
static bool take_value(vh_text *text)
{
    uint32_t objects = 0;
    unsigned depth = 0;
    for (;;) {
        if ((objects & 1) && !take_key(text)) {
            return false;
        }
        bool object = take_token(text, '{');
        if (object || take(text, '[')) {
            if (depth == VH_JSON_MAX_DEPTH) {
                return false;
            }
            if (!take_token(text, object ? '}' : ']')) {
                objects = objects << 1 | object;
                depth++;
                continue;
            }
        } else if (!take_scalar(text)) {
            return false;
        }
        while (depth && take_token(text, objects & 1 ? '}' : ']')) {
            objects >>= 1;
            depth--;
        }
        if (depth == 0) {
            return true;
        }
        if (!take(text, ',')) {
            return false;
        }
    }
}

static vh_json next_value(vh_text *text)
{
    const char *start = text->at;
    if (!take_value(text)) {
        return ABSENT;
    }
    return vh_text_trim((vh_text){start, (size_t)(text->at - start)});
}

vh_json vh_json_parse(vh_text text)
{
    vh_json value = next_value(&text);
    return vh_text_trim(text).len ? ABSENT : value;
}

bool vh_json_is_object(vh_text text)
{
    vh_json value = vh_json_parse(text);
    return peek(&value) == '{';
}

vh_json_type vh_json_type_of(vh_json value)
{
    char first = peek(&value);
    if (first == '-' || vh_is_digit((uint8_t)first)) {
        return VH_JSON_NUMBER;
    }
    return first == 'f' ? VH_JSON_BOOL : (vh_json_type)first;
}

bool vh_json_next(vh_text *rest, vh_json *key, vh_json *value)
{
    if (!take_token(rest, ',') && !take(rest, '{') && !take(rest, '[')) {
        return false;
    }
    *key = ABSENT;
    *value = next_value(rest);
    if (take_token(rest, ':')) {
        *key = *value;
        *value = next_value(rest);
    }
    return value->len > 0;
}

static bool string_equals(vh_json string, vh_text name)
{
    vh_text body = vh_json_body(string);
    while (body.len && name.len) {
        if (vh_json_char(&body) != vh_utf8_next(&name)) {
            return false;
        }
    }
    return string.len && body.len == 0 && name.len == 0;
}

vh_json vh_json_get(vh_json object, const char *name)
{
    vh_json found = ABSENT, key, value;
    while (vh_json_next(&object, &key, &value)) {
        if (string_equals(key, vh_text_of(name))) {
            found = value;
        }
    }
    return found;
}

vh_text vh_json_body(vh_json string)
{
    return peek(&string) == '"' ? (vh_text){string.at + 1, string.len - 2} : ABSENT;
}

uint32_t vh_json_char(vh_text *body)
{
    if (!take(body, '\\')) {
        return vh_utf8_next(body);
    }
    uint32_t high = take_escape(body);
    if (high < 0xD800 || high > 0xDFFF) {
        return high;
    }
    vh_text rest = *body;
    uint32_t low = take(&rest, '\\') ? take_escape(&rest) : 0;
    if (high > 0xDBFF || low < 0xDC00 || low > 0xDFFF) {
        return VH_UTF8_REPLACEMENT;
    }
    *body = rest;
    return 0x10000 + ((high - 0xD800) << 10 | (low - 0xDC00));
}

void vh_json_decode(vh_json string, vh_out *out)
{
    for (vh_text body = vh_json_body(string); body.len;) {
        vh_out_char(out, vh_json_char(&body));
    }
}

bool vh_json_unquote(vh_json *string, char *buffer, size_t size)
{
    vh_out out = vh_out_buffer(buffer, size);
    vh_json_decode(*string, &out);
    if (!out.overflow) {
        *string = vh_text_trim(vh_out_text(&out));
    }
    return !out.overflow;
}

/* How many of a number's digits stand before the point once its exponent is applied. */
static int32_t whole_digits(vh_text digits)
{
    const char *start = digits.at;
    take_digits(&digits);
    int32_t whole = (int32_t)(digits.at - start);
    take(&digits, '.');
    take_digits(&digits);
    int32_t exponent = 0;
    bool negative = false;
    for (size_t i = 1; i < digits.len && exponent < EXPONENT_LIMIT; i++) {
        negative |= digits.at[i] == '-';
        if (vh_is_digit((uint8_t)digits.at[i])) {
            exponent = exponent * 10 + (digits.at[i] - '0');
        }
    }
    return negative ? whole - exponent : whole + exponent;
}

bool vh_json_number(vh_json number, unsigned decimals, int32_t *result)
{
    if (vh_json_type_of(number) != VH_JSON_NUMBER) {
        return false;
    }
    bool negative = take(&number, '-');
    uint32_t value = 0;
    for (int32_t left = whole_digits(number) + (int32_t)decimals; left >= 0; left--) {
        uint32_t digit = 0;
        take(&number, '.');
        if (vh_is_digit((uint8_t)peek(&number))) {
            digit = (uint32_t)(peek(&number) - '0');
            number = vh_text_skip(number, 1);
        } else if (value == 0) {
            break;
        }
        if (left > 0 && value >= NUMBER_LIMIT / 10) {
            return false;
        }
        value = left > 0 ? value * 10 + digit : value + (digit >= 5);
    }
    *result = negative ? -(int32_t)value : (int32_t)value;
    return value < NUMBER_LIMIT;
}

void vh_json_compact(vh_json value, vh_out *out)
{
    bool in_string = false;
    while (value.len) {
        vh_text piece = value;
        uint32_t c = vh_utf8_next(&value);
        if (c == '\\') {
            take_escape(&value);
        }
        piece.len -= value.len;
        in_string ^= c == '"';
        if (c >= 0x7F) {
            vh_emit(out, "%.*s", VH_TEXT_ARGS(piece)); /* JSON allows a bare U+2028 or U+0085 */
        } else if (in_string || !vh_is_blank((char)c)) {
            vh_out_raw(out, piece);
        }
    }
}
