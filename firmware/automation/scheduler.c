#include "automation/scheduler.h"

#include "automation/listing.h"
#include "automation/restoring.h"
#include "automation/schedule.h"
#include "automation/steps.h"

#define TIMERS VH_BIT(VH_ITEM_TIMER)

/* How late a turn may be and still fire: at a time of day, and of `timer every`. */
#define LATEST_TURN VH_HOUR
#define LATEST_REPEAT_TICKS (10 * VH_TICKS_PER_SECOND)

/* A clock that goes back by more than this was wrong, so the turns that it had fired come again. */
#define LONGEST_REPLAY (2 * VH_DAY)

/* Saving each turn of a faster timer would wear the flash. */
#define SAVED_PERIOD_TICKS (10 * VH_MINUTE * VH_TICKS_PER_SECOND)

static bool read_schedule(const vh_item *timer, vh_schedule *schedule)
{
    vh_text head = vh_text_of(timer->head);
    return head.len && vh_schedule_read(&head, schedule);
}

/* The tick of the home's clock at which the wall clock reaches a moment; at the earliest, now. */
static uint32_t tick_of(const vh_home *home, uint32_t moment)
{
    const vh_calendar *calendar = &home->calendar;
    return moment > calendar->now ? (moment - calendar->start) * VH_TICKS_PER_SECOND : home->clock;
}

static void plan_turn_after(const vh_home *home, vh_item *timer, const vh_schedule *schedule,
                            uint32_t after)
{
    if (timer->last_time > after && timer->last_time - after <= LONGEST_REPLAY) {
        after = timer->last_time;
    }
    timer->next_time = vh_schedule_next(schedule, &home->calendar, after);
    timer->due = timer->next_time ? tick_of(home, timer->next_time) : 0;
}

/* Lets a countdown from a save take account of the time for which the home was off. */
static void resume_countdown(const vh_home *home, vh_item *timer)
{
    uint32_t now = home->calendar.now, period = timer->span / VH_TICKS_PER_SECOND;
    uint32_t turn = timer->next_time;
    if (period && turn <= now) { /* the save does not say which of these turns have fired */
        turn += ((now - turn) / period + 1) * period;
    }
    if (now >= home->calendar.saved) { /* else one of the two times is wrong */
        timer->due = tick_of(home, turn);
    }
    timer->next_time = 0;
}

void vh_scheduler_plan(const vh_home *home, vh_item *timer)
{
    uint32_t now = home->calendar.now;
    vh_schedule schedule;
    if (!now) {
        return;
    }
    if (!read_schedule(timer, &schedule)) {
        if (timer->next_time) {
            resume_countdown(home, timer);
        }
    } else if (timer->next_time && timer->next_time <= now) {
        timer->due = home->clock;
    } else {
        plan_turn_after(home, timer, &schedule, now);
    }
}

/* Plans every timer anew after the clock has jumped, or a save has been loaded. */
static void follow_calendar(vh_home *home)
{
    if (home->calendar.planned == home->calendar.revision) {
        return;
    }
    home->calendar.planned = home->calendar.revision;
    VH_EACH_ITEM (timer, &home->items, TIMERS) {
        uint32_t before = timer->next_time;
        vh_scheduler_plan(home, timer);
        home->unsaved |= timer->next_time != before;
    }
}

static bool is_earlier(const vh_item *timer, const vh_item *other)
{
    if (timer->due != other->due) {
        return timer->due < other->due;
    }
    bool are_turns = timer->next_time && other->next_time; /* which may both be overdue */
    return are_turns && timer->next_time != other->next_time ? timer->next_time < other->next_time
                                                             : timer->number < other->number;
}

static bool must_wait(vh_home *home, const vh_item *timer)
{
    return timer->restores && timer->due <= home->clock && vh_restoring_must_wait(home, timer);
}

vh_item *vh_scheduler_first(vh_home *home)
{
    follow_calendar(home);
    vh_item *first = NULL;
    VH_EACH_ITEM (timer, &home->items, TIMERS) {
        if (timer->due && (!first || is_earlier(timer, first)) && !must_wait(home, timer)) {
            first = timer;
        }
    }
    return first;
}

/* Saves that the turn has been taken before it runs the steps, so that it never fires twice. */
static void take_turn(vh_home *home, vh_item *timer, bool is_last, vh_out *out)
{
    timer->state = is_last ? VH_RULE_FIRED : VH_RULE_ARMED;
    home->unsaved |= !timer->span || timer->span >= SAVED_PERIOD_TICKS;
    vh_store_update(home);
    vh_steps_fire(home, timer, vh_authority_of(VH_FROM_TIMER), out);
    if (is_last) {
        timer->number = 0;
    }
}

static void fire_countdown(vh_home *home, vh_item *timer, vh_out *out)
{
    timer->next_time = 0;
    if (!timer->span) {
        take_turn(home, timer, true, out);
        return;
    }
    timer->due += timer->span;
    take_turn(home, timer, false, out);
    if (timer->due + LATEST_REPEAT_TICKS < home->clock) { /* it keeps its rhythm */
        timer->due += ((home->clock - timer->due) / timer->span + 1) * timer->span;
    }
}

/* Tells of the first turn that is too late, and goes on to one that is not. */
static void skip_turns(vh_home *home, vh_item *timer, const vh_schedule *schedule, vh_out *out)
{
    const vh_item_id id = vh_item_id_of(timer);
    const vh_transaction by_timer = vh_begin_next(home, vh_authority_of(VH_FROM_TIMER));
    const vh_transaction of_item = vh_as_part_of(&by_timer, id.text);
    vh_call call = {VH_TEXT("timer skipped"), vh_text_of(timer->steps)};
    vh_audit_call(&of_item, &call, VH_OUTCOME_REFUSED);
    vh_item_open_event(out, "timer skipped", timer);
    vh_calendar_emit_member(out, &home->calendar, "due", timer->next_time);
    vh_emit(out, ",'reason':'it is over an hour late'}\n");
    if (schedule->days) {
        plan_turn_after(home, timer, schedule, home->calendar.now - LATEST_TURN - 1);
    } else {
        timer->number = 0;
    }
    home->unsaved = true;
}

static bool is_too_late(const vh_home *home, const vh_item *timer)
{
    return timer->next_time + LATEST_TURN < home->calendar.now;
}

/* Fires one timer at most, so that the rules see its changes before the next one fires. */
static unsigned fire_first(vh_home *home, vh_out *out)
{
    vh_item *timer;
    while ((timer = vh_scheduler_first(home)) != NULL && timer->due <= home->clock) {
        vh_schedule schedule;
        if (timer->restores) {
            vh_restoring_fire(home, timer, out);
        } else if (!read_schedule(timer, &schedule)) {
            fire_countdown(home, timer, out);
        } else if (is_too_late(home, timer)) {
            skip_turns(home, timer, &schedule, out);
            continue;
        } else {
            timer->last_time = timer->next_time;
            plan_turn_after(home, timer, &schedule, timer->last_time);
            take_turn(home, timer, !schedule.days, out);
        }
        return 1;
    }
    return 0;
}

const vh_part vh_scheduler_part = {.name = "scheduler", .fire = fire_first};
