#include "tools/gate.h"

#include "home/notices.h"
#include "home/policy_text.h"
#include "home/write.h"
#include "tools/args.h"
#include "tools/served.h"

void vh_gate_open(const vh_transaction *transaction)
{
    vh_draft *draft = &transaction->home->draft;
    vh_item *item = &draft->item;

    /* Member by member, since clearing the room for steps would cost more than a whole call. */
    item->number = 0;
    item->author = transaction->authority.origin;
    item->origins = 0;
    item->state = VH_RULE_ARMED;
    item->due = 0;
    item->expires = 0;
    item->span = 0;
    item->hold = item->next_time = item->last_time = 0;
    item->restores = false;
    item->best_effort = false;
    item->stale = false;
    item->home_line = transaction->authority.home_line;
    item->head[0] = '\0';
    vh_text_copy(vh_text_of(transaction->authority.asker), item->asker, sizeof item->asker);
    draft->steps = vh_out_buffer(item->steps, sizeof item->steps);
    draft->step_count = 0;
    draft->duration = 0;
    draft->judgement = (vh_judgement){0};
}

/* Writes "room.device" for one device, and "place.kind" for several. */
static void emit_path(vh_out *out, const vh_layout *layout, const vh_request *request)
{
    unsigned single = vh_set_single(request->devices);
    if (single != VH_NONE) {
        vh_layout_emit_path(out, layout, single);
        return;
    }
    const char *place = request->floor == VH_NONE ? vh_layout_room_id(layout, request->room)
                                                  : layout->floors[request->floor].id;
    vh_emit(out, "%s.%s", place, request->kind->label.id);
}

/* Whether that path, when it is read again, gives exactly the devices of the request. */
static bool is_one_step(const vh_layout *layout, const vh_request *request)
{
    if (vh_set_single(request->devices) != VH_NONE) {
        return true;
    }
    if (!vh_place_is_whole(layout, request)) {
        return false;
    }
    char buffer[2 * VH_MAX_ID + sizeof "."];
    vh_out path = vh_out_buffer(buffer, sizeof buffer);
    emit_path(&path, layout, request);
    return vh_set_equals(vh_layout_find(layout, vh_out_text(&path)), request->devices);
}

static void open_step(vh_home *home, const vh_condition *condition)
{
    vh_out *out = &home->draft.steps;
    if (home->draft.step_count++ > 0) {
        vh_emit(out, "; ");
    }
    if (condition) {
        vh_emit(out, "if ");
        vh_condition_emit(out, &home->layout, condition);
        vh_emit(out, " ");
    }
}

void vh_gate_add_text(const vh_transaction *transaction, const char *word, vh_text text,
                      const vh_condition *condition)
{
    vh_home *home = transaction->home;
    open_step(home, condition);
    vh_emit(&home->draft.steps, "%s ", word);
    vh_out_raw(&home->draft.steps, text);
}

/* A step holds only the fields that its devices have, and is left out if they have none. */
static void add_step(vh_home *home, const vh_request *request, const vh_condition *condition)
{
    vh_out *out = &home->draft.steps;
    vh_bits fields = request->fields & vh_served_fields(&home->layout, request->devices);
    if (request->fields && !fields) {
        return;
    }
    open_step(home, condition);
    emit_path(out, &home->layout, request);
    vh_args_emit_fields(out, request, fields, false);
    if (VH_WITH_TIMERS && home->draft.duration) {
        vh_emit(out, " for ");
        vh_duration_emit(out, home->draft.duration / VH_TICKS_PER_SECOND);
    }
}

static void add_steps_in_room(vh_home *home, const vh_request *request, unsigned room,
                              const vh_condition *condition)
{
    vh_set devices =
        vh_set_intersection(request->devices, vh_layout_devices(&home->layout, room, NULL));
    vh_request part = *request;
    part.devices = devices;
    part.room = room;
    part.floor = VH_NONE;
    if (is_one_step(&home->layout, &part)) {
        add_step(home, &part, condition);
        return;
    }
    VH_EACH (device, &devices) {
        part.devices = vh_set_of(device);
        add_step(home, &part, condition);
    }
}

void vh_gate_add(const vh_transaction *transaction, const vh_request *request,
                 const vh_condition *condition)
{
    vh_home *home = transaction->home;
    vh_judge(transaction, request, &home->draft.judgement);
    if (is_one_step(&home->layout, request)) {
        add_step(home, request, condition);
        return;
    }
    vh_set rooms = vh_layout_rooms_of(&home->layout, request->devices);
    VH_EACH (room, &rooms) {
        add_steps_in_room(home, request, room, condition);
    }
}

static void emit_reason(vh_out *out, const vh_home *home)
{
    const vh_judgement *judgement = &home->draft.judgement;
    vh_layout_emit_place(out, &home->layout, judgement->device);
    vh_emit(out, ",'reason':'%s", judgement->reason);
    if (judgement->rule) {
        vh_emit(out, ": ");
        vh_policy_emit_rule(out, &home->layout, judgement->rule);
    }
    vh_emit(out, "'");
}

/* An agent pays for its own timers and rules, or they could crowd out the user's. */
static vh_origin payer_of(const vh_authority *authority)
{
    vh_bits agents = vh_origins_agents(authority->origins);
    bool asks_in_person =
        vh_origin_is_user(authority->origin) || vh_origin_is_agent(authority->origin);
    return asks_in_person || !agents ? authority->origin : vh_origins_first(agents);
}

