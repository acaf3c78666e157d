#include "automation/habits.h"

#include "automation/item_commands.h"
#include "automation/listing.h"
#include "automation/rules.h"
#include "automation/steps.h"
#include "tools/gate.h"

#define OCCASIONS 3
#define APART (600 * VH_TICKS_PER_SECOND)

static const vh_part part;

/* Finds the first reading in a device's room of what the device affects, such as the humidity. */
static bool find_cue(const vh_layout *layout, const vh_device *device, vh_condition *cue)
{
    const char *affects = device->kind->affects;
    if (!affects) {
        return false;
    }
    const vh_set neighbours = vh_layout_devices(layout, device->room, NULL);
    VH_EACH (index, &neighbours) {
        const vh_device *sensor = &layout->devices[index];
        VH_EACH_FIELD (field, sensor->fields) {
            if (sensor->kind->fields[field].role == VH_ROLE_READING &&
                !sensor->kind->fields[field].choices &&
                vh_text_is(vh_text_of(vh_device_measures(sensor, field)), affects)) {
                *cue = (vh_condition){.device = index, .field = field};
                return true;
            }
        }
    }
    return false;
}

static bool is_on(const vh_device *device, const vh_state *state)
{
    unsigned power = vh_device_field_with_role(device, VH_ROLE_POWER);
    return state && power != VH_NONE && state->value[power] == VH_ON;
}

/* The reading before the user's command, or VH_UNKNOWN. */
static int32_t reading_before(const vh_home *home, const vh_habits *habits, const vh_device *device)
{
    /* Once the first lamp of a room is on, the sensors no longer tell how dark it was. */
    const vh_set alike = vh_layout_devices(&home->layout, device->room, device->kind);
    unsigned earlier = vh_set_first(vh_set_intersection(alike, habits->switched_on));
    if (earlier != VH_NONE) {
        return habits->of[earlier].reading;
    }
    vh_condition cue;
    if (!find_cue(&home->layout, device, &cue)) {
        return VH_UNKNOWN;
    }
    const vh_state *state = vh_home_state(home, cue.device);
    return state ? state->value[cue.field] : VH_UNKNOWN;
}

/* Notes the reading at which a device is switched on by hand, and not by a plan or an item. */
static void before_write(const vh_transaction *transaction, unsigned index, const vh_state *wanted,
                         vh_bits fields)
{
    (void)fields;
    vh_home *home = transaction->home;
    vh_habits *habits = vh_home_part_context(home, &part);
    vh_habit *habit = &habits->of[index];
    const vh_device *device = &home->layout.devices[index];
    if (transaction->authority.via[0] || habit->occasions == OCCASIONS ||
        home->clock < habit->next) {
        return;
    }
    if (!is_on(device, wanted) || is_on(device, vh_home_state(home, index))) {
        return;
    }
    habit->reading = reading_before(home, habits, device);
    if (habit->reading != VH_UNKNOWN) {
        vh_set_add(&habits->switched_on, index);
    }
}

static void suggest(vh_home *home, unsigned index, const vh_habit *habit, vh_out *out)
{
    const vh_device *device = &home->layout.devices[index];
    vh_condition cue;
    if (!find_cue(&home->layout, device, &cue)) {
        return;
    }
    vh_range range = home->layout.devices[cue.device].ranges[cue.field];
    cue.relation = habit->above ? '>' : '<';
    cue.value = vh_range_clamp(range, habit->mildest);
    cue.value =
        vh_range_clamp(range, habit->above ? cue.value - range.step : cue.value + range.step);

    unsigned power = vh_device_field_with_role(device, VH_ROLE_POWER);
    vh_request request = {.kind = device->kind,
                          .devices = vh_set_of(index),
                          .room = device->room,
                          .floor = VH_NONE,
                          .fields = VH_BIT(power)};
    request.value[power] = VH_ON;

    const vh_transaction transaction = vh_begin_next(home, vh_authority_of(VH_FROM_RULE));
    vh_gate_open(&transaction);
    vh_gate_add(&transaction, &request, NULL);
    vh_rules_draft(home, &cue);
    const vh_item *item = vh_gate_keep(&transaction, VH_ITEM_SUGGESTION, &vh_nowhere);
    if (item) {
        vh_item_open_event(out, "suggestion", item);
        vh_emit(out, ",'when':'%s','steps':'%s'}\n", item->head, item->steps);
    }
}

/* Whether a device in that state lowers what it affects, so that a high reading prompts it. */
static bool lowers(const vh_device *device, const vh_state *state)
{
    unsigned mode = vh_device_field_with_role(device, VH_ROLE_MODE);
    bool heats = mode != VH_NONE &&
                 state->value[mode] == vh_field_choice(&device->kind->fields[mode], "heat");
    return device->kind->lowers && !heats;
}

static void count_occasion(vh_habit *habit, bool above, uint32_t now)
{
    if (above != habit->above) {
        habit->occasions = 0;
    }
    bool is_milder = above ? habit->reading < habit->mildest : habit->reading > habit->mildest;
    if (habit->occasions == 0 || is_milder) {
        habit->mildest = habit->reading;
    }
    habit->occasions++;
    habit->above = above;
    habit->next = now + APART;
}

/* Counts the devices that did come on. A suggestion is no firing, so this returns 0. */
static unsigned count_occasions(vh_home *home, vh_out *out)
{
    vh_habits *habits = vh_home_part_context(home, &part);
    VH_EACH (index, &habits->switched_on) {
        const vh_device *device = &home->layout.devices[index];
        const vh_state *state = vh_home_state(home, index);
        vh_habit *habit = &habits->of[index];
        vh_set_remove(&habits->switched_on, index);
        if (!is_on(device, state)) {
            continue;
        }
        count_occasion(habit, lowers(device, state), home->clock);
        if (habit->occasions == OCCASIONS) {
            suggest(home, index, habit, out);
        }
    }
    return 0;
}

static void forget(vh_home *home)
{
    vh_wipe(vh_home_part_context(home, &part), sizeof(vh_habits));
}

static vh_outcome accept_suggestion(const vh_transaction *transaction, vh_text arguments,
                                    vh_out *out)
{
    vh_home *home = transaction->home;
    const vh_transaction later = vh_for_later(transaction, VH_FROM_RULE);
    vh_item *suggestion = vh_require_item(home, VH_BIT(VH_ITEM_SUGGESTION), arguments, out);
    if (!suggestion || !vh_steps_propose(&later, vh_text_of(suggestion->steps), out)) {
        return VH_OUTCOME_REFUSED;
    }
    vh_text_copy(vh_text_of(suggestion->head), home->draft.item.head, VH_HEAD_SIZE);
    home->draft.item.span = suggestion->span;
    vh_outcome outcome = vh_keep_draft(&later, VH_ITEM_RULE, out);
    if (outcome == VH_OUTCOME_DONE) {
        suggestion->number = 0;
        home->unsaved = true;
    }
    return outcome;
}

static const vh_command commands[] = {
    {.name = "accept",
     .arguments = "<id>",
     .purpose = "Make a suggestion a rule",
     .run = accept_suggestion},
    {0},
};

static const vh_part part = {
    .name = "habits",
    .commands = commands,
    .before_write = before_write,
    .fire = count_occasions,
    .forget = forget,
};

void vh_habits_add(vh_habits *habits, vh_home *home)
{
    vh_wipe(habits, sizeof *habits);
    vh_home_add_part(home, &part, habits);
}
