/* Approving what is held, and changing the policy. */
#include "automation/item_commands.h"
#include "automation/steps.h"
#include "console/owner.h"
#include "console/switch.h"
#include "home/notices.h"
#include "home/policy_text.h"

#define PENDING VH_BIT(VH_ITEM_PENDING)

/* The steps run as whoever asked for them, and meet the policy as it is now. */
vh_outcome vh_command_confirm(const vh_transaction *transaction, vh_text arguments, vh_out *out)
{
    vh_home *home = transaction->home;
    vh_item *held = vh_require_item(home, PENDING, arguments, out);
    if (!held) {
        return VH_OUTCOME_REFUSED;
    }
    const vh_authority authority = {
        .origin = held->author, .origins = held->origins, .approved = true};
    const vh_transaction approved = vh_begin_next(home, authority);
    if (!vh_require_item(home, PENDING, arguments, out)) {
        return VH_OUTCOME_REFUSED; /* it has expired in this very moment */
    }
    vh_outcome outcome = vh_steps_run_item(&approved, held, out);
    if (outcome != VH_OUTCOME_DRY_RUN) {
        vh_home_notify(home, held, outcome);
        vh_notice_settled(home, held, "approved");
        held->number = 0;
    }
    return outcome;
}

vh_outcome vh_command_reject(const vh_transaction *transaction, vh_text arguments, vh_out *out)
{
    return vh_remove_item(transaction, PENDING, arguments, out);
}

static vh_set guarded_devices(const vh_layout *layout)
{
    vh_set guarded = {0};
    for (unsigned i = 0; i < layout->device_count; i++) {
        if (vh_device_is_guarded(&layout->devices[i])) {
            vh_set_add(&guarded, i);
        }
    }
    return guarded;
}

/* Opens the answer that shows a policy. */
static void emit_policy(vh_out *out, const vh_policy *policy, const vh_layout *layout)
{
    vh_emit(out, VH_OK ",'policy':'%s','rate':%u,'dry_run':%s,'rules':[",
            policy->strict ? "strict" : "standard", (unsigned)policy->rate,
            vh_bool(policy->dry_run));
    for (unsigned i = 0; i < policy->count; i++) {
        vh_emit(out, ",'");
        vh_policy_emit_rule(out, layout, &policy->rules[i]);
        vh_out_char(out, '"');
    }
    vh_emit(out, "],'guarded':[");
    vh_layout_emit_paths(out, layout, guarded_devices(layout));
    vh_out_char(out, ']');
    if (vh_policy_has_own_wakes(policy)) {
        vh_emit(out, ",'wakes':%u", (unsigned)policy->wakes);
    }
    if (policy->approver[0]) {
        vh_emit(out, ",'approver':'%s'", policy->approver);
    }
    if (policy->suspended) {
        vh_emit(out, ",'suspended':'%s'", policy->suspended);
    }
}

static vh_outcome show_or_change(const vh_transaction *transaction, vh_text arguments, vh_out *out)
{
    vh_home *home = transaction->home;
    if (!arguments.len) {
        emit_policy(out, &home->policy, &home->layout);
        vh_emit_close(out);
        return VH_OUTCOME_READ;
    }
    const char *fault = vh_policy_change(&home->policy, &home->layout, arguments);
    if (fault) {
        return vh_refuse(out, VH_ERROR_INVALID_POLICY, fault);
    }
    home->unsaved = true;
    emit_policy(out, &home->policy, &home->layout);
    vh_store_close_reply(home, out);

    /* While a home is being defined, the end of its definition is audited for all of its lines. */
    return home->policy.suspended ? VH_OUTCOME_READ : VH_OUTCOME_DONE;
}

static vh_outcome dry_run(const vh_transaction *transaction, vh_text arguments, vh_out *out)
{
    vh_policy *policy = &transaction->home->policy;
    vh_outcome outcome = vh_read_switch(arguments, &policy->dry_run, out);
    if (outcome != VH_OUTCOME_REFUSED) {
        vh_emit(out, VH_OK ",'dry_run':%s}", vh_bool(policy->dry_run));
    }
    return outcome;
}

static const vh_command commands[] = {
    {.name = "confirm",
     .arguments = "<id>",
     .purpose = "Run a pending action",
     .run = vh_command_confirm},
    {.name = "reject", .arguments = "<id>", .purpose = "Drop it", .run = vh_command_reject},
    {.name = "policy",
     .arguments = "[strict ...]",
     .purpose = "Show or change the policy",
     .run = show_or_change},
    {.name = "dry_run", .arguments = "[on/off]", .purpose = "Only judge writes", .run = dry_run},
    {0},
};

const vh_part vh_policy_part = {.name = "policy", .commands = commands};
