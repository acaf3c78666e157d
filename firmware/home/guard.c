#include "home/guard.h"

#include "base/options.h"

#if VH_WITH_HOMES

#define GUARD_WORDS(name, words) static const char name[] = words;
#include "home/guard_words.inc"

#define MAX_NAME 254 /* bytes, as a line of the console */

static bool holds(vh_text name, const char *words)
{
    for (bool in_word = false; name.len;) {
        size_t skipped = in_word ? 0 : vh_list_prefix(harmless, name); /* not in "maindoor" */
        in_word = vh_lower((uint8_t)name.at[0]) - 'a' < 26;
        if (!skipped && vh_list_prefix(words, name)) {
            return true;
        }
        name = vh_text_skip(name, skipped ? skipped : 1);
    }
    return false;
}

static bool ends_with_appliance(vh_text name)
{
    for (; name.len; name = vh_text_skip(name, 1)) {
        if (vh_list_find(appliances, name) >= 0) {
            return true;
        }
    }
    return false;
}

static vh_guard guard_of(vh_text given)
{
    char spaced[MAX_NAME + 1]; /* an id has '_' where a name has a space */
    vh_text_copy(vh_text_trim(given), spaced, sizeof spaced);
    for (char *at = spaced; *at; at++) {
        *at = *at == '_' ? ' ' : *at;
    }
    vh_text name = vh_text_of(spaced);
    if (holds(name, hazards)) {
        return VH_GUARD_CERTAIN;
    }
    return holds(name, entrances) && !ends_with_appliance(name) ? VH_GUARD_ENTRANCE : VH_GUARD_NONE;
}

vh_guard vh_guard_by_name(vh_text names)
{
    vh_guard strictest = VH_GUARD_NONE;
    while (names.len) {
        for (vh_text list = vh_text_until(&names, ';'); list.len;) {
            vh_guard guard = guard_of(vh_text_until(&list, '|'));
            strictest = guard > strictest ? guard : strictest;
        }
    }
    return strictest;
}

#endif
