#include "home/home.h"

#include "home/awaiting.h"
#include "home/builtin.h"
#include "home/kind_check.h"

void vh_home_init(vh_home *home, vh_platform platform)
{
    vh_wipe(home, offsetof(vh_home, items)); /* memory that is never touched may cost nothing */
    vh_items_init(&home->items);
    vh_audit_init(&home->audit, &home->calendar);
    home->names.filled = false;
    home->platform = platform;
    home->clock = 1;
    home->clock_ms = platform.now_ms(platform.context);
    vh_home_add_driver(home, &vh_sim_driver, NULL);
    vh_builtin_add_kinds(&home->layout);
    vh_home_use_default(home);
}

bool vh_home_add_part(vh_home *home, const vh_part *part, void *context)
{
    for (unsigned i = 0; i < home->part_count; i++) {
        if (home->parts[i].part == part) {
            return false;
        }
    }
    if (home->part_count == VH_MAX_PARTS) {
        return false;
    }
    home->parts[home->part_count].part = part;
    home->parts[home->part_count++].context = context;
    return true;
}

bool vh_home_add_driver(vh_home *home, const vh_driver *driver, void *shared)
{
    vh_text name = vh_text_of(driver->name);
    if (home->driver_count == VH_MAX_DRIVERS || !vh_is_id(name) || vh_home_driver(home, name) ||
        !driver->open) {
        return false;
    }
    home->drivers[home->driver_count].driver = driver;
    home->drivers[home->driver_count++].shared = shared;
    return true;
}

bool vh_home_add_kind(vh_home *home, const vh_kind *kind)
{
    if (home->layout.kind_count >= VH_MAX_KINDS - VH_MAX_DECLARED_KINDS ||
        !vh_kind_is_valid(&home->layout, kind)) {
        return false;
    }
    vh_layout_add_kind(&home->layout, kind);
    return true;
}

void *vh_home_part_context(const vh_home *home, const vh_part *part)
{
    for (unsigned i = 0; i < home->part_count; i++) {
        if (home->parts[i].part == part) {
            return home->parts[i].context;
        }
    }
    return NULL;
}

const vh_command *vh_home_command(const vh_home *home, vh_text name)
{
    for (unsigned i = 0; i < home->part_count; i++) {
        const vh_command *command = home->parts[i].part->commands;
        for (; command && command->name; command++) {
            if (vh_text_is(name, command->name)) {
                return command;
            }
        }
    }
    return NULL;
}

const vh_driver *vh_home_driver(const vh_home *home, vh_text name)
{
    for (unsigned i = 0; i < home->driver_count; i++) {
        if (vh_text_is(name, home->drivers[i].driver->name)) {
            return home->drivers[i].driver;
        }
    }
    return NULL;
}

static void *shared_of(const vh_home *home, const vh_driver *driver)
{
    for (unsigned i = 0; i < home->driver_count; i++) {
        if (home->drivers[i].driver == driver) {
            return home->drivers[i].shared;
        }
    }
    return NULL;
}

static void close_device(vh_home *home, unsigned device)
{
    vh_binding *binding = &home->status[device].binding;
    if (binding->driver && binding->driver->close) {
        binding->driver->close(binding);
    }
    home->status[device] = (vh_device_status){0};
    vh_set_remove(&home->polled, device);
    vh_set_remove(&home->awaited, device);
}

const char *vh_home_open_device(vh_home *home, unsigned device)
{
    const vh_device *own = &home->layout.devices[device];
    const vh_driver *driver = own->driver ? own->driver : &vh_sim_driver;
    close_device(home, device);
    if (!driver->write && (own->fields & vh_kind_writable(own->kind))) {
        return "This driver only reads, and the device has fields that can be set.";
    }
    vh_device_status *status = &home->status[device];
    status->binding = (vh_binding){home, device, own, driver, shared_of(home, driver), NULL};
    status->state = vh_state_unknown();
    const char *fault = driver->open(&status->binding);
    if (fault) {
        *status = (vh_device_status){0};
    } else if (driver->poll) {
        vh_set_add(&home->polled, device);
    }
    return fault;
}

/* Drops what the home has learnt about its devices as it ran. */
static void forget(vh_home *home)
{
    home->last_device = VH_NONE;
    home->sim.drifted = 0;
    home->reports++;
    for (unsigned i = 0; i < home->part_count; i++) {
        if (home->parts[i].part->forget) {
            home->parts[i].part->forget(home);
        }
    }
}

