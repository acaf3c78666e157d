#include "intent/later.h"

#include "intent/deferral.h"
#include "intent/frames.h"
#include "intent/meta_command.h"
#include "intent/moments.h"
#include "intent/normalize.h"

/* Whether a token may be a part of a time of day. */
static bool may_be_an_hour(const vh_sentence *sentence, const vh_token *token, bool is_refused)
{
    bool is_english = sentence->language == VH_ENGLISH;
    if (is_refused) {
        return vh_token_is(token, VH_IS(TIME) | VH_IS(NUMBER) |
                                      (is_english ? VH_IS(CONDITION) : VH_IS(UNKNOWN)));
    }
    if (token->meaning != VH_W_NUMBER) {
        return false;
    }
    /* "At a quarter to one" and 七点零五 are first read as levels. */
    return is_english ? token[1].meaning == VH_W_NUMBER && token[1].mark == VH_MARK_TO
                      : token->value % VH_ONE && !token->mark && !token->unit;
}

static bool may_name_an_hour(const vh_plan *plan, const vh_sentence *sentence)
{
    for (const vh_token *token = sentence->slots + 1; token < sentence->end; token++) {
        if (may_be_an_hour(sentence, token, plan->verdict != VH_UNDERSTOOD)) {
            return true;
        }
    }
    return false;
}

static bool has_cue(const vh_plan *plan, const vh_sentence *sentence)
{
    if (plan->verdict == VH_UNDERSTOOD) {
        /* These were read as questions: "when the door opens…" and "tell me when it opens". */
        const vh_token *first = sentence->slots + 1;
        return vh_is_cue(first, VH_CUE_WHEN) ||
               (first->meaning == VH_W_QUESTION && vh_is_cue(first + 1, VH_CUE_WHEN) &&
                !vh_text_is(first[1].text, "if"));
    }
    const vh_meanings cues = VH_IS(TIME) | VH_IS(CONDITION) | VH_IS(SUBJECT);
    return vh_tokens_find(sentence->slots, sentence->end, cues) != NULL;
}

bool vh_may_be_for_later(const vh_plan *plan, const vh_sentence *sentence)
{
    return plan->verdict != VH_TOO_LONG &&
           (has_cue(plan, sentence) || may_name_an_hour(plan, sentence));
}

/* What is left of the sentence may be the name of a scene: "run movie time at eight". */
static void plan_scene(parser *p, vh_home *home)
{
    vh_plan *plan = p->plan;
    vh_meta_command meta;
    if (p->notifies || p->deferral.lasts || p->deferral.keep == VH_KEEP_PREFERENCE ||
        !vh_meta_read(&meta, home, vh_text_of(p->sentence->text), plan) ||
        meta.type != VH_META_RUN) {
        return;
    }
    plan->end = plan->steps;
    vh_set_last_step(plan, "scene", vh_text_of(meta.name));
    p->clauses->end = p->clauses->at;
    plan->verdict = vh_check_deferral(p) ? VH_UNDERSTOOD : VH_NO_SCHEDULES;
}

/* False, with the plan as it was, if the sentence has no part that this home can keep it by. */
static bool plan_deferred(const parser *fresh, vh_home *home, vh_text text)
{
    parser p = *fresh;
    p.sentence->for_later = true;
    if (!vh_read_tokens(&p, text) || !vh_take_deferral(&p) ||
        !vh_deferral_command(home, &p.deferral)) {
        p.plan->last_step[0] = '\0'; /* a "notify" that has found no rule to belong to */
        return false;
    }
    vh_make_plan(&p, true);
    vh_verdict verdict = p.plan->verdict;
    if ((verdict == VH_NO_SUCH_DEVICE || verdict == VH_NO_SUCH_SETTING) &&
        p.trigger.relation == '=') {
        p = *fresh; /* a leak in the bathroom may close the valve in the kitchen */
        bool fits = vh_read_tokens(&p, text) && vh_take_deferral(&p);
        p.watched_rooms = (vh_set){0};
        vh_make_plan(&p, fits);
    }
    plan_scene(&p, home);
    return true;
}

static bool plan_scheduled(const parser *fresh, vh_home *home, vh_text text)
{
    char spelt[VH_MAX_SENTENCE + 1], buffer[VH_MAX_SENTENCE + 1];
    vh_out rest = vh_out_buffer(buffer, sizeof buffer);
    vh_language language = vh_normalize(text, spelt);
    parser p = *fresh;
    p.deferral.keep = VH_KEEP_SCHEDULED;
    if (!vh_said_time_read(&p.deferral.schedule, spelt, &rest) ||
        !plan_deferred(&p, home, vh_out_text(&rest))) {
        return false;
    }
    p.plan->language = language;
    if (p.plan->verdict == VH_UNDERSTOOD) {
        p.plan->verdict = vh_settle_schedule(home, &p.plan->deferral);
    }
    return true;
}

void vh_plan_for_later(const parser *fresh, vh_home *home, vh_text text)
{
    const vh_plan *plan = fresh->plan;
    const vh_verdict first = plan->verdict;
    bool may_be_scheduled = may_name_an_hour(plan, fresh->sentence);
    bool is_read = has_cue(plan, fresh->sentence) && plan_deferred(fresh, home, text);
    bool is_misread = false;
    if (may_be_scheduled && !(is_read && plan->verdict == VH_UNDERSTOOD) &&
        plan_scheduled(fresh, home, text)) {
        /* "Set the AC at 7" names a temperature that is out of range, and no time. */
        is_misread = first == VH_OUT_OF_RANGE && plan->verdict == VH_WHICH_ACTION;
        is_read = !is_misread;
    }
    if (is_misread || (!is_read && fresh->shows_tokens)) {
        parser p = *fresh; /* the first reading stands, and needs its tokens back */
        p.sentence->for_later = false;
        vh_make_plan(&p, vh_read_tokens(&p, text));
    }
}
