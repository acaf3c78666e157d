#include "intent/numbers.h"

#include "intent/lexicon.h"

/* Arithmetic stops here. Such a number is out of every range. */
#define CEILING (VH_NUMBER_LIMIT / VH_ONE + 1)
#define NO_NUMBER (-1)

typedef struct {
    const char *at;
    int word; /* the value of the word that was taken last */
} cursor;

/* Takes the next word if it has this meaning. */
static bool take(cursor *text, vh_meaning meaning)
{
    const char *at = text->at + (*text->at == ' ');
    vh_word word;
    size_t len = vh_lexicon_match(at, false, &word);
    if (len == 0 || word.meaning != meaning) {
        return false;
    }
    *text = (cursor){at + len, word.value};
    return true;
}

/* Takes these very characters, although a longer word may begin with them: 点 in 七点开. */
static bool take_text(cursor *text, vh_text characters)
{
    for (size_t i = 0; i < characters.len; i++) {
        if (text->at[i] != characters.at[i]) {
            return false;
        }
    }
    text->at += characters.len;
    return true;
}

/* Takes a number word. Inside a number, 一点 is not "a little": 二十一点五. */
static bool take_number_word(cursor *text, bool is_inside)
{
    if (is_inside && take_text(text, VH_TEXT("一"))) {
        text->word = 1;
        return true;
    }
    return take(text, VH_W_NUMBER);
}

static bool digits_at(const char *text, unsigned count)
{
    while (count && vh_is_digit((uint8_t)*text++)) {
        count--;
    }
    return count == 0;
}

static int32_t take_digits(cursor *text)
{
    int32_t number = 0;
    const char *at = text->at;
    for (; vh_is_digit((uint8_t)*at) || (*at == ',' && digits_at(at + 1, 3)); at++) {
        if (*at != ',' && number < CEILING) {
            number = number * 10 + (*at - '0');
        }
    }
    text->at = at;
    return number;
}

/*
 * Number words of either language: 10, 100 and 1000 multiply what stands before them. Returns
 * NO_NUMBER if there are none. Stops before a word that cannot continue the number, as in "two
 * three".
 */
static int32_t take_words(cursor *text)
{
    int32_t total = 0, pending = 0, scale = 0;
    bool chinese = (uint8_t)*text->at >= 0x80;
    const char *start = text->at;
    for (cursor next = *text; total < CEILING && take_number_word(&next, scale != 0);
         text->at = next.at) {
        int n = next.word;
        if (n >= 100 || (n == 10 && chinese)) {
            total += (pending ? pending : 1) * n;
            pending = 0;
            scale = n;
        } else if (pending && (pending % 10 || pending < 20 || n > 9)) {
            break;
        } else {
            pending += n;
            scale = n ? scale : 0;
        }
    }
    if (chinese && scale > 10) {
        pending *= scale / 10; /* 两千七 is 2700 */
    }
    return text->at == start ? NO_NUMBER : total + pending;
}

/* The decimals as thousandths, or NO_NUMBER. Any past the third are passed over. */
static int32_t take_decimals(cursor *text)
{
    int32_t decimals = 0, place = VH_ONE / 10;
    if (text->at[0] == '.' && vh_is_digit((uint8_t)text->at[1])) {
        for (text->at++; vh_is_digit((uint8_t)*text->at); text->at++) {
            decimals += (*text->at - '0') * place;
            place /= 10;
        }
        return decimals;
    }
    cursor next = *text;
    const char *start = text->at;
    if (!take(&next, VH_W_POINT)) {
        return NO_NUMBER;
    }
    while (take(&next, VH_W_NUMBER) && next.word <= 9) {
        decimals += next.word * place;
        place /= 10;
        text->at = next.at;
    }
    return text->at == start ? NO_NUMBER : decimals;
}

static int32_t at_most_ceiling(int32_t whole)
{
    return whole < CEILING ? whole : CEILING;
}

/* Takes units, and "and a half" if the number has no decimals yet: 二十六度半. */
static void take_units(cursor *text, vh_token *token, bool has_decimals)
{
    for (;;) {
        if (take(text, VH_W_UNIT)) {
            /* "degrees Fahrenheit" is Fahrenheit. */
            if (token->unit == VH_UNIT_NONE || token->unit == VH_UNIT_DEGREES) {
                token->unit = (vh_unit)text->word;
            }
        } else if (!has_decimals && take(text, VH_W_PLUS_HALF)) {
            token->value += VH_ONE / 2;
            has_decimals = true;
        } else {
            return;
        }
    }
}

size_t vh_read_whole(const char *text, int32_t *number)
{
    cursor c = {text, 0};
    *number = vh_is_digit((uint8_t)*text) ? take_digits(&c) : take_words(&c);
    return (size_t)(c.at - text);
}

size_t vh_read_quantity(const char *text, vh_token *token)
{
    cursor c = {text, 0};
    if (take(&c, VH_W_HALF_DEGREES)) {
        token->meaning = VH_W_NUMBER;
        token->value = c.word * VH_ONE / 2;
        token->unit = VH_UNIT_DEGREES;
        take_units(&c, token, true);
        return (size_t)(c.at - text);
    }
    bool is_negative = take(&c, VH_W_MINUS);
    if (*c.at == ' ') {
        c.at++;
    }
    token->unit = take(&c, VH_W_PERCENT_OF) ? VH_UNIT_PERCENT : VH_UNIT_NONE;
    int32_t whole = at_most_ceiling(vh_is_digit((uint8_t)*c.at) ? take_digits(&c) : take_words(&c));
    if (take(&c, VH_W_FRACTION)) {
        whole = at_most_ceiling((whole == NO_NUMBER ? 1 : whole) * c.word);
        token->unit = VH_UNIT_PERCENT;
    } else if (whole == NO_NUMBER) {
        return 0;
    }
    int32_t decimals = take_decimals(&c);
    bool has_decimals = decimals != NO_NUMBER;
    bool is_hour =
        *c.at == ':' || (!has_decimals && (take(&c, VH_W_POINT) || take_text(&c, VH_TEXT("点"))));
    token->meaning = is_hour ? VH_W_TIME : VH_W_NUMBER;
    token->value = VH_WHOLE(whole) + (has_decimals ? decimals : 0);
    take_units(&c, token, has_decimals);
    if (is_hour) {
        token->value = 0;
    } else if (token->unit == VH_UNIT_KELVIN && token->value < VH_WHOLE(10)) {
        token->value *= 1000; /* "4k" is 4000 */
    } else if (is_negative) {
        token->value = -token->value;
    }
    return (size_t)(c.at - text);
}
