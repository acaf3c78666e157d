#include "automation/memory.h"

#include "automation/item_commands.h"
#include "automation/steps.h"
#include "tools/gate.h"

/* The field that a request sets, if it sets exactly one; else VH_NONE. */
static unsigned sole_field(const vh_request *request)
{
    VH_EACH_FIELD (field, request->fields) {
        if (request->fields == VH_BIT(field)) {
            return field;
        }
    }
    return VH_NONE;
}

/* Whether it gives a value in range for one field, other than its power, of a device with power. */
static bool is_preference(const vh_layout *layout, const vh_step *step)
{
    const vh_request *request = &step->request;
    unsigned field = sole_field(request);
    unsigned power = vh_kind_field_with_role(request->kind, VH_ROLE_POWER);
    if (step->condition.device != VH_NONE || request->relative || field == VH_NONE ||
        power == VH_NONE || field == power) {
        return false;
    }
    VH_EACH (index, &request->devices) {
        const vh_device *device = &layout->devices[index];
        if (vh_bits_has(device->fields, field) &&
            !vh_device_accepts(device, field, request->value[field])) {
            return false;
        }
    }
    return true;
}

static vh_outcome remember(const vh_transaction *transaction, vh_text arguments, vh_out *out)
{
    vh_home *home = transaction->home;
    vh_step step;
    if (!vh_step_read(transaction, arguments, &step, out)) {
        return VH_OUTCOME_REFUSED;
    }
    if (step.type != VH_STEP_WRITE || !is_preference(&home->layout, &step)) {
        return vh_refuse(out, VH_ERROR_INVALID_PREFERENCE,
                         "give one level or mode, in range, like bedroom.ac target_temp_c=24");
    }
    vh_gate_open(transaction);
    vh_gate_add(transaction, &step.request, NULL);
    vh_text text = vh_text_of(home->draft.item.steps);
    vh_text_copy(vh_text_until(&text, '='), home->draft.item.head, VH_HEAD_SIZE);
    return vh_keep_draft(transaction, VH_ITEM_PREFERENCE, out);
}

/* The preference for a field of all these devices that is about the fewest devices; or NULL. */
static const vh_item *best_preference(const vh_transaction *transaction, vh_set devices,
                                      unsigned field, int32_t *value)
{
    const vh_item *best = NULL;
    unsigned fewest = VH_MAX_DEVICES + 1;
    VH_EACH_ITEM (item, &transaction->home->items, VH_BIT(VH_ITEM_PREFERENCE)) {
        vh_step step;
        if (!vh_step_read(transaction, vh_text_of(item->steps), &step, &vh_nowhere)) {
            continue;
        }
        const vh_request *liked = &step.request;
        bool covers = vh_set_is_empty(vh_set_difference(devices, liked->devices));
        if (covers && sole_field(liked) == field && vh_set_count(liked->devices) < fewest) {
            best = item;
            fewest = vh_set_count(liked->devices);
            *value = liked->value[field];
        }
    }
    return best;
}

/* Adds the preferred value of each field that a request leaves open. */
static vh_bits complete(const vh_transaction *transaction, vh_request *request)
{
    vh_bits authors = 0, open = vh_kind_writable(request->kind) & ~request->fields;
    VH_EACH_FIELD (field, open) {
        const vh_item *preference =
            best_preference(transaction, request->devices, field, &request->value[field]);
        if (preference) {
            request->fields |= VH_BIT(field);
            authors |= preference->origins;
        }
    }
    return authors;
}

static const vh_command commands[] = {
    {.name = "remember",
     .arguments = "<step>",
     .purpose = "Keep a preferred value",
     .run = remember,
     .for_agents = true,
     .usage = "remember STEP"},
    {0},
};

const vh_part vh_memory_part = {.name = "memory", .commands = commands, .complete = complete};
