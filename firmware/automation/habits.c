/*
 * A habit is switching one device on, on three occasions at least ten minutes apart. It becomes a
 * suggested rule on the reading that the device answers to, at the mildest value seen.
 */
#include "automation/automation.h"
#include "automation/listing.h"
#include "automation/steps.h"

#if VH_WITH_MEMORY && VH_WITH_RULES

#define OCCASIONS 3
#define APART (600 * VH_TICKS_PER_SECOND)

/* The field of the room's sensors that a kind answers to, or -1. */
static int cue_of(unsigned kind)
{
    return kind == VH_KIND_LIGHT                       ? VH_SENSORS_ILLUMINANCE
           : kind == VH_KIND_HUMIDIFIER                ? VH_SENSORS_HUMIDITY
           : kind == VH_KIND_AC || kind == VH_KIND_FAN ? VH_SENSORS_TEMPERATURE
                                                       : -1;
}

/* The sensors that give a device its cue, or VH_NO_DEVICE. */
static unsigned sensors_for(const vh_layout *layout, const vh_device *device)
{
    uint32_t sensors = vh_layout_devices(layout, device->room, VH_KIND_SENSORS);
    int cue = cue_of(device->kind);
    return sensors && cue >= 0 && (vh_device_fields(&layout->devices[vh_first(sensors)]) >> cue & 1)
               ? vh_first(sensors)
               : VH_NO_DEVICE;
}

static void suggest(vh_home *home, unsigned index, const vh_habit *habit, vh_out *out)
{
    const vh_device *device = &home->layout->devices[index];
    vh_condition condition = {
        (uint8_t)sensors_for(home->layout, device),
        (uint8_t)cue_of(device->kind),
        habit->above ? '>' : '<',
        habit->mildest + (habit->above ? -1 : 1),
    };
    vh_request request = {device->kind,  device->room, VH_BIT(VH_POWER), 0,
                          {VH_POWER_ON}, VH_BIT(index)};
    vh_home_next(home, VH_FROM_RULE);
    vh_gate_open(home);
    vh_gate_add(home, &request, NULL);
    vh_rules_draft(home, &condition);
    const vh_item *item = vh_gate_keep(home, VH_ITEM_SUGGESTION, &vh_nowhere);
    if (item) {
        vh_emit_event(out, "suggestion", item);
        vh_emit(out, ",'when':'%s','steps':'%s'}\n", item->head, item->steps);
    }
}

VH_OUT_OF_LINE static void count(vh_home *home, const vh_audit_entry *entry, vh_out *out)
{
    vh_habit *habit = &home->habits.of[entry->device];
    unsigned kind = home->layout->devices[entry->device].kind;
    bool above = kind == VH_KIND_FAN ||
                 (kind == VH_KIND_AC && entry->after.value[VH_AC_MODE] != VH_MODE_HEAT);
    if (!habit->has_reading || habit->occasions == OCCASIONS || home->clock < habit->next) {
        return;
    }
    if (above != habit->above) {
        habit->occasions = 0;
    }
    if (!habit->occasions++ || (habit->reading < habit->mildest) == above) {
        habit->mildest = habit->reading;
    }
    habit->above = above;
    habit->next = home->clock + APART;
    if (habit->occasions == OCCASIONS) {
        suggest(home, entry->device, habit, out);
    }
}

void vh_habits_observe(vh_home *home, vh_out *out)
{
    const vh_audit *audit = &home->audit;
    uint32_t lost = vh_audit_lost(audit);
    for (uint32_t seq = home->habits.seq > lost ? home->habits.seq : lost; seq < audit->last;
         seq++) {
        const vh_audit_entry *entry = &audit->ring[seq % VH_AUDIT_CAPACITY];
        if (entry->outcome == VH_OUTCOME_CHANGED && !entry->via[0] &&
            entry->before.value[VH_POWER] < entry->after.value[VH_POWER]) {
            count(home, entry, out);
        }
    }
    home->habits.seq = audit->last;

    /* Read now, because by the time that a light is seen to be on, the room is bright. */
    for (unsigned i = 0; i < home->layout->device_count; i++) {
        const vh_device *device = &home->layout->devices[i];
        vh_habit *habit = &home->habits.of[i];
        unsigned sensors = sensors_for(home->layout, device);
        vh_state state;
        habit->has_reading = sensors != VH_NO_DEVICE && vh_home_read(home, sensors, &state) &&
                             vh_is_known(state.value[cue_of(device->kind)]);
        if (habit->has_reading) {
            habit->reading = state.value[cue_of(device->kind)];
        }
    }
}

vh_outcome vh_command_accept(vh_home *home, vh_text arguments, vh_out *out)
{
    vh_item *suggestion = vh_need_item(home, VH_BIT(VH_ITEM_SUGGESTION), arguments, out);
    home->voices = VH_BIT(VH_FROM_RULE);
    if (!suggestion || !vh_steps_propose(home, vh_text_of(suggestion->steps), out)) {
        return VH_OUTCOME_REFUSED;
    }
    vh_text_copy(vh_text_of(suggestion->head), home->draft.head, VH_HEAD_SIZE);
    home->draft.span = suggestion->span;
    vh_outcome outcome = vh_keep_draft(home, VH_ITEM_RULE, out);
    if (outcome == VH_OUTCOME_DONE) {
        suggestion->number = 0;
        home->unsaved = true;
    }
    return outcome;
}

#endif
