/* Borrowed slices of UTF-8 text. Nothing here allocates or needs a terminator. */
#ifndef VH_BASE_TEXT_H
#define VH_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define VH_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* A small set, such as some fields of a kind or some origins: bit n stands for member n. */
typedef uint32_t vh_bits;
#define VH_BIT(n) ((vh_bits)1 << (n))

static inline bool vh_bits_has(vh_bits bits, unsigned member)
{
    return (bits & VH_BIT(member)) != 0;
}

/* The two arguments that "%.*s" takes for a vh_text. */
#define VH_TEXT_ARGS(text) (int)(text).len, (text).at

/* What vh_utf8_next() returns for a byte that starts no well-formed character. */
#define VH_UTF8_BAD 0xFFFFFFFFu
#define VH_UTF8_REPLACEMENT 0xFFFDu

typedef struct {
    const char *at; /* never NULL, even when empty */
    size_t len;     /* bytes */
} vh_text;

/* The slice of a string literal. */
#define VH_TEXT(literal) ((vh_text){"" literal, sizeof literal - 1})

/* The slice of a C string; NULL gives the empty text. */
vh_text vh_text_of(const char *string);

/* `text` without its first `count` bytes, which it must have. */
static inline vh_text vh_text_skip(vh_text text, size_t count)
{
    return (vh_text){text.at + count, text.len - count};
}

vh_text vh_text_trim(vh_text text);

/* Takes the first blank-separated word off `rest` and trims what remains. */
vh_text vh_text_word(vh_text *rest);

/* The same if that word is `keyword`; else leaves `rest` as it is and returns false. */
bool vh_text_take(vh_text *rest, const char *keyword);

/* Splits `rest` at its first `separator`: returns what is before it, keeps what is after. */
vh_text vh_text_until(vh_text *rest, char separator);

/* Comparisons ignore the case of ASCII letters. */
bool vh_text_starts(vh_text text, vh_text prefix);
bool vh_text_is(vh_text text, const char *word);

/* Copies as many whole characters as fit before a NUL; returns whether all did. `size` > 0. */
bool vh_text_copy(vh_text text, char *to, size_t size);

/* Zeroes memory, even if nothing reads it again: it may have held a key. */
void vh_wipe(void *memory, size_t size);

/* Reads text that is one to nine decimal digits and nothing else. */
bool vh_text_number(vh_text text, uint32_t *number);

/* A list is a C string of items separated by '|'. Past its end, items are empty. */
vh_text vh_list_item(const char *list, unsigned index);
unsigned vh_list_count(const char *list);
/* The index of `item`, or -1. */
int vh_list_find(const char *list, vh_text item);

/* The length of the first item that `text` starts with, or 0. */
size_t vh_list_prefix(const char *list, vh_text text);

/* Takes one character off `text`, which must not be empty. A bad sequence costs one byte. */
uint32_t vh_utf8_next(vh_text *text);

/* Encodes a character; returns its length, 1 to 4. */
size_t vh_utf8_put(uint32_t character, char bytes[4]);

static inline bool vh_is_digit(uint32_t c)
{
    return c >= '0' && c <= '9';
}

/* The value of a hexadecimal digit, or -1. */
int vh_hex_digit(char c);

bool vh_is_blank(char c);

/* Characters that a terminal obeys or that some readers take for the end of a line. */
static inline bool vh_is_control(uint32_t c)
{
    return c < 0x20 || (c >= 0x7F && c <= 0x9F) || c == 0x2028 || c == 0x2029;
}

/* Whether a text holds a Chinese character. */
bool vh_has_chinese(vh_text text);

static inline uint32_t vh_lower(uint32_t c)
{
    return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c;
}

#endif
