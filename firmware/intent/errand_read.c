#include "intent/errand.h"

#include "intent/clauses.h"
#include "intent/frames.h"
#include "intent/normalize.h"

/* Around any errand. A question mark may end one only after a word of `requests`. */
static const char greetings[] = ",|hey|hi|ok|okay|please|now|just|你好|嘿|请|帮我|给我|麻烦|现在";
static const char requests[] = "can you|could you|would you|will you|能|能不能|可以|可不可以";
static const char endings[] = ",|.|!|please|now|thanks|thank you|for me|吧|啦|呀|啊|一下|谢谢";
static const char question_marks[] = "?|吗|呢";

/* Scenes. */
static const char wishes[] = "i want to|i want|id like to|id like|lets|its time for|its time to|"
                             "time for|time to|its|it is|我要|我想|我们要|我准备|准备";
static const char run_verbs[] = "run|start|activate|turn on|switch to|set|enable|launch|trigger|"
                                "执行|运行|启动|开启|打开|开|进入|切换到|切换成|激活|开始|启用";
static const char name_openings[] = "the|my|a|watch|看|去";
static const char scene_nouns[] = "scene|mode|routine|场景|模式|情景";
static const char save_verbs[] = "save|store|保存|把|将";
static const char save_links[] = "as|保存为|保存成|存为|存成";
static const char new_scene[] = "a|the|my|new|scene|called|named|一个|场景";
static const char present[] = "this|these|the|current|present|当前|现在|目前|这个|的";
static const char states[] = "state|settings|setup|scene|的|状态|设置|场景|当前|现在";

/* Timers and rules. */
static const char cancel_verbs[] = "cancel|delete|remove|clear|stop|取消|取消掉|删除|删掉|清除";
static const char list_openings[] =
    "what|which|list|show|tell|me|are|is|there|any|do i have|how many|有|哪些|什么|没有|几个|"
    "多少|查看|列出|看看|显示|一下|我|设了|设置了|都有";
static const char list_closings[] = "are|is|set|there|running|active|do i have|have i|did i|"
                                    "有哪些|有什么|有几个|列表";
static const char every[] = "all|every|所有|全部|都";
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

/* Narrows an errand to the rooms and devices in `text`. False if it holds any other word. */
static bool read_subject(vh_errand *errand, const vh_home *home, vh_text text)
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
        errand->is_narrowed = true;
        errand->devices =
            vh_set_intersection(errand->devices, vh_mentions_devices(&home->layout, &named));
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
static bool find_scene(vh_errand *errand, vh_home *home, vh_text said, bool in_part)
{
    unsigned count = 0;
    VH_EACH_ITEM (scene, &home->items, VH_BIT(VH_ITEM_SCENE)) {
        char spelt[VH_HEAD_SIZE];
        vh_normalize(vh_text_of(scene->head), spelt);
        vh_text name = vh_text_of(spelt);
        if (in_part) {
            vh_take_closing(&name, scene_nouns);
        }
        if (said.len && is_same_name(name, said)) {
            vh_text_copy(vh_text_of(scene->head), errand->name, sizeof errand->name);
            count++;
        }
    }
    return count == 1;
}

/* Drops one word of the frame at a time, since a name may itself hold such words. */
static bool find_framed_scene(vh_errand *errand, vh_home *home, vh_text text, bool in_part)
{
    bool is_wish = false;
    for (;;) {
        vh_text name = text;
        do {
            if (find_scene(errand, home, name, in_part)) {
                return true;
            }
        } while (vh_take_closing(&name, scene_nouns) || vh_take_closing(&name, "time") ||
                 (is_wish && vh_take_closing(&name, "了")));
        if (vh_take_opening(&text, wishes)) {
            is_wish = true;
        } else if (!vh_take_opening(&text, run_verbs) && !vh_take_opening(&text, name_openings) &&
                   !vh_take_opening(&text, scene_nouns)) {
            return false;
        }
    }
}

static bool read_run(vh_errand *errand, vh_home *home, vh_text text, const vh_plan *plan)
{
    errand->type = VH_ERRAND_RUN;
    vh_text rest = text, before;
    bool says_scene = vh_split_at(&rest, scene_nouns, &before);
    if (!says_scene && (plan->verdict == VH_UNDERSTOOD || plan->names_a_device)) {
        /* "Turn on the TV" is about the TV, even if a scene is called "tv". */
        return plan->verdict != VH_UNDERSTOOD && find_scene(errand, home, text, false);
    }
    return find_framed_scene(errand, home, text, false) ||
           find_framed_scene(errand, home, text, true);
}

