#include "home/home.h"

void vh_home_init(vh_home *home, const vh_layout *layout, vh_platform platform, vh_driver driver)
{
    vh_wipe(home, sizeof *home); /* it is too large for a copy on the stack */
    home->layout = layout;
    home->platform = platform;
    home->driver = driver;
    home->last_device = VH_NO_DEVICE;
#if VH_WITH_POLICY
    home->clock = 1;
    home->clock_ms = platform.now_ms(platform.context);
    vh_policy_init(&home->policy);
#endif
}

void vh_home_next(vh_home *home, vh_origin origin)
{
    home->origin = origin;
    home->voices = (uint8_t)VH_BIT(origin);
    home->changed = 0;
#if VH_WITH_REMOTE
    home->missed = 0;
#endif
#if VH_WITH_POLICY
    const uint32_t tick_ms = 1000 / VH_TICKS_PER_SECOND;
    uint32_t ticks = (home->platform.now_ms(home->platform.context) - home->clock_ms) / tick_ms;
    home->clock += ticks;
    home->clock_ms += ticks * tick_ms;
    home->unsaved |= vh_items_expire(&home->items, home->clock);
    home->approved = false;
    home->via[0] = '\0';
    home->asker = NULL;
    home->causes = 0;
#endif
}

void vh_home_begin(vh_home *home, vh_origin origin)
{
    home->platform.lock(home->platform.context);
    vh_home_next(home, origin);
}

void vh_home_end(vh_home *home)
{
#if VH_WITH_STORAGE
    vh_store_update(home);
#endif
    home->platform.unlock(home->platform.context);
}

static vh_audit_entry *add_entry(vh_home *home, const vh_call *call, vh_outcome outcome)
{
    vh_audit_entry *entry = vh_audit_add(&home->audit, home->origin, call);
    entry->outcome = outcome;
#if VH_WITH_POLICY
    vh_text_copy(vh_text_of(home->via), entry->via, sizeof entry->via);
#endif
    return entry;
}

uint32_t vh_request_devices(const vh_layout *layout, const vh_request *request)
{
    return VH_WITH_HOMES && request->only ? request->only
                                          : vh_layout_devices(layout, request->room, request->kind);
}

static bool is_remote(const vh_home *home, unsigned device)
{
    return vh_device_is_remote(&home->layout->devices[device]);
}

/* The fields that a real device was asked for, and may yet take on. */
static unsigned awaited_fields(const vh_home *home, unsigned device)
{
#if VH_WITH_REMOTE
    return home->remote.awaited.of[device].fields;
#else
    return (void)home, (void)device, 0;
#endif
}

bool vh_home_read(vh_home *home, unsigned device, vh_state *state)
{
    vh_state reading = {{0}};
    bool reached = VH_WITH_REMOTE && is_remote(home, device)
                       ? vh_remote_ask(home, device, &reading, 0)
                       : home->driver.read(home->driver.context, device, &reading);
    *state = reached ? reading : (vh_state){{0}};
    return reached;
}

#define NO_AIM VH_BIT(8) /* an amount cannot be added to what a real device has not reported */

/* The state that `request` asks of a device now in `state`. Returns the fields that it clamped. */
static unsigned aim(const vh_request *request, unsigned fields, vh_state *state)
{
    unsigned clamped = 0;
    for (; fields; fields &= fields - 1) {
        unsigned i = vh_first(fields);
        const vh_field *field = &vh_kinds[request->kind].fields[i];
        int32_t value = request->value[i] + (request->relative & VH_BIT(i) ? state->value[i] : 0);
        if ((request->relative & VH_BIT(i)) && !vh_is_known(state->value[i])) {
            return NO_AIM;
        }
        if (!vh_field_holds(field, value)) {
            value = value < field->min ? field->min : field->max;
            clamped |= VH_BIT(i);
        }
        state->value[i] = (int16_t)value;
    }
    return clamped;
}

/* Writes to the device of an audit entry whose `before` has been read, and reads it back. */
static vh_outcome drive(vh_home *home, vh_audit_entry *entry, const vh_state *want, unsigned fields)
{
    bool real = is_remote(home, entry->device);
    if (VH_WITH_REMOTE) {
        entry->after = *want; /* the remote driver answers in place */
    }
    bool accepted =
        !fields || (VH_WITH_REMOTE && real
                        ? vh_remote_ask(home, entry->device, &entry->after, fields)
                        : home->driver.write(home->driver.context, entry->device, want, fields));
    entry->has_states = vh_home_read(home, entry->device, &entry->after);
    if (!accepted) {
        return VH_OUTCOME_FAILED;
    }
#if VH_WITH_REMOTE
    vh_awaited *awaited = &home->remote.awaited.of[entry->device];
    awaited->fields &= (uint8_t)~fields;
#endif
    if (!entry->has_states || (vh_state_diff(want, &entry->after) & fields)) {
#if VH_WITH_REMOTE
        *awaited = (vh_awaited){*want, real ? (uint8_t)fields : 0, home->origin, home->clock};
#endif
        return VH_OUTCOME_UNCONFIRMED;
    }
    return vh_state_diff(&entry->before, &entry->after) ? VH_OUTCOME_CHANGED : VH_OUTCOME_UNCHANGED;
}

/* Starts a device's audit entry with its present state; the outcome is FAILED until set. */
static vh_audit_entry *open_entry(vh_home *home, const vh_call *call, unsigned device,
                                  bool *reached)
{
    vh_audit_entry *entry = add_entry(home, call, VH_OUTCOME_FAILED);
    entry->device = (uint8_t)device;
    *reached = vh_home_read(home, device, &entry->before);
    return entry;
}

