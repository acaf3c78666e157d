#include "intent/phrases.h"

/* Each is a '|' list in which a phrase stands before any shorter one that it holds. */
static const char help[] = "help me|help|what can you do|what can i say|what can i ask|"
                           "帮助|你能做什么|你会做什么|你能干什么|我可以说什么|怎么用";
static const char again[] = "again|do it again|do that again|once more|one more time|"
                            "再来一次|再来一遍|再一次";
static const char more[] = "more|a bit more|a little more|a little bit more|some more|even more|"
                           "再来一点|再来点|再多一点|再多点|再来一些|再调一点";
static const char also_before[] = "and also |and |also |do the same for |do the same in |"
                                  "same for |same in |same with |还有";
static const char also_after[] = " too| as well| also|也是|也一样|也要|也这样";
static const char asking_before[] = "what about |how about ";
static const char asking_after[] = "?|呢";

static bool take_start(vh_text *text, const char *list)
{
    for (vh_text rest = vh_text_of(list); rest.len;) {
        vh_text phrase = vh_text_until(&rest, '|');
        if (vh_text_starts(*text, phrase)) {
            *text = vh_text_trim(vh_text_skip(*text, phrase.len));
            return true;
        }
    }
    return false;
}

static bool take_end(vh_text *text, const char *list)
{
    for (vh_text rest = vh_text_of(list); rest.len;) {
        vh_text phrase = vh_text_until(&rest, '|');
        if (phrase.len <= text->len &&
            vh_text_starts(vh_text_skip(*text, text->len - phrase.len), phrase)) {
            *text = vh_text_trim((vh_text){text->at, text->len - phrase.len});
            return true;
        }
    }
    return false;
}

static vh_phrase whole_phrase(vh_text text)
{
    if (vh_list_find(help, text) >= 0) {
        return VH_PHRASE_HELP;
    }
    if (vh_list_find(again, text) >= 0) {
        return VH_PHRASE_AGAIN;
    }
    return vh_list_find(more, text) >= 0 ? VH_PHRASE_MORE : VH_PHRASE_NONE;
}

vh_phrase vh_take_phrases(vh_text *sentence)
{
    bool asks = false;
    *sentence = vh_text_trim(*sentence);
    for (size_t len = 0; len != sentence->len;) {
        len = sentence->len;
        take_end(sentence, ".|!|,| please|吧");
        asks = take_end(sentence, asking_after) || asks;
    }
    vh_phrase phrase = whole_phrase(*sentence);
    if (phrase) {
        sentence->len = 0;
        return asks && phrase != VH_PHRASE_HELP ? VH_PHRASE_NONE : phrase;
    }
    bool adds = take_start(sentence, also_before);
    asks = take_start(sentence, asking_before) || asks;
    adds = take_end(sentence, also_after) || adds;
    take_end(sentence, ",");
    if (asks) {
        return VH_PHRASE_WHAT_ABOUT;
    }
    return adds ? VH_PHRASE_ALSO : VH_PHRASE_NONE;
}

bool vh_is_plural_pronoun(vh_text word)
{
    return vh_list_find("them|those|these|em|they|它们", word) >= 0;
}
