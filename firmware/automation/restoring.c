#include "automation/restoring.h"

#include "automation/item_commands.h"
#include "automation/steps.h"
#include "home/write.h"
#include "tools/args.h"
#include "tools/results.h"

#define RETRY_TICKS (30 * VH_TICKS_PER_SECOND)
#define SAFE_CHOICES "closed|locked|armed|off"

bool vh_restoring_take_duration(vh_text *step, uint32_t *ticks, vh_out *out)
{
    for (vh_text rest = *step; rest.len; vh_text_word(&rest)) {
        size_t before = step->len - rest.len;
        if (vh_text_take(&rest, "for")) {
            *step = vh_text_trim((vh_text){step->at, before});
            return vh_read_duration(rest, ticks, out);
        }
    }
    return true;
}

/* What a timer will write. False if the home no longer has its device. */
static bool read_request(vh_home *home, const vh_item *timer, vh_request *request)
{
    const vh_transaction reading = {home, vh_authority_of(VH_FROM_TIMER)};
    vh_step step;
    if (!vh_step_read(&reading, vh_text_of(timer->steps), &step, &vh_nowhere)) {
        return false;
    }
    *request = step.request;
    return true;
}

/*
 * Where a field is already due to be put back, its present value is a passing one, so `back` takes
 * the earlier value. Returns the timer that `back` would repeat, if the same agents made it.
 */
static vh_item *inherit(const vh_transaction *transaction, vh_request *back)
{
    vh_bits agents = vh_origins_agents(transaction->authority.origins);
    vh_item *repeated = NULL;
    VH_EACH_ITEM (timer, &transaction->home->items, VH_BIT(VH_ITEM_TIMER)) {
        vh_request earlier;
        if (!timer->restores || !read_request(transaction->home, timer, &earlier) ||
            !vh_set_equals(earlier.devices, back->devices)) {
            continue;
        }
        VH_EACH_FIELD (field, earlier.fields & back->fields) {
            back->value[field] = earlier.value[field];
        }
        if (earlier.fields == back->fields && vh_origins_agents(timer->origins) == agents) {
            repeated = timer;
        }
    }
    return repeated;
}

/* The request that brings those fields back. A choice that was never reported goes to "off". */
static vh_request way_back(const vh_home *home, unsigned device, vh_bits fields)
{
    const vh_kind *kind = home->layout.devices[device].kind;
    vh_request back = {.kind = kind, .devices = vh_set_of(device)};
    VH_EACH_FIELD (field, fields) {
        int32_t value = home->status[device].state.value[field];
        const char *choices = kind->fields[field].choices;
        if (value == VH_UNKNOWN && choices) {
            int off = vh_list_find(choices, VH_TEXT("off"));
            int closed = vh_list_find(choices, VH_TEXT("closed"));
            value = off >= 0 ? off : closed >= 0 ? closed : VH_UNKNOWN;
        } else if (value != VH_UNKNOWN && !choices) {
            value = vh_range_clamp(home->layout.devices[device].ranges[field], value);
        }
        back.value[field] = value;
        back.fields |= value == VH_UNKNOWN ? 0 : VH_BIT(field);
    }
    return back;
}

static bool changes(const vh_request *request, const vh_state *state)
{
    VH_EACH_FIELD (field, request->fields) {
        if (request->value[field] != state->value[field]) {
            return true;
        }
    }
    return false;
}

/* Its author is the home itself, so that no agent can cancel it. NULL if there is no room. */
static vh_item *add_timer(const vh_transaction *transaction, const vh_request *back)
{
    vh_home *home = transaction->home;
    VH_LARGE_LOCAL vh_item timer;
    vh_wipe(&timer, offsetof(vh_item, steps));
    timer.type = VH_ITEM_TIMER;
    timer.author = VH_FROM_TIMER;
    timer.origins = transaction->authority.origins;
    timer.restores = true;
    vh_out steps = vh_out_buffer(timer.steps, sizeof timer.steps);
    vh_layout_emit_path(&steps, &home->layout, vh_set_first(back->devices));
    vh_args_emit_fields(&steps, back, back->fields, false);
    vh_item *slot = steps.overflow ? NULL : vh_items_slot(&home->items, &timer);
    if (slot) {
        vh_items_put(&home->items, slot, &timer);
    }
    return slot;
}

