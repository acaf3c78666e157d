#include "automation/timers.h"

#include "automation/item_commands.h"
#include "automation/schedule.h"
#include "automation/scheduler.h"
#include "automation/steps.h"

static bool refuse_schedule(vh_out *out)
{
    vh_refuse(out, VH_ERROR_INVALID_TIME,
              "write it like 07:00, sunrise or sunset -30m (at most 12h); then, to repeat it, "
              "daily, weekdays, weekends or mon,thu");
    return false;
}

bool vh_timers_draft_at(vh_home *home, vh_text when, vh_out *out)
{
    vh_item *timer = &home->draft.item;
    vh_schedule schedule;
    vh_text rest = when;
    if (!vh_schedule_read(&rest, &schedule) || rest.len ||
        !vh_text_copy(when, timer->head, sizeof timer->head)) {
        return refuse_schedule(out);
    }
    if (schedule.follows_sun && !home->calendar.has_position) {
        vh_refuse(out, VH_ERROR_INVALID_TIME,
                  "the sun's times need a latitude and a longitude under `location` in the home "
                  "file");
        return false;
    }
    vh_scheduler_plan(home, timer);
    return true;
}

static vh_outcome set_timer_at(const vh_transaction *later, vh_text arguments, vh_out *out)
{
    vh_schedule schedule;
    vh_text steps = arguments;
    if (!vh_schedule_read(&steps, &schedule)) {
        refuse_schedule(out);
        return VH_OUTCOME_REFUSED;
    }
    vh_text when = vh_text_trim((vh_text){arguments.at, arguments.len - steps.len});
    if (!vh_steps_propose(later, steps, out) || !vh_timers_draft_at(later->home, when, out)) {
        return VH_OUTCOME_REFUSED;
    }
    return vh_keep_draft(later, VH_ITEM_TIMER, out);
}

static vh_outcome set_timer(const vh_transaction *transaction, vh_text arguments, vh_out *out)
{
    vh_home *home = transaction->home;
    const vh_transaction later = vh_for_later(transaction, VH_FROM_TIMER);
    if (vh_text_take(&arguments, "at")) {
        return set_timer_at(&later, arguments, out);
    }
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

static const vh_command commands[] = {
    {.name = "timer",
     .arguments = "[every] <10m> <steps>",
     .purpose = "Run steps later; or: at 07:00 [daily], at sunset",
     .run = set_timer,
     .for_agents = true,
     .usage = "timer [every] 10m STEPS | timer at 07:00/sunrise/sunset-30m [daily/mon,thu] STEPS"},
    {0},
};

const vh_part vh_timers_part = {.name = "timers", .commands = commands};
