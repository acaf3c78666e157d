#include "intent/lexicon.h"

#define PAGE_SIZE 8

/* A dictionary is sorted by the bytes of its phrases, and cut into pages. */
typedef struct {
    const char *phrases;       /* a '|' list */
    uint8_t senses[PAGE_SIZE]; /* for each, an index into `senses` */
} page;

typedef struct {
    uint16_t traditional, simplified;
} character_pair;

#include "intent/lexicon.inc"

uint32_t vh_lexicon_simplify(uint32_t character)
{
    size_t low = 0, high = VH_COUNT(traditional);
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (traditional[middle].traditional == character) {
            return traditional[middle].simplified;
        }
        if (traditional[middle].traditional < character) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return character;
}

static bool is_letter(char c)
{
    return c >= 'a' && c <= 'z';
}

bool vh_ends_word(const char *text, size_t len)
{
    char last = text[len - 1], next = text[len];
    if (vh_is_digit((uint8_t)last)) { /* "lamp 2" does not start "lamp 25" or "lamp 2%" */
        bool has_decimals = next == '.' && vh_is_digit((uint8_t)text[len + 1]);
        return !vh_is_digit((uint8_t)next) && next != '%' && !has_decimals;
    }
    bool inside_character = ((uint8_t)next & 0xC0) == 0x80;
    return !inside_character && !(is_letter(last) && is_letter(next));
}

size_t vh_word_length(const char *text)
{
    size_t len = 1;
    while (!vh_ends_word(text, len)) {
        len++;
    }
    return len;
}

static bool ends_phrase(char c)
{
    return c == '|' || c == '\0';
}

/* How many bytes a phrase of a list and a text have in common at their start. */
static size_t common_length(const char *phrase, const char *text)
{
    size_t len = 0;
    while (!ends_phrase(phrase[len]) && phrase[len] == text[len]) {
        len++;
    }
    return len;
}

/* The first page that may hold a phrase which starts with the first word of `text`. */
static size_t find_page(const page *pages, size_t count, const char *text)
{
    size_t word_len = vh_word_length(text), low = 0, high = count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        const char *phrase = pages[middle].phrases;
        size_t len = common_length(phrase, text);
        if (len < word_len &&
            (ends_phrase(phrase[len]) || (uint8_t)phrase[len] < (uint8_t)text[len])) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Looks for a phrase of at least `best` bytes. Returns its length, or `best` if there is none. */
static size_t search(const page *pages, size_t count, const char *text, size_t best, vh_word *word)
{
    for (size_t i = find_page(pages, count, text); i < count; i++) {
        const char *phrase = pages[i].phrases;
        for (const uint8_t *sense = pages[i].senses; *phrase; sense++) {
            size_t len = common_length(phrase, text);
            if (!ends_phrase(phrase[len])) {
                if ((uint8_t)phrase[len] > (uint8_t)text[len]) {
                    return best; /* every later phrase sorts after the text, too */
                }
            } else if (len >= best && vh_ends_word(text, len)) {
                best = len;
                *word = senses[*sense];
            }
            while (!ends_phrase(phrase[len])) {
                len++;
            }
            phrase += phrase[len] ? len + 1 : len;
        }
    }
    return best;
}

size_t vh_lexicon_match(const char *text, bool for_later, vh_word *word)
{
    if (!*text) {
        return 0;
    }
    size_t len = search(common_pages, VH_COUNT(common_pages), text, 0, word);
    return for_later ? search(later_pages, VH_COUNT(later_pages), text, len, word) : len;
}

size_t vh_lexicon_match_operation(const char *text, size_t len, vh_word *word)
{
    return *text ? search(operation_pages, VH_COUNT(operation_pages), text, len, word) : len;
}
