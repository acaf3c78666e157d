#include "automation/timers.h"

#include "automation/keeping.h"
#include "automation/steps.h"

static vh_outcome set_timer(const vh_transaction *transaction, vh_text arguments, vh_out *out)
{
    vh_home *home = transaction->home;
    const vh_transaction later = vh_for_later(transaction, VH_FROM_TIMER);
    bool repeats = vh_text_take(&arguments, "every");
    uint32_t ticks;
    if (!vh_read_duration(vh_text_word(&arguments), &ticks, out) ||
        !vh_steps_propose(&later, arguments, out)) {
        return VH_OUTCOME_REFUSED;
    }
    home->draft.item.due = home->clock + ticks;
    home->draft.item.span = repeats ? ticks : 0;
    return vh_keep_draft(&later, VH_ITEM_TIMER, out);
}

static bool is_earlier(const vh_item *timer, const vh_item *other)
{
    return timer->due == other->due ? timer->number < other->number : timer->due < other->due;
}

vh_item *vh_timers_first(vh_home *home)
{
    vh_item *first = NULL;
    VH_EACH_ITEM (timer, &home->items, VH_BIT(VH_ITEM_TIMER)) {
        if (!first || is_earlier(timer, first)) {
            first = timer;
        }
    }
    return first;
}

/* Fires one timer at most, so that the rules see its changes before the next one fires. */
static unsigned fire_first(vh_home *home, vh_out *out)
{
    vh_item *timer = vh_timers_first(home);
    if (!timer || timer->due > home->clock) {
        return 0;
    }
    vh_steps_fire(home, timer, vh_authority_of(VH_FROM_TIMER), out);
    if (timer->span) { /* it keeps its rhythm, and does not make up for turns that it missed */
        uint32_t missed = (home->clock - timer->due) / timer->span;
        timer->due += (missed + 1) * timer->span;
    } else {
        timer->number = 0;
        home->unsaved = true;
    }
    return 1;
}

static const vh_command commands[] = {
    {.name = "timer",
     .arguments = "[every] <10m> <steps>",
     .purpose = "Run steps later",
     .run = set_timer,
     .for_agents = true,
     .usage = "timer [every] 10m STEPS"},
    {0},
};

const vh_part vh_timers_part = {.name = "timers", .commands = commands};

const vh_part vh_scheduler_part = {.name = "scheduler", .fire = fire_first};
