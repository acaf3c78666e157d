#include "intent/normalize.h"

#include "intent/lexicon.h"

#define DROPPED 0
#define DEGREE_SIGN 0xB0

static bool is_chinese(uint32_t c)
{
    return c >= 0x3400 && c <= 0x9FFF;
}

static uint32_t fold_symbol(uint32_t c)
{
    static const uint16_t same[][2] = {
        {0x00A0, ' '}, {0x00B4, DROPPED}, {0x00BA, DEGREE_SIGN}, {0x200B, DROPPED},
        {0x2013, ','}, {0x2014, ','},     {0x2018, DROPPED},     {0x2019, DROPPED},
        {0x201C, ' '}, {0x201D, ' '},     {0x2026, ','},         {0x3000, ' '},
        {0x3001, '&'}, {0x3002, ','},     {0xFE0F, DROPPED},     {0xFEFF, DROPPED},
    };
    for (size_t i = 0; i < VH_COUNT(same); i++) {
        if (c == same[i][0]) {
            return same[i][1];
        }
    }
    if (c >= 0x1F300 && c <= 0x1FAFF) {
        return ' '; /* emoji */
    }
    return c == VH_UTF8_BAD ? '#' : c;
}

static uint32_t fold(uint32_t c)
{
    if (c >= 0xFF01 && c <= 0xFF5E) {
        c -= 0xFF01 - '!';
    }
    if (c >= 0x80) {
        return is_chinese(c) ? vh_lexicon_simplify(c) : fold_symbol(c);
    }
    if (c == '\'' || c == '`') {
        return DROPPED;
    }
    bool is_bracket = c == '(' || c == ')' || c == '[' || c == ']';
    return c <= ' ' || c == '"' || c == '_' || c == '~' || is_bracket ? ' ' : vh_lower(c);
}

vh_language vh_normalize(vh_text text, char *to)
{
    vh_language language = VH_ENGLISH;
    uint32_t previous = 0;
    bool space = false;
    while (text.len) {
        uint32_t c = fold(vh_utf8_next(&text));
        if (c == DROPPED && vh_text_starts(text, (vh_text){"re", 2})) {
            c = ' '; /* "we're" is not "were" */
        }
        /* A hyphen joins words, but before a digit it is a sign and must not be lost. */
        if (c == ' ' || (c == '-' && !(text.len && vh_is_digit((uint8_t)text.at[0])))) {
            space = true;
        } else if (c != DROPPED) {
            if (space && previous && !is_chinese(previous) && !is_chinese(c)) {
                *to++ = ' ';
            }
            to += vh_utf8_put(c, to);
            previous = c;
            space = false;
            if (is_chinese(c)) {
                language = VH_CHINESE;
            }
        }
    }
    *to = '\0';
    return language;
}
