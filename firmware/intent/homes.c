#include "intent/homes.h"

#include "intent/scope.h"

#if VH_WITH_HOMES

void vh_settle_fans(parser *p)
{
    for (vh_clause *clause = p->clauses.at; clause < p->clauses.end; clause++) {
        const vh_clause *place = vh_scope_lender(p, clause, vh_names_rooms);
        uint32_t fans = vh_devices_in(p->layout, place ? place->rooms : 0, VH_BIT(VH_KIND_FAN));
        if (fans && (clause->topics & VH_BIT(VH_TOPIC_FAN)) &&
            !(clause->kinds & ~VH_BIT(VH_KIND_FAN))) {
            clause->topics &= (uint8_t)~VH_BIT(VH_TOPIC_FAN);
            clause->has |= VH_IS(KIND);
            clause->kinds = VH_BIT(VH_KIND_FAN);
            vh_token *word = (vh_token *)vh_clause_find(clause, VH_W_TOPIC);
            word->meaning = VH_W_KIND;
            word->value = VH_KIND_FAN;
        }
    }
}

uint32_t vh_chosen_devices(const parser *p, const vh_clause *clause, unsigned kinds)
{
    const vh_clause *from = vh_scope_lender(p, clause, vh_names_kinds);
    const vh_device *last = vh_scope_antecedent(p, clause);
    uint32_t devices = vh_devices_in(p->layout, 0, kinds);
    if (last && (kinds & VH_BIT(last->kind))) {
        return VH_BIT(last - p->layout->devices);
    }
    if (from && (from == clause || (from->kinds & (kinds | VH_BIT(VH_KIND_DOOR))))) {
        devices = vh_narrow(devices, from->devices);
    }
    for (unsigned i = 0; from && !from->kinds && i < p->layout->device_count; i++) {
        devices &=
            ~((uint32_t)vh_device_is_guarded(&p->layout->devices[i]) << i); /* "everything" */
    }
    for (vh_step *step = p->plan->steps; (clause->has & VH_IS(OTHERS)) && step < p->plan->end;
         step++) {
        devices &= ~step->devices;
    }
    return devices;
}

bool vh_share_a_room(const vh_layout *layout, uint32_t devices)
{
    for (unsigned rooms = vh_rooms_of(layout, devices); rooms; rooms &= rooms - 1) {
        devices &= devices - 1;
    }
    return devices;
}

bool vh_fit_fields(const vh_layout *layout, vh_step *step)
{
    unsigned lacking = step->fields;
    const vh_device *device = layout->devices;
    for (uint32_t bit = 1; bit && bit <= step->devices; bit <<= 1, device++) {
        unsigned fields = step->devices & bit ? vh_device_fields(device) & step->fields : 0;
        lacking &= ~fields;
        if (!fields) {
            step->devices &= ~bit;
        }
    }
    return !lacking;
}

#endif
