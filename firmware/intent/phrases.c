#include "intent/phrases.h"

#include "intent/frames.h"

static vh_phrase whole_phrase(vh_text text)
{
    if (vh_list_find(VH_SAY_HELP, text) >= 0) {
        return VH_PHRASE_HELP;
    }
    if (vh_list_find(VH_SAY_AGAIN, text) >= 0) {
        return VH_PHRASE_AGAIN;
    }
    return vh_list_find(VH_SAY_MORE, text) >= 0 ? VH_PHRASE_MORE : VH_PHRASE_NONE;
}

vh_phrase vh_take_phrases(vh_text *sentence)
{
    bool asks = false;
    *sentence = vh_text_trim(*sentence);
    for (size_t len = 0; len != sentence->len;) {
        len = sentence->len;
        vh_take_closing(sentence, ".|!|,|please|吧");
        asks = vh_take_closing(sentence, VH_SAY_ASKING_AFTER) || asks;
    }
    vh_phrase phrase = whole_phrase(*sentence);
    if (phrase) {
        sentence->len = 0;
        return asks && phrase != VH_PHRASE_HELP ? VH_PHRASE_NONE : phrase;
    }
    bool adds = vh_take_opening(sentence, VH_SAY_ALSO_BEFORE);
    asks = vh_take_opening(sentence, VH_SAY_ASKING_BEFORE) || asks;
    adds = vh_take_closing(sentence, VH_SAY_ALSO_AFTER) || adds;
    vh_take_closing(sentence, ",");
    if (asks) {
        return VH_PHRASE_WHAT_ABOUT;
    }
    return adds ? VH_PHRASE_ALSO : VH_PHRASE_NONE;
}

bool vh_is_plural_pronoun(vh_text word)
{
    return vh_list_find("them|those|these|em|they|它们", word) >= 0;
}
