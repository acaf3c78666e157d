#include "base/text.h"

vh_text vh_text_of(const char *string)
{
    vh_text text = {string ? string : "", 0};
    while (text.at[text.len]) {
        text.len++;
    }
    return text;
}

bool vh_is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

int vh_hex_digit(char c)
{
    uint32_t lower = vh_lower((uint8_t)c);
    if (vh_is_digit(lower)) {
        return (int)(lower - '0');
    }
    return lower >= 'a' && lower <= 'f' ? (int)(lower - 'a') + 10 : -1;
}

vh_text vh_text_trim(vh_text text)
{
    while (text.len && vh_is_blank(text.at[0])) {
        text = vh_text_skip(text, 1);
    }
    while (text.len && vh_is_blank(text.at[text.len - 1])) {
        text.len--;
    }
    return text;
}

vh_text vh_text_word(vh_text *rest)
{
    vh_text all = vh_text_trim(*rest);
    vh_text word = {all.at, 0};
    while (word.len < all.len && !vh_is_blank(all.at[word.len])) {
        word.len++;
    }
    *rest = vh_text_trim(vh_text_skip(all, word.len));
    return word;
}

bool vh_text_take(vh_text *rest, const char *keyword)
{
    vh_text after = *rest;
    bool found = vh_text_is(vh_text_word(&after), keyword);
    if (found) {
        *rest = after;
    }
    return found;
}

vh_text vh_text_until(vh_text *rest, char separator)
{
    vh_text head = {rest->at, 0};
    while (head.len < rest->len && rest->at[head.len] != separator) {
        head.len++;
    }
    *rest = vh_text_skip(*rest, head.len < rest->len ? head.len + 1 : head.len);
    return head;
}

bool vh_text_starts(vh_text text, vh_text prefix)
{
    if (text.len < prefix.len) {
        return false;
    }
    for (size_t i = 0; i < prefix.len; i++) {
        if (vh_lower((uint8_t)text.at[i]) != vh_lower((uint8_t)prefix.at[i])) {
            return false;
        }
    }
    return true;
}

bool vh_text_is(vh_text text, const char *word)
{
    const char *other = word ? word : "";
    for (size_t i = 0; i < text.len; i++) {
        if (!other[i] || vh_lower((uint8_t)text.at[i]) != vh_lower((uint8_t)other[i])) {
            return false;
        }
    }
    return other[text.len] == '\0';
}

bool vh_text_copy(vh_text text, char *to, size_t size)
{
    size_t len = text.len;
    if (len >= size) {
        len = size - 1;
        while (len && ((uint8_t)text.at[len] & 0xC0) == 0x80) {
            len--;
        }
    }
    for (size_t i = 0; i < len; i++) {
        to[i] = text.at[i];
    }
    to[len] = '\0';
    return len == text.len;
}

void vh_wipe(void *memory, size_t size)
{
    while (size--) {
        ((volatile char *)memory)[size] = 0;
    }
}

bool vh_text_number(vh_text text, uint32_t *number)
{
    uint32_t value = 0;
    if (text.len == 0 || text.len > 9) {
        return false;
    }
    for (size_t i = 0; i < text.len; i++) {
        if (!vh_is_digit((uint8_t)text.at[i])) {
            return false;
        }
        value = value * 10 + (uint32_t)(text.at[i] - '0');
    }
    *number = value;
    return true;
}

vh_text vh_list_item(const char *list, unsigned index)
{
    vh_text rest = vh_text_of(list);
    while (index-- && rest.len) {
        vh_text_until(&rest, '|');
    }
    return vh_text_until(&rest, '|');
}

unsigned vh_list_count(const char *list)
{
    unsigned count = 0;
    for (vh_text rest = vh_text_of(list); rest.len; count++) {
        vh_text_until(&rest, '|');
    }
    return count;
}

static bool ends_item(char c)
{
    return c == '|' || c == '\0';
}

static const char *next_item(const char *item)
{
    while (!ends_item(*item)) {
        item++;
    }
    return *item ? item + 1 : item;
}

/* How many bytes an item of a list and a text have in common at their start. */
static size_t common_length(const char *item, vh_text text)
{
    size_t len = 0;
    while (len < text.len && !ends_item(item[len]) &&
           vh_lower((uint8_t)item[len]) == vh_lower((uint8_t)text.at[len])) {
        len++;
    }
    return len;
}

int vh_list_find(const char *list, vh_text item)
{
    int index = 0;
    for (const char *at = list; at && *at; at = next_item(at), index++) {
        if (common_length(at, item) == item.len && ends_item(at[item.len])) {
            return index;
        }
    }
    return -1;
}

size_t vh_list_prefix(const char *list, vh_text text)
{
    for (const char *item = list; item && *item; item = next_item(item)) {
        size_t len = common_length(item, text);
        if (ends_item(item[len])) {
            return len;
        }
    }
    return 0;
}

uint32_t vh_utf8_next(vh_text *text)
{
    const uint8_t *at = (const uint8_t *)text->at;
    uint32_t c = at[0];
    *text = vh_text_skip(*text, 1);
    if (c < 0x80) {
        return c;
    }
    size_t more = c >= 0xF0 ? 3 : c >= 0xE0 ? 2 : 1;
    if (c < 0xC2 || c > 0xF4 || text->len < more) {
        return VH_UTF8_BAD;
    }
    c &= 0x3Fu >> more;
    for (size_t i = 1; i <= more; i++) {
        if ((at[i] & 0xC0) != 0x80) {
            return VH_UTF8_BAD;
        }
        c = c << 6 | (at[i] & 0x3Fu);
    }
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000}; /* that needs so many bytes */
    if (c < least[more] || c > 0x10FFFF || (c >= 0xD800 && c <= 0xDFFF)) {
        return VH_UTF8_BAD;
    }
    *text = vh_text_skip(*text, more);
    return c;
}

size_t vh_utf8_put(uint32_t character, char bytes[4])
{
    if (character < 0x80) {
        bytes[0] = (char)character;
        return 1;
    }
    size_t len = character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
    for (size_t i = len - 1; i > 0; i--) {
        bytes[i] = (char)(0x80 | (character & 0x3F));
        character >>= 6;
    }
    static const uint8_t lead[] = {[2] = 0xC0, [3] = 0xE0, [4] = 0xF0};
    bytes[0] = (char)(lead[len] | character);
    return len;
}

bool vh_has_chinese(vh_text text)
{
    while (text.len) {
        uint32_t c = vh_utf8_next(&text);
        if (c >= 0x4E00 && c <= 0x9FFF) {
            return true;
        }
    }
    return false;
}
