#include "home/transaction.h"

#include "home/notices.h"

#define MS_PER_TICK (1000 / VH_TICKS_PER_SECOND)

static void advance_clock(vh_home *home)
{
    uint32_t ticks = (home->platform.now_ms(home->platform.context) - home->clock_ms) / MS_PER_TICK;
    home->clock += ticks;
    home->clock_ms += ticks * MS_PER_TICK;
    if (VH_WITH_TIMERS) {
        vh_calendar_update(home);
    }
}

vh_transaction vh_begin_next(vh_home *home, vh_authority authority)
{
    advance_clock(home);
    if (VH_WITH_POLICY) {
        vh_notice_expired(home);
    }
    if (vh_items_expire(&home->items, home->clock)) {
        home->unsaved = true;
    }
    home->changed = home->missed = (vh_set){0};
    return (vh_transaction){home, authority};
}

static vh_transaction begin(vh_home *home, vh_origin origin, bool tick)
{
    home->platform.lock(home->platform.context);
    for (unsigned i = 0; i < home->part_count; i++) {
        if (home->parts[i].part->begin) {
            home->parts[i].part->begin(home, tick);
        }
    }
    VH_EACH (device, &home->polled) {
        vh_binding *binding = &home->status[device].binding;
        binding->driver->poll(binding);
    }
    return vh_begin_next(home, vh_authority_of(origin));
}

vh_transaction vh_begin(vh_home *home, vh_origin origin)
{
    return begin(home, origin, false);
}

vh_transaction vh_begin_tick(vh_home *home)
{
    return begin(home, VH_FROM_RULE, true);
}

void vh_end(const vh_transaction *transaction)
{
    vh_home *home = transaction->home;
    for (unsigned i = 0; i < home->part_count; i++) {
        if (home->parts[i].part->end) {
            home->parts[i].part->end(home);
        }
    }
    home->platform.unlock(home->platform.context);
}

vh_transaction vh_with_origins(const vh_transaction *transaction, vh_bits origins)
{
    vh_authority authority = transaction->authority;
    authority.origins |= origins;
    return (vh_transaction){transaction->home, authority};
}

vh_transaction vh_as_part_of(const vh_transaction *transaction, const char *via)
{
    vh_authority authority = transaction->authority;
    vh_text_copy(vh_text_of(via), authority.via, sizeof authority.via);
    return (vh_transaction){transaction->home, authority};
}

vh_transaction vh_with_best_effort(const vh_transaction *transaction, bool best_effort)
{
    vh_authority authority = transaction->authority;
    authority.best_effort = best_effort;
    return (vh_transaction){transaction->home, authority};
}

vh_transaction vh_for_asker(const vh_transaction *transaction, const char *asker)
{
    vh_authority authority = transaction->authority;
    authority.asker = asker;
    return (vh_transaction){transaction->home, authority};
}

vh_transaction vh_for_later(const vh_transaction *transaction, vh_origin runner)
{
    vh_authority authority = transaction->authority;
    authority.origins = vh_origins_lasting(authority.origins) | VH_BIT(runner);
    return (vh_transaction){transaction->home, authority};
}
