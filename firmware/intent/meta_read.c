#include "intent/meta_command.h"

#include "intent/clauses.h"
#include "intent/frames.h"
#include "intent/history_questions.h"
#include "intent/normalize.h"

static const struct {
    const char *one, *many;
    vh_bits types;
} item_nouns[] = {
    {"timer|定时|定时器|定时任务|倒计时", "timers", VH_BIT(VH_ITEM_TIMER)},
    {"rule|规则", "rules", VH_BIT(VH_ITEM_RULE)},
    {"automation|自动化", "automations", VH_BIT(VH_ITEM_TIMER) | VH_BIT(VH_ITEM_RULE)},
};

/* These take every such phrase, and return whether there was one. */
static bool take_openings(vh_text *text, const char *list)
{
    size_t len = text->len;
    while (vh_take_opening(text, list)) {
    }
    return text->len < len;
}

static bool take_closings(vh_text *text, const char *list)
{
    size_t len = text->len;
    while (vh_take_closing(text, list)) {
    }
    return text->len < len;
}

/* Narrows a meta command to the rooms and devices in `text`. False if it holds any other word. */
static bool read_subject(vh_meta_command *meta, const vh_home *home, vh_text text)
{
    VH_LARGE_LOCAL vh_sentence words;
    words = (vh_sentence){.layout = &home->layout, .names = &home->names, .here = VH_NONE};
    if (!vh_tokenize(&words, text) || words.says_here) {
        return false;
    }
    vh_mentions named = {0};
    for (const vh_token *token = vh_first_token(&words); token < words.end; token++) {
        if (!vh_token_is(token, VH_TARGET_WORDS & ~VH_IS(OTHERS) & ~VH_IS(PRONOUN))) {
            return false;
        }
        vh_mentions_add(&named, token);
    }
    if (!vh_set_is_empty(named.rooms) || !vh_set_is_empty(named.devices)) {
        meta->is_narrowed = true;
        meta->devices =
            vh_set_intersection(meta->devices, vh_mentions_devices(&home->layout, &named));
    }
    return true;
}

/* "goodnight" is the same as "good night". */
static bool is_same_name(vh_text a, vh_text b)
{
    while (a.len && b.len && a.at[0] == b.at[0]) {
        a = vh_text_trim(vh_text_skip(a, 1));
        b = vh_text_trim(vh_text_skip(b, 1));
    }
    return !a.len && !b.len;
}

/* Whether just one scene has that name. With `in_part`, its own "mode" or 模式 is left out. */
static bool find_scene(vh_meta_command *meta, vh_home *home, vh_text said, bool in_part)
{
    unsigned count = 0;
    VH_EACH_ITEM (scene, &home->items, VH_BIT(VH_ITEM_SCENE)) {
        char spelt[VH_HEAD_SIZE];
        vh_normalize(vh_text_of(scene->head), spelt);
        vh_text name = vh_text_of(spelt);
        if (in_part) {
            vh_take_closing(&name, VH_SAY_SCENE_NOUNS);
        }
        if (said.len && is_same_name(name, said)) {
            vh_text_copy(vh_text_of(scene->head), meta->name, sizeof meta->name);
            count++;
        }
    }
    return count == 1;
}

/* Drops one word of the frame at a time, since a name may itself hold such words. */
static bool find_framed_scene(vh_meta_command *meta, vh_home *home, vh_text text, bool in_part)
{
    bool is_wish = false;
    for (;;) {
        vh_text name = text;
        do {
            if (find_scene(meta, home, name, in_part)) {
                return true;
            }
        } while (vh_take_closing(&name, VH_SAY_SCENE_NOUNS) || vh_take_closing(&name, "time") ||
                 (is_wish && vh_take_closing(&name, "了")));
        if (vh_take_opening(&text, VH_SAY_WISHES)) {
            is_wish = true;
        } else if (!vh_take_opening(&text, VH_SAY_RUN_VERBS) &&
                   !vh_take_opening(&text, VH_SAY_NAME_OPENINGS) &&
                   !vh_take_opening(&text, VH_SAY_SCENE_NOUNS)) {
            return false;
        }
    }
}

static bool read_run(vh_meta_command *meta, vh_home *home, vh_text text, const vh_plan *plan)
{
    meta->type = VH_META_RUN;
    vh_text rest = text, before;
    bool says_scene = vh_split_at(&rest, VH_SAY_SCENE_NOUNS, &before);
    /* An unknown word may belong to the scene's name, as in "run movie time". */
    bool is_about_a_device = plan->names_a_device && plan->verdict != VH_UNKNOWN_WORD;
    if (!says_scene && (plan->verdict == VH_UNDERSTOOD || is_about_a_device)) {
        /* "Turn on the TV" is about the TV, even if a scene is called "tv". */
        return plan->verdict != VH_UNDERSTOOD && find_scene(meta, home, text, false);
    }
    return find_framed_scene(meta, home, text, false) || find_framed_scene(meta, home, text, true);
}