VH_OUT_OF_LINE static vh_outcome write_device(vh_home *home, const vh_call *call,
                                              const vh_request *request, unsigned device,
                                              uint8_t *clamped)
{
    bool reached;
    vh_audit_entry *entry = open_entry(home, call, device, &reached);
    if (!reached) {
        return VH_OUTCOME_FAILED;
    }
    vh_state want = entry->before;
    unsigned fields = request->fields & vh_device_fields(&home->layout->devices[device]);
    unsigned aimed = aim(request, fields, &want);
    if (VH_WITH_REMOTE && aimed == NO_AIM) {
        return VH_OUTCOME_FAILED;
    }
    *clamped |= (uint8_t)aimed;
    entry->outcome = drive(home, entry, &want, fields);
    home->before[device] = entry->before;
    home->after[device] = entry->after;
#if VH_WITH_POLICY
    if (entry->outcome != VH_OUTCOME_UNCHANGED) {
        home->recent_causes |= home->voices | home->causes;
    }
#endif
    /* A device that falls silent is presumed changed: even a failed write may have arrived. */
    bool moved = vh_state_diff(&entry->before, entry->has_states ? &entry->after : &want);
    if ((moved || awaited_fields(home, device)) && !(home->changed & VH_BIT(device))) {
        home->changed |= VH_BIT(device);
        home->original[device] = entry->before;
    }
    return entry->outcome;
}

/* Puts back what the transaction changed. Returns the devices that would not go back. */
static uint32_t undo(vh_home *home, const vh_call *cause)
{
    uint32_t stuck = 0;
    for (; home->changed; home->changed &= home->changed - 1) {
        unsigned device = vh_first(home->changed);
        if (vh_device_is_guarded(&home->layout->devices[device])) {
            stuck |= VH_BIT(device); /* the user approved locking it, and never unlocking it */
            continue;
        }
        const vh_state *original = &home->original[device];
        bool reached;
        vh_audit_entry *entry = open_entry(home, cause, device, &reached);
        unsigned underway = awaited_fields(home, device); /* called off, but who knows when */
        if (reached) {
            entry->outcome =
                drive(home, entry, original, vh_state_diff(&entry->before, original) | underway);
        }
        if (entry->outcome <= VH_OUTCOME_UNCHANGED && !underway) {
            entry->outcome = VH_OUTCOME_UNDONE;
        } else {
            stuck |= VH_BIT(device);
        }
    }
    return stuck;
}

#if VH_WITH_POLICY

void vh_home_judge(const vh_home *home, const vh_request *request, vh_judgement *judgement)
{
    uint32_t devices = vh_request_devices(home->layout, request);
    for (; devices; devices &= devices - 1) {
        vh_policy_judge(&home->policy, home->layout, home->voices, home->causes, vh_first(devices),
                        request->fields, judgement);
    }
}

void vh_home_notify(const vh_home *home, const vh_item *item, vh_outcome outcome)
{
    if (home->listener) {
        home->listener(item, outcome);
    }
}

#endif

static bool is_let_through(const vh_home *home, const vh_request *request)
{
#if VH_WITH_POLICY
    vh_judgement judgement = {0};
    vh_home_judge(home, request, &judgement);
    return !home->policy.dry_run && judgement.ruling <= (home->approved ? VH_CONFIRM : VH_ALLOW);
#else
    return (void)home, (void)request, true;
#endif
}

vh_result vh_home_write(vh_home *home, const vh_call *call, const vh_request *request)
{
    vh_result result = {.outcome = VH_OUTCOME_UNCHANGED};
    uint32_t devices = vh_request_devices(home->layout, request);
    home->audit.calls++;
    home->last_device = vh_is_single(devices) ? (uint8_t)vh_first(devices) : VH_NO_DEVICE;
    bool let_through = is_let_through(home, request);
    for (; devices; devices &= devices - 1) {
        vh_outcome outcome =
            let_through ? write_device(home, call, request, vh_first(devices), &result.clamped)
                        : add_entry(home, call, VH_OUTCOME_DENIED)->outcome;
        bool has_failed = VH_WITH_REMOTE && result.outcome > VH_OUTCOME_UNCHANGED;
        if (has_failed ? outcome > VH_OUTCOME_UNCHANGED : outcome != VH_OUTCOME_UNCHANGED) {
            result.outcome = outcome;
        }
        if (outcome > VH_OUTCOME_UNCHANGED) {
            result.culprit = (uint8_t)vh_first(devices);
#if VH_WITH_REMOTE
            if (let_through && is_remote(home, result.culprit) && !home->via[0]) {
                home->missed |= VH_BIT(result.culprit);
                continue;
            }
            home->missed = 0;
#endif
            result.undone = home->changed;
            result.not_undone = home->changed = undo(home, call);
            result.undone &= ~result.not_undone;
            break;
        }
    }
    return result;
}

void vh_home_note(vh_home *home, const vh_call *call, vh_outcome outcome)
{
    home->audit.calls++;
    add_entry(home, call, outcome);
}

void vh_home_reset(vh_home *home)
{
    home->driver.reset(home->driver.context, home->layout);
#if VH_WITH_POLICY
    vh_items_clear(&home->items, vh_store_is_on(home) ? VH_ITEM_PENDING : 0);
    home->habits = (vh_habits){0};
    home->policy.window_end = 0;
#endif
    home->last_device = VH_NO_DEVICE;
    vh_home_note(home, &(vh_call){VH_TEXT("home_reset"), VH_TEXT("{}")}, VH_OUTCOME_RESET);
}
