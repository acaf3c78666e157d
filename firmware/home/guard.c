#include "home/guard.h"

/*
 * The words that make a switch a safety device when one of its names holds them. Chinese words
 * stand in simplified and traditional characters, and in the pinyin of Home Assistant's ids.
 */

/* What is dangerous in itself. */
static const char hazards[] = "gas|valve|lock|bolt|alarm|siren|"
                              "燃气|燃氣|煤气|煤氣|天然气|天然氣|瓦斯|阀|閥|锁|鎖|报警|報警|"
                              "ran qi|mei qi|fa men|men suo";

/* Ways into the home. They also say where a lamp is, so they count unless an appliance ends the
 * name. */
static const char entrances[] =
    "door|gate|garage|"
    "门禁|門禁|车库|車庫|库门|庫門|大门|大門|院门|院門|帘门|簾門|闸门|閘門|开门|開門|"
    "che ku|da men|men jin";
static const char appliances[] =
    "light|lights|lamp|lamps|fan|camera|chime|bell|灯|燈|风扇|風扇|门铃|門鈴|deng";

/* Harmless words that happen to hold one of those. Each must start a word. */
static const char harmless[] = "alarm clock|clock|block|indoor|outdoor|gateway|irrigate";

const vh_guard_list vh_guard_lists[] = {
    {"hazards", hazards},
    {"entrances", entrances},
    {"appliances", appliances},
    {"harmless", harmless},
    {NULL, NULL},
};

static bool holds(vh_text name, const char *words)
{
    for (bool in_word = false; name.len;) {
        size_t skipped = in_word ? 0 : vh_list_prefix(harmless, name); /* not in "maindoor" */
        uint32_t first = vh_lower((uint8_t)name.at[0]);
        in_word = first >= 'a' && first <= 'z';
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
    char spaced[VH_MAX_NAME + 1]; /* an id has '_' where a name has a space */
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

vh_guard vh_guard_by_name(const vh_label *label)
{
    vh_guard strictest = guard_of(vh_text_of(label->id));
    for (unsigned language = 0; language < VH_LANGUAGE_COUNT; language++) {
        for (vh_text rest = vh_text_of(label->names[language]); rest.len;) {
            vh_guard guard = guard_of(vh_text_until(&rest, '|'));
            strictest = guard > strictest ? guard : strictest;
        }
    }
    return strictest;
}