/* "save the living room as reading", 把客厅保存为阅读模式 */
static bool read_save(vh_errand *errand, const vh_home *home, vh_text name)
{
    errand->type = VH_ERRAND_SAVE;
    vh_text subject, before;
    if (!vh_split_at(&name, save_links, &subject) ||
        (!vh_take_opening(&subject, save_verbs) && errand->language == VH_ENGLISH)) {
        return false;
    }
    take_openings(&subject, present);
    take_closings(&subject, states);
    take_openings(&name, new_scene);
    vh_take_closing(&name, "scene|场景");
    vh_text rest = name;
    bool says_more = vh_split_at(&rest, ",|.|and|then|in|at|if|when|然后|并|再|了", &before);
    if (!name.len || says_more || !vh_text_copy(name, errand->name, sizeof errand->name)) {
        return false;
    }
    for (char *at = errand->name; *at; at++) {
        *at = *at == ' ' ? '_' : *at;
    }
    return read_subject(errand, home, subject);
}

/* Splits the text at its word for timers or rules. */
static bool split_at_noun(vh_errand *errand, vh_text *text, vh_text *before)
{
    for (size_t i = 0; i < VH_COUNT(item_nouns); i++) {
        errand->item_types = item_nouns[i].types;
        errand->takes_all = vh_split_at(text, item_nouns[i].many, before);
        if (errand->takes_all || vh_split_at(text, item_nouns[i].one, before)) {
            return true;
        }
    }
    return false;
}

/* "cancel the kitchen light timer", 把定时都取消, "what timers are set?" */
static bool read_items(vh_errand *errand, vh_home *home, vh_text after, bool is_question)
{
    vh_text before;
    if (!split_at_noun(errand, &after, &before)) {
        return false;
    }
    bool is_fronted = vh_take_opening(&before, "把|将");
    if (is_fronted) {
        vh_take_closing(&after, "了");
    }
    if (vh_take_opening(&before, cancel_verbs) ||
        (errand->language == VH_CHINESE && vh_take_closing(&after, cancel_verbs))) {
        errand->type = VH_ERRAND_CANCEL;
        if (vh_take_opening(&before, every) || vh_take_closing(&after, every)) {
            errand->takes_all = true;
        }
        if (is_question) {
            return false;
        }
    } else {
        errand->type = VH_ERRAND_LIST;
        bool opens = take_openings(&before, list_openings);
        vh_text rest = after, verb;
        if (vh_split_at(&rest, "for|in|on", &verb) && take_closings(&verb, list_closings) &&
            !verb.len) {
            after = rest; /* "what timers are set for the kitchen" */
        }
        take_closings(&before, list_openings); /* 厨房有什么定时 */
        if (!take_closings(&after, list_closings) && !opens && !is_question) {
            return false;
        }
    }
    if (vh_items_find(&home->items, errand->item_types, after)) {
        vh_text_copy(after, errand->name, sizeof errand->name);
        after.len = 0;
    }
    vh_take_opening(&after, "on");
    return read_subject(errand, home, before) && read_subject(errand, home, after);
}

bool vh_errand_read(vh_errand *errand, vh_home *home, vh_text sentence, const vh_plan *plan)
{
    char spelt[VH_MAX_SENTENCE + 1];
    if (sentence.len > VH_MAX_SENTENCE) {
        return false;
    }
    const vh_errand fresh = {.language = vh_normalize(sentence, spelt),
                             .devices = vh_set_range(0, home->layout.device_count)};
    vh_text text = vh_text_of(spelt);
    while (vh_take_wake_word(&text, &home->layout, &home->names) ||
           vh_take_opening(&text, greetings)) {
    }
    bool is_request = vh_take_opening(&text, requests);
    take_openings(&text, greetings);
    take_closings(&text, endings);
    bool is_question = take_closings(&text, question_marks) && !is_request;
    take_closings(&text, endings);

    *errand = fresh;
    if (read_items(errand, home, text, is_question)) {
        return true;
    }
    *errand = fresh;
    if (!is_question && read_save(errand, home, text)) {
        return true;
    }
    *errand = fresh;
    return !is_question && read_run(errand, home, text, plan);
}
