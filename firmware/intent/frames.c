#include "intent/frames.h"

#include "intent/names.h"
#include "intent/normalize.h"

/* For a home that sets none of its own. */
static const char usual_wake_words[] =
    "alexa|google|siri|olly|vela|velahome|jarvis|assistant|小爱|小爱同学|小度|天猫精灵|小艺|小布|"
    "欧丽|小薇|助手|管家|奥利|小美";

static bool is_in_word(char c)
{
    return (c >= 'a' && c <= 'z') || vh_is_digit((uint8_t)c);
}

static bool is_boundary(vh_text text, size_t at)
{
    return at == 0 || at == text.len || !is_in_word(text.at[at - 1]) || !is_in_word(text.at[at]);
}

bool vh_is_word_start(vh_text text, size_t at)
{
    bool is_inside_character = ((uint8_t)text.at[at] & 0xC0) == 0x80;
    return text.at[at] != ' ' && !is_inside_character && is_boundary(text, at);
}

/* Takes the first item off a '|' list. */
static vh_text take_item(const char **list)
{
    const char *start = *list, *end = start;
    while (*end && *end != '|') {
        end++;
    }
    *list = *end ? end + 1 : end;
    return (vh_text){start, (size_t)(end - start)};
}

static size_t longest_match(vh_text text, const char *list, bool at_end)
{
    size_t longest = 0;
    for (const char *rest = list; rest && *rest;) {
        vh_text item = take_item(&rest);
        if (item.len <= longest || item.len > text.len) {
            continue;
        }
        size_t start = at_end ? text.len - item.len : 0;
        if (vh_lower((uint8_t)text.at[start]) == vh_lower((uint8_t)item.at[0]) &&
            vh_text_starts(vh_text_skip(text, start), item) && is_boundary(text, start) &&
            is_boundary(text, start + item.len)) {
            longest = item.len;
        }
    }
    return longest;
}

bool vh_take_opening(vh_text *text, const char *list)
{
    size_t len = longest_match(*text, list, false);
    *text = vh_text_trim(vh_text_skip(*text, len));
    return len > 0;
}

bool vh_take_closing(vh_text *text, const char *list)
{
    size_t len = longest_match(*text, list, true);
    *text = vh_text_trim((vh_text){text->at, text->len - len});
    return len > 0;
}

bool vh_split_at(vh_text *text, const char *list, vh_text *before)
{
    for (size_t at = 0; at < text->len; at++) {
        vh_text rest = vh_text_skip(*text, at);
        if (is_boundary(*text, at) && vh_take_opening(&rest, list)) {
            *before = vh_text_trim((vh_text){text->at, at});
            *text = rest;
            return true;
        }
    }
    return false;
}

/* The length of the longest of a home's own wake words, which may be spelt in any way. */
static size_t match_own_wake_word(vh_text text, const char *list)
{
    size_t longest = 0;
    for (vh_text rest = vh_text_of(list); rest.len;) {
        char word[VH_MAX_NAME + 1];
        vh_normalize(vh_text_until(&rest, '|'), word);
        size_t len = longest_match(text, word, false);
        longest = len > longest ? len : longest;
    }
    return longest;
}

bool vh_take_wake_word(vh_text *text, const vh_layout *layout, const vh_name_index *names)
{
    size_t len = VH_WITH_HOMES && layout->wake_words
                     ? match_own_wake_word(*text, layout->wake_words)
                     : longest_match(*text, usual_wake_words, false);
    vh_key key;
    if (!len || (text->at[len] != ',' && vh_names_match(names, text->at, &key) >= len)) {
        return false; /* "computer off" is about the device of that name */
    }
    *text = vh_text_trim(vh_text_skip(*text, len));
    return true;
}