void vh_home_clear(vh_home *home)
{
    for (unsigned i = 0; i < home->layout.device_count; i++) {
        close_device(home, i);
    }
    vh_layout_clear(&home->layout);
    if (VH_WITH_TIMERS) {
        vh_calendar_forget_location(&home->calendar);
    }
    home->definition.is_open = false;
    home->definition.kind_count = 0;
    home->definition.len = 0;
    vh_audit_forget(&home->audit);
    vh_items_clear(&home->items, VH_ITEM_PENDING);
    vh_policy_init(&home->policy);
    forget(home);
}

void vh_home_use_default(vh_home *home)
{
    vh_home_clear(home);
    vh_builtin_add_rooms(&home->layout);
    for (unsigned i = 0; i < home->layout.device_count; i++) {
        vh_home_open_device(home, i);
    }
}

void vh_home_reset(const vh_transaction *transaction)
{
    vh_home *home = transaction->home;
    for (unsigned i = 0; i < home->layout.device_count; i++) {
        const vh_driver *driver = home->status[i].binding.driver;
        if (driver && driver->simulated) {
            vh_home_open_device(home, i);
        }
    }
    vh_items_clear(&home->items, VH_ITEM_PENDING);
    if (VH_WITH_POLICY && !home->store.on) {
        vh_items_keep_home_lines(&home->items);
    }
    home->policy.window_end = 0;
    forget(home);
    vh_audit_call(transaction, &(vh_call){VH_TEXT("home_reset"), VH_TEXT("{}")}, VH_OUTCOME_RESET);
}

const vh_state *vh_home_state(const vh_home *home, unsigned device)
{
    return home->status[device].reachable ? &home->status[device].state : NULL;
}

vh_bits vh_home_apply_preferences(const vh_transaction *transaction, vh_request *request)
{
    const vh_home *home = transaction->home;
    vh_bits authors = 0;
    for (unsigned i = 0; i < home->part_count; i++) {
        if (home->parts[i].part->complete) {
            authors |= home->parts[i].part->complete(transaction, request);
        }
    }
    return authors;
}

/* Has the first part that has something due fire it. Returns how many items that was. */
static unsigned fire_next(vh_home *home, vh_out *out)
{
    unsigned fired = 0;
    for (unsigned i = 0; i < home->part_count && !fired; i++) {
        if (home->parts[i].part->fire) {
            fired = home->parts[i].part->fire(home, out);
        }
    }
    return fired;
}

unsigned vh_home_run_due(vh_home *home, vh_out *out)
{
    if (home->policy.suspended) {
        return 0;
    }
    unsigned total = 0;
    for (unsigned fired; (fired = fire_next(home, out)) > 0;) {
        total += fired;
    }
    home->recent_causes = 0;
    return total;
}

void vh_home_tick(vh_home *home, vh_out *out)
{
    vh_transaction transaction = vh_begin_tick(home);
    vh_awaiting_announce(home, out);
    vh_home_run_due(home, out);
    for (unsigned i = 0; i < home->part_count; i++) {
        if (home->parts[i].part->announce) {
            home->parts[i].part->announce(home, out);
        }
    }
    vh_end(&transaction);
}

uint32_t vh_home_next_due(const vh_home *home, const vh_item *timer)
{
    if (timer->next_time || !timer->due || !home->calendar.now) {
        return timer->next_time;
    }
    return home->calendar.start + timer->due / VH_TICKS_PER_SECOND;
}

void vh_home_notify(const vh_home *home, const vh_item *item, vh_outcome outcome)
{
    if (home->listener) {
        home->listener(item, outcome);
    }
}

void vh_audit_call(const vh_transaction *transaction, const vh_call *call, vh_outcome outcome)
{
    transaction->home->audit.calls++;
    vh_audit_add(&transaction->home->audit, &transaction->authority, call, outcome);
}

vh_outcome vh_refuse(vh_out *out, vh_error error, const char *detail)
{
    vh_refusal(out, error, detail);
    return VH_OUTCOME_REFUSED;
}

vh_outcome vh_refuse_usage(vh_out *out, const char *usage)
{
    return vh_refuse(out, VH_ERROR_WRONG_USAGE, usage);
}
