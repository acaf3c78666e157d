#include "tools/gate.h"

#include "tools/args.h"

#if VH_WITH_POLICY

void vh_gate_open(vh_home *home)
{
    home->draft = (vh_item){.author = home->origin};
    vh_text_copy(vh_text_of(home->asker), home->draft.asker, sizeof home->draft.asker);
    home->draft_steps = vh_out_buffer(home->draft.steps, sizeof home->draft.steps);
    home->judgement = (vh_judgement){0};
}

void vh_gate_add(vh_home *home, const vh_request *request, const vh_condition *condition)
{
    const vh_layout *layout = home->layout;

    vh_out *out = &home->draft_steps;
    uint32_t devices = vh_request_devices(layout, request);
    if (out->len) {
        vh_emit(out, "; ");
    }
    if (condition) {
        vh_emit(out, "if ");
        vh_condition_emit(out, layout, condition);
        vh_out_char(out, ' ');
    }
    if (vh_is_single(devices)) {
        vh_layout_emit(out, VH_PATH, layout, devices);
    } else {
        vh_emit(out, "%s.%s", vh_layout_room_id(layout, request->room),
                vh_kinds[request->kind].name);
    }
    vh_args_emit_fields(out, request, request->fields, false);
    vh_home_judge(home, request, &home->judgement);
}

static void emit_reason(vh_out *out, const vh_home *home)
{
    const vh_judgement *judgement = &home->judgement;
    vh_layout_emit_place(out, home->layout, judgement->device);
    vh_emit(out, ",'reason':'%s", judgement->reason);
    if (judgement->rule) {
        vh_emit(out, ": ");
        vh_policy_emit_rule(out, home->layout, judgement->rule);
    }
    vh_out_char(out, '"');
}

vh_outcome vh_gate_may_keep(vh_home *home, vh_out *out)
{
    /* An agent pays for its own timers and rules, or they could crowd out the user's. */
    unsigned agents = home->voices & VH_AGENT_ORIGINS;
    vh_origin payer = VH_BIT(home->origin) & (VH_USER_ORIGINS | VH_AGENT_ORIGINS)
                          ? home->origin
                          : vh_first(agents ? agents : VH_BIT(home->origin));
    if (home->judgement.ruling == VH_DENY) {
        vh_emit_refusal(out, "denied");
        emit_reason(out, home);
    } else if (!home->approved &&
               !vh_policy_spend(&home->policy, payer, home->clock / VH_TICKS_PER_SECOND)) {
        vh_emit(out, VH_REFUSAL("rate limit") ",'reason':'over %u writes in a minute; wait'",
                (unsigned)home->policy.rate);
    } else {
        return VH_OUTCOME_DONE;
    }
    vh_emit_close(out);
    return VH_OUTCOME_DENIED;
}

bool vh_gate_owns(const vh_home *home, const vh_item *item, vh_out *out)
{
    bool owns = !(VH_BIT(home->origin) & VH_AGENT_ORIGINS) || item->author == home->origin;
    if (!owns) {
        vh_refuse(out, "denied", "only its author or the user may");
    }
    return owns;
}

vh_item *vh_gate_keep(vh_home *home, vh_item_type type, vh_out *out)
{
    home->draft.type = type;
    home->draft.voices = home->voices & (type == VH_ITEM_PENDING ? ~0u : ~VH_BIT(VH_FROM_CONSOLE));
    vh_item *slot = vh_items_slot(&home->items, &home->draft);
    if (home->draft_steps.overflow) {
        vh_refuse(out, "too long", "give fewer steps");
        return NULL;
    }
    if (!slot) {
        vh_emit(out, VH_REFUSAL("table full") VH_DETAIL("the limit is %u; %s one first") "}",
                VH_ITEMS_EACH, type == VH_ITEM_PENDING ? "confirm or reject" : "cancel");
        return NULL;
    }
    if (slot->number && type == VH_ITEM_PENDING) {
        return slot; /* asking again gains neither a second approval nor more time */
    }
    if (slot->number && !vh_gate_owns(home, slot, out)) {
        return NULL;
    }
    vh_items_put(&home->items, slot, &home->draft);
    if (type != VH_ITEM_PENDING) {
        home->unsaved = true;
    }
    return slot;
}

static vh_outcome hold(vh_home *home, vh_out *out)
{
    vh_text_copy(vh_text_of(home->judgement.reason), home->draft.head, VH_HEAD_SIZE);
    home->draft.expires = home->clock + VH_APPROVAL_SECONDS * VH_TICKS_PER_SECOND;
    const vh_item *held = vh_gate_keep(home, VH_ITEM_PENDING, out);
    if (!held) {
        return VH_OUTCOME_REFUSED;
    }
    vh_item_emit_id(out, VH_REFUSAL("confirmation required") ",'pending':'" VH_ID "'", held);
    emit_reason(out, home);
    vh_emit(out, ",'steps':'%s'", held->steps);
    if (home->voices & VH_AGENT_ORIGINS) {
        vh_emit(out, VH_DETAIL("Nothing has run. Tell the user that it waits for their approval."));
    }
    vh_emit_close(out);
    vh_home_notify(home, held, VH_OUTCOME_HELD);
    return VH_OUTCOME_HELD;
}

vh_outcome vh_gate_may_run(vh_home *home, vh_out *out)
{
    vh_outcome outcome = vh_gate_may_keep(home, out);
    bool must_ask = home->judgement.ruling == VH_CONFIRM && !home->approved;
    if (outcome != VH_OUTCOME_DONE) {
        return outcome;
    }
    if (home->policy.dry_run) {
        vh_emit(out, VH_OK ",'dry_run':true,'changed':false,'would':'%s','steps':'%s'}",
                must_ask ? "ask" : "run", home->draft.steps);
        return VH_OUTCOME_DRY_RUN;
    }
    return must_ask ? hold(home, out) : VH_OUTCOME_DONE;
}

vh_outcome vh_gate_one(vh_home *home, const vh_request *request, vh_out *out)
{
    vh_gate_open(home);
    vh_gate_add(home, request, NULL);
    return vh_gate_may_run(home, out);
}

#endif