static void refuse_length(vh_out *out)
{
    vh_refusal_open(out, VH_ERROR_TOO_LONG);
    vh_emit(out, VH_DETAIL("give fewer steps; the limit is %u steps in %u bytes") "}",
            (unsigned)VH_MAX_STEPS, (unsigned)VH_STEPS_SIZE - 1);
}

vh_outcome vh_gate_may_keep(const vh_transaction *transaction, vh_out *out)
{
    vh_home *home = transaction->home;
    if (home->draft.judgement.ruling == VH_DENY) {
        vh_refusal_open(out, VH_ERROR_DENIED);
        emit_reason(out, home);
        vh_emit_close(out);
        return VH_OUTCOME_DENIED;
    }
    if (home->draft.step_count > VH_MAX_STEPS) {
        refuse_length(out);
        return VH_OUTCOME_REFUSED;
    }
    if (!transaction->authority.approved &&
        !vh_policy_count_write(&home->policy, payer_of(&transaction->authority),
                               home->clock / VH_TICKS_PER_SECOND)) {
        vh_refusal_open(out, VH_ERROR_RATE_LIMIT);
        vh_emit(out, ",'reason':'over %u writes in a minute; wait'}", (unsigned)home->policy.rate);
        return VH_OUTCOME_DENIED;
    }
    return VH_OUTCOME_DONE;
}

bool vh_gate_owns(const vh_transaction *transaction, const vh_item *item, vh_out *out)
{
    vh_origin origin = transaction->authority.origin;
    if (vh_origin_is_agent(origin) && item->author != origin) {
        vh_refuse(out, VH_ERROR_DENIED, "only its author or the user may");
        return false;
    }
    return true;
}

/* A held action keeps all of its origins, since an approval runs it in their name. */
static vh_bits origins_to_keep(const vh_authority *authority, vh_item_type type)
{
    vh_bits authors =
        type == VH_ITEM_PENDING ? authority->origins : vh_origins_lasting(authority->origins);
    return authors | vh_origins_agents(authority->origins | authority->causes);
}

vh_item *vh_gate_keep(const vh_transaction *transaction, vh_item_type type, vh_out *out)
{
    vh_home *home = transaction->home;
    vh_item *draft = &home->draft.item;
    if (home->draft.steps.overflow || home->draft.step_count > VH_MAX_STEPS) {
        refuse_length(out);
        return NULL;
    }
    draft->type = type;
    draft->origins = origins_to_keep(&transaction->authority, type);
    vh_item *slot = vh_items_slot(&home->items, draft);
    if (!slot) {
        vh_refusal_open(out, VH_ERROR_TABLE_FULL);
        vh_emit(out, VH_DETAIL("the limit is %u; %s one first") "}", vh_items_limit(draft),
                type == VH_ITEM_PENDING ? "confirm or reject" : "cancel");
        return NULL;
    }
    if (slot->number && type == VH_ITEM_PENDING) {
        return slot; /* asking again gains neither a second approval nor more time */
    }
    if (VH_WITH_HOMES && slot->number && vh_item_outranks(slot, draft)) {
        slot->stale = false;
        return slot;
    }
    if (slot->number && !vh_gate_owns(transaction, slot, out)) {
        return NULL;
    }
    vh_items_put(&home->items, slot, draft);
    if (type != VH_ITEM_PENDING) {
        home->unsaved = true;
    }
    return slot;
}

static vh_outcome hold(const vh_transaction *transaction, vh_out *out)
{
    vh_home *home = transaction->home;
    vh_item *draft = &home->draft.item;
    vh_text_copy(vh_text_of(home->draft.judgement.reason), draft->head, sizeof draft->head);
    draft->expires = home->clock + VH_APPROVAL_SECONDS * VH_TICKS_PER_SECOND;
    uint32_t revision = home->items.revision;
    const vh_item *held = vh_gate_keep(transaction, VH_ITEM_PENDING, out);
    if (!held) {
        return VH_OUTCOME_REFUSED;
    }
    vh_refusal_open(out, VH_ERROR_CONFIRMATION_REQUIRED);
    vh_emit(out, ",'pending':'%s'", vh_item_id_of(held).text);
    emit_reason(out, home);
    vh_emit(out, ",'steps':'%s'", held->steps);
    if (vh_origins_agents(transaction->authority.origins)) {
        vh_emit(out, VH_DETAIL("Nothing has run. Tell the user that it waits for their approval."));
    }
    vh_emit_close(out);
    vh_home_notify(home, held, VH_OUTCOME_HELD);
    if (VH_WITH_POLICY && home->items.revision != revision) { /* it was not waiting already */
        vh_notice_held(home, held);
    }
    return VH_OUTCOME_HELD;
}

vh_outcome vh_gate_may_run(const vh_transaction *transaction, vh_out *out)
{
    const vh_home *home = transaction->home;
    vh_outcome outcome = vh_gate_may_keep(transaction, out);
    if (outcome != VH_OUTCOME_DONE) {
        return outcome;
    }
    bool must_ask = home->draft.judgement.ruling == VH_CONFIRM && !transaction->authority.approved;
    if (home->policy.dry_run) {
        vh_emit(out, VH_OK ",'dry_run':true,'changed':false,'would':'%s','steps':'%s'}",
                must_ask ? "ask" : "run", home->draft.item.steps);
        return VH_OUTCOME_DRY_RUN;
    }
    return must_ask ? hold(transaction, out) : VH_OUTCOME_DONE;
}

vh_outcome vh_gate_one(const vh_transaction *transaction, const vh_request *request, vh_out *out)
{
    vh_gate_open(transaction);
    vh_gate_add(transaction, request, NULL);
    return vh_gate_may_run(transaction, out);
}