/* "save the living room as reading", 把客厅保存为阅读模式 */
static bool read_save(vh_meta_command *meta, const vh_home *home, vh_text name)
{
    meta->type = VH_META_SAVE;
    vh_text subject, before;
    if (!vh_split_at(&name, VH_SAY_SAVE_LINKS, &subject) ||
        (!vh_take_opening(&subject, VH_SAY_SAVE_VERBS) && meta->language == VH_ENGLISH)) {
        return false;
    }
    take_openings(&subject, VH_SAY_PRESENT);
    take_closings(&subject, VH_SAY_STATES);
    take_openings(&name, VH_SAY_NEW_SCENE);
    vh_take_closing(&name, "scene|场景");
    vh_text rest = name;
    bool says_more = vh_split_at(&rest, ",|.|and|then|in|at|if|when|然后|并|再|了", &before);
    if (!name.len || says_more || !vh_text_copy(name, meta->name, sizeof meta->name)) {
        return false;
    }
    for (char *at = meta->name; *at; at++) {
        *at = *at == ' ' ? '_' : *at;
    }
    return read_subject(meta, home, subject);
}

/* Splits the text at its word for timers or rules. */
static bool split_at_noun(vh_meta_command *meta, vh_text *text, vh_text *before)
{
    for (size_t i = 0; i < VH_COUNT(item_nouns); i++) {
        meta->item_types = item_nouns[i].types;
        meta->takes_all = vh_split_at(text, item_nouns[i].many, before);
        if (meta->takes_all || vh_split_at(text, item_nouns[i].one, before)) {
            return true;
        }
    }
    return false;
}

/* "cancel the kitchen light timer", 把定时都取消, "what timers are set?" */
static bool read_items(vh_meta_command *meta, vh_home *home, vh_text after, bool is_question)
{
    vh_text before;
    if (!split_at_noun(meta, &after, &before)) {
        return false;
    }
    bool is_fronted = vh_take_opening(&before, "把|将");
    if (is_fronted) {
        vh_take_closing(&after, "了");
    }
    if (vh_take_opening(&before, VH_SAY_CANCEL_VERBS) ||
        (meta->language == VH_CHINESE && vh_take_closing(&after, VH_SAY_CANCEL_VERBS))) {
        meta->type = VH_META_CANCEL;
        if (vh_take_opening(&before, VH_SAY_EVERY) || vh_take_closing(&after, VH_SAY_EVERY)) {
            meta->takes_all = true;
        }
        if (is_question) {
            return false;
        }
    } else {
        meta->type = VH_META_LIST;
        bool opens = take_openings(&before, VH_SAY_LIST_OPENINGS);
        vh_text rest = after, verb;
        if (vh_split_at(&rest, "for|in|on", &verb) && take_closings(&verb, VH_SAY_LIST_CLOSINGS) &&
            !verb.len) {
            after = rest; /* "what timers are set for the kitchen" */
        }
        take_closings(&before, VH_SAY_LIST_OPENINGS); /* 厨房有什么定时 */
        if (!take_closings(&after, VH_SAY_LIST_CLOSINGS) && !opens && !is_question) {
            return false;
        }
    }
    if (vh_items_find(&home->items, meta->item_types, after)) {
        vh_text_copy(after, meta->name, sizeof meta->name);
        after.len = 0;
    }
    vh_take_opening(&after, "on");
    return read_subject(meta, home, before) && read_subject(meta, home, after);
}

static bool is_command(const vh_plan *plan)
{
    return plan->verdict == VH_UNDERSTOOD && plan->end > plan->steps && plan->steps[0].kind;
}

bool vh_meta_read(vh_meta_command *meta, vh_home *home, vh_text sentence, const vh_plan *plan)
{
    char spelt[VH_MAX_SENTENCE + 1];
    if (sentence.len > VH_MAX_SENTENCE) {
        return false;
    }
    const vh_meta_command fresh = {.language = vh_normalize(sentence, spelt),
                                   .devices = vh_set_range(0, home->layout.device_count)};
    vh_text text = vh_text_of(spelt);
    while (vh_take_wake_word(&text, &home->layout, &home->names) ||
           vh_take_opening(&text, VH_SAY_GREETINGS)) {
    }
    bool is_request = vh_take_opening(&text, VH_SAY_REQUESTS);
    take_openings(&text, VH_SAY_GREETINGS);
    take_closings(&text, VH_SAY_ENDINGS);
    bool is_question = take_closings(&text, VH_SAY_QUESTION_MARKS) && !is_request;
    take_closings(&text, VH_SAY_ENDINGS);

    *meta = fresh;
    if (!is_question && vh_list_find(VH_SAY_UNDO, text) >= 0) {
        meta->type = VH_META_UNDO;
        return true;
    }
    if (!is_command(plan) && vh_history_question_read(meta, home, text)) {
        return true;
    }
    *meta = fresh;
    if (read_items(meta, home, text, is_question)) {
        return true;
    }
    *meta = fresh;
    if (!is_question && read_save(meta, home, text)) {
        return true;
    }
    *meta = fresh;
    return !is_question && read_run(meta, home, text, plan);
}