/* False if there is no room. A device whose write will fail or change nothing needs no timer. */
static bool prepare_device(const vh_transaction *transaction, const vh_request *request,
                           unsigned device, uint32_t ticks)
{
    vh_home *home = transaction->home;
    const vh_device *own = &home->layout.devices[device];
    vh_state wanted = home->status[device].state;
    vh_bits clamped = 0;
    if (!vh_home_state(home, device) || !vh_request_apply(request, own, &wanted, &clamped)) {
        return true;
    }
    vh_request back = way_back(home, device, vh_request_fields(request, own));
    vh_item *timer = inherit(transaction, &back);
    if (!timer && !changes(&back, &wanted)) {
        return true;
    }
    timer = timer ? timer : add_timer(transaction, &back);
    if (timer) {
        timer->due = home->clock + ticks;
        timer->next_time = 0;
        home->unsaved = true;
    }
    return timer != NULL;
}

static bool give_up(const vh_transaction *transaction, vh_error error, const char *detail,
                    vh_out *out)
{
    const vh_layout *layout = &transaction->home->layout;
    vh_result result = vh_write_give_up(transaction, &(vh_call){VH_TEXT("for"), VH_TEXT("{}")});
    vh_refusal_open(out, error);
    vh_emit(out, VH_DETAIL("%s"), detail);
    vh_result_emit_paths(out, "undone", layout, result.undone);
    vh_result_emit_paths(out, "not_undone", layout, result.not_undone);
    vh_emit_close(out);
    return false;
}

bool vh_restoring_prepare(const vh_transaction *transaction, const vh_request *request,
                          uint32_t ticks, vh_out *out)
{
    vh_home *home = transaction->home;
    VH_EACH (device, &request->devices) {
        if (!prepare_device(transaction, request, device, ticks)) {
            return give_up(
                transaction, VH_ERROR_TABLE_FULL,
                "each device that is to be put back needs a timer; cancel some, or give fewer devices",
                out);
        }
    }
    home->unsaved |= vh_store_has_failed(&home->store);
    vh_store_update(home);
    if (vh_store_has_failed(&home->store)) {
        return give_up(
            transaction, VH_ERROR_NO_STORAGE,
            "cannot save, so a power cut could leave the device switched; mend the storage, or leave out `for`",
            out);
    }
    return true;
}

bool vh_restoring_must_wait(vh_home *home, const vh_item *timer)
{
    vh_request back;
    return read_request(home, timer, &back) && !vh_home_state(home, vh_set_first(back.devices));
}

/* Whether the request could open, unlock, disarm or start a safety device. */
static bool lowers_a_guard(const vh_home *home, const vh_request *back)
{
    const vh_device *device = &home->layout.devices[vh_set_first(back->devices)];
    VH_EACH_FIELD (field, vh_device_is_guarded(device) ? back->fields : 0) {
        const char *choices = device->kind->fields[field].choices;
        int32_t value = back->value[field];
        bool is_position = vh_device_linked_fields(device, VH_BIT(field)) != VH_BIT(field);
        bool is_safe = choices
                           ? vh_list_find(SAFE_CHOICES, vh_list_item(choices, (unsigned)value)) >= 0
                           : is_position && value == 0;
        if (!is_safe) {
            return true;
        }
    }
    return false;
}

void vh_restoring_fire(vh_home *home, vh_item *timer, vh_out *out)
{
    /* Whoever let the step run has agreed to its end too, unless that lowers a guard. */
    vh_request back;
    vh_authority authority = vh_authority_of(VH_FROM_TIMER);
    authority.origins = timer->origins;
    authority.approved = read_request(home, timer, &back) && !lowers_a_guard(home, &back);
    vh_outcome outcome = vh_steps_fire(home, timer, authority, out);
    timer->next_time = 0;
    if (outcome != VH_OUTCOME_DONE && authority.approved) {
        timer->due = home->clock + RETRY_TICKS;
    } else {
        timer->number = 0;
        home->unsaved = true;
    }
}
