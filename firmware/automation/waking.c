#include "automation/waking.h"

#include "base/json.h"
#include "home/calendar.h"

#define TICKS_PER_DAY (86400u * VH_TICKS_PER_SECOND)

static unsigned run_if_time_stops(vh_home *home, vh_out *out)
{
    (void)out;
    vh_waking *waking = vh_waking_of(home);
    void (*run)(void *) = waking->run_at_once;
    waking->run_at_once = NULL; /* the home goes on ticking during the turn */

    /* What these turns set off is left for later, so that this loop ends. */
    for (unsigned count = run ? waking->count : 0; count > 0; count--) {
        home->platform.unlock(home->platform.context);
        run(waking->context);
        home->platform.lock(home->platform.context);
    }
    waking->run_at_once = run;
    return 0;
}

static void announce_dropped(vh_home *home, vh_out *out)
{
    char *dropped = vh_waking_of(home)->dropped;
    if (dropped[0]) {
        vh_wake_emit_failure(out, dropped, VH_ERROR_TABLE_FULL,
                             "too many requests wait for the model; ask less often");
        dropped[0] = '\0';
    }
}

static void forget(vh_home *home)
{
    vh_waking_of(home)->count = 0;
}

static const vh_part waking_part = {
    .name = "waking", .fire = run_if_time_stops, .announce = announce_dropped, .forget = forget};

void vh_waking_add(vh_waking *waking, vh_home *home)
{
    vh_wipe(waking, sizeof *waking);
    vh_home_add_part(home, &waking_part, waking);
}

vh_waking *vh_waking_of(const vh_home *home)
{
    return vh_home_part_context(home, &waking_part);
}

bool vh_waking_check(const vh_transaction *transaction, vh_out *out)
{
    const vh_authority *authority = &transaction->authority;
    if (authority->woken) {
        vh_refusal(out, VH_ERROR_DENIED, "a model that was woken cannot have itself woken again");
        return false;
    }
    if (!(authority->origins & (VH_BIT(VH_FROM_TIMER) | VH_BIT(VH_FROM_RULE)))) {
        vh_refusal(out, VH_ERROR_INVALID_STEP, "only a timer or a rule can have an `ask` step");
        return false;
    }
    return true;
}

void vh_waking_queue(const vh_transaction *transaction, vh_text request)
{
    vh_home *home = transaction->home;
    vh_waking *waking = vh_waking_of(home);
    const vh_authority *cause = &transaction->authority;
    for (const vh_wake *other = waking->queue; other < waking->queue + waking->count; other++) {
        if (vh_text_is(vh_text_of(cause->via), other->id) && vh_text_is(request, other->request)) {
            return;
        }
    }
    if (waking->count == VH_MAX_WAKES) {
        vh_text_copy(vh_text_of(cause->via), waking->dropped, sizeof waking->dropped);
        return;
    }
    vh_wake *wake = &waking->queue[waking->count++];
    vh_text_copy(vh_text_of(cause->via), wake->id, sizeof wake->id);
    vh_text_copy(request, wake->request, sizeof wake->request);
    wake->queued_ms = home->platform.now_ms(home->platform.context);
    wake->authority = (vh_authority){.origin = VH_FROM_MODEL,
                                     .origins = VH_BIT(VH_FROM_MODEL) | cause->origins,
                                     .causes = cause->causes,
                                     .woken = true};
}

bool vh_waking_take(vh_home *home, vh_wake *wake)
{
    vh_waking *waking = vh_waking_of(home);
    if (waking->count == 0) {
        return false;
    }
    *wake = waking->queue[0];
    waking->count--;
    for (unsigned i = 0; i < waking->count; i++) {
        waking->queue[i] = waking->queue[i + 1];
    }
    return true;
}

/* The local date as YYYYMMDD; or, with no wall clock, the number of days since the start. */
static uint32_t today(const vh_home *home)
{
    int64_t now;
    if (!VH_WITH_TIMERS || !vh_calendar_now(home, &now)) {
        return home->clock / TICKS_PER_DAY;
    }
    vh_local_time local = vh_calendar_local(home, now);
    return local.year * 10000 + local.month * 100 + local.day;
}

static void announce_limit(const vh_home *home, vh_out *out)
{
    vh_emit(out,
            "{'event':'wake budget spent','limit':%u" VH_DETAIL(
                "timers and rules cannot wake the model again today; "
                "`policy wakes <n>` sets the limit") "}\n",
            (unsigned)home->policy.wakes);
}

bool vh_waking_start(vh_home *home, const vh_wake *wake, vh_out *out)
{
    vh_waking *waking = vh_waking_of(home);
    if (waking->day != today(home)) {
        waking->day = today(home);
        waking->spent = 0;
        waking->has_announced_limit = false;
    }
    if (waking->spent >= home->policy.wakes) {
        if (!waking->has_announced_limit) {
            announce_limit(home, out);
        }
        waking->has_announced_limit = true;
        vh_wake_emit_failure(out, wake->id, VH_ERROR_RATE_LIMIT, "the budget for today is spent");
        return false;
    }
    waking->spent++;
    waking->has_announced_limit = false;
    vh_emit(out, "{'event':'wake','id':'%s','request':'%s','left_today':%u}\n", wake->id,
            wake->request, (unsigned)(home->policy.wakes - waking->spent));
    return true;
}

void vh_wake_emit_failure(vh_out *out, const char *id, vh_error error, const char *detail)
{
    vh_emit(out, "{'event':'wake failed','id':'%s','error':'%s','code':'%s'" VH_DETAIL("%s") "}\n",
            id, vh_error_message(error), vh_error_code(error), detail);
}

void vh_wake_emit_call(vh_out *out, const char *id, const vh_call *call, vh_text result)
{
    vh_emit(out, "{'event':'wake call','id':'%s','tool':'%.*s','input':", id,
            VH_TEXT_ARGS(call->tool));
    if (vh_json_is_object(call->input)) {
        vh_json_compact(call->input, out);
    } else {
        vh_emit(out, "'%.*s'", VH_TEXT_ARGS(call->input));
    }
    vh_emit(out, ",'result':");
    vh_out_raw(out, result);
    vh_emit(out, "}\n");
}
