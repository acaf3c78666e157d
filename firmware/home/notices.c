#include "home/notices.h"

static const vh_part part;

/* Ends the notice that began at `start`, or drops it if it did not fit. */
static void finish(vh_notices *notices, size_t start)
{
    vh_emit(&notices->waiting, "}\n");
    if (notices->waiting.overflow) {
        vh_out_rewind(&notices->waiting, start);
        notices->lost++;
    }
}

static void emit_origins(vh_out *out, const vh_authority *authority)
{
    vh_emit(out, ",'origin':'%s','cause':'%s'", vh_origin_name(authority->origin),
            vh_origin_name(vh_authority_cause(authority)));
}

static vh_authority authority_of(const vh_item *held)
{
    return (vh_authority){.origin = held->author, .origins = held->origins};
}

void vh_notice_text(const vh_transaction *transaction, vh_text text)
{
    vh_notices *notices = vh_home_part_context(transaction->home, &part);
    if (!notices) {
        return;
    }
    size_t start = notices->waiting.len;
    vh_emit(&notices->waiting, "{'event':'notify','text':'%.*s','via':'%s'", VH_TEXT_ARGS(text),
            transaction->authority.via);
    emit_origins(&notices->waiting, &transaction->authority);
    finish(notices, start);
}

void vh_notice_held(vh_home *home, const vh_item *held)
{
    vh_notices *notices = vh_home_part_context(home, &part);
    if (!notices || !notices->of_approvals) {
        return;
    }
    size_t start = notices->waiting.len;
    const vh_authority authority = authority_of(held);
    vh_emit(&notices->waiting, "{'event':'held','id':'%s','reason':'%s','steps':'%s'",
            vh_item_id_of(held).text, held->head, held->steps);
    emit_origins(&notices->waiting, &authority);
    finish(notices, start);
}

static void queue_settled(vh_notices *notices, const vh_item *held, const char *outcome)
{
    size_t start = notices->waiting.len;
    vh_emit(&notices->waiting, "{'event':'settled','id':'%s','outcome':'%s','steps':'%s'",
            vh_item_id_of(held).text, outcome, held->steps);
    finish(notices, start);
}

void vh_notice_settled(vh_home *home, const vh_item *held, const char *outcome)
{
    vh_notices *notices = vh_home_part_context(home, &part);
    if (notices && notices->of_approvals) {
        queue_settled(notices, held, outcome);
    }
}

void vh_notice_expired(vh_home *home)
{
    VH_EACH_ITEM (held, &home->items, VH_BIT(VH_ITEM_PENDING)) {
        if (held->expires <= home->clock) {
            const vh_transaction asked = {home, authority_of(held)};
            const vh_transaction of_item = vh_as_part_of(&asked, vh_item_id_of(held).text);
            vh_call call = {VH_TEXT("pending"), vh_text_of(held->steps)};
            vh_audit_call(&of_item, &call, VH_OUTCOME_LAPSED);
            vh_notices *notices = vh_home_part_context(home, &part);
            if (notices) {
                queue_settled(notices, held, "lapsed");
            }
        }
    }
}

static void print_waiting(vh_home *home, vh_out *out)
{
    vh_notices *notices = vh_home_part_context(home, &part);
    for (vh_text rest = vh_out_text(&notices->waiting); rest.len;) {
        vh_out_raw(out, vh_text_until(&rest, '\n'));
        vh_emit_newline(out);
    }
    vh_out_rewind(&notices->waiting, 0);
    if (notices->lost) {
        vh_emit(out, "{'event':'notices lost','count':%u}\n", notices->lost);
        notices->lost = 0;
    }
}

/* One `clock_advance` may fire more timers than the buffer has room for. */
static unsigned print_between_firings(vh_home *home, vh_out *out)
{
    print_waiting(home, out);
    return 0;
}

static vh_outcome announce_approvals(const vh_transaction *transaction, vh_text arguments,
                                     vh_out *out)
{
    vh_notices *notices = vh_home_part_context(transaction->home, &part);
    if (vh_list_find("on|off", arguments) < 0) {
        return vh_refuse_usage(out, "give on or off");
    }
    notices->of_approvals = vh_text_is(arguments, "on");
    vh_emit(out, VH_OK ",'announce':%s}", vh_bool(notices->of_approvals));
    return VH_OUTCOME_READ;
}

static const vh_command commands[] = {
    {.name = "home_announce",
     .arguments = "<on/off>",
     .purpose = "Announce each action that is held, approved or rejected",
     .run = announce_approvals},
    {0},
};

static const vh_part part = {.name = "notices",
                             .commands = commands,
                             .fire = print_between_firings,
                             .announce = print_waiting};

void vh_notices_add(vh_notices *notices, vh_home *home)
{
    notices->waiting = vh_out_buffer(notices->buffer, sizeof notices->buffer);
    notices->lost = 0;
    notices->of_approvals = false;
    vh_home_add_part(home, &part, notices);
}
