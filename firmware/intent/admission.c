#include "intent/admission.h"

#include "intent/deferral.h"
#include "intent/moments.h"
#include "intent/requests.h"
#include "tools/gate.h"

/* Whether a request still moves a field that has no delta argument: its value was not known. */
static bool lacks_a_start(const vh_request *request)
{
    VH_EACH_FIELD (field, request->relative) {
        if (!request->kind->fields[field].delta) {
            return true;
        }
    }
    return false;
}

vh_bits vh_preference_authors(const vh_transaction *transaction, const vh_plan *plan)
{
    vh_bits authors = 0;
    for (const vh_plan_step *step = plan->steps; step < plan->end; step++) {
        for (vh_set left = step->devices; step->kind && !vh_set_is_empty(left);) {
            vh_request request;
            authors |= vh_take_request(transaction, plan, step, &left, &request);
        }
    }
    return authors;
}

/* Makes the plan the home's draft. False if it needs a value that a device has not reported. */
static bool draft(const vh_transaction *transaction, const vh_plan *plan)
{
    vh_gate_open(transaction);
    for (const vh_plan_step *step = plan->steps; step < plan->end; step++) {
        for (vh_set left = step->devices; step->kind && !vh_set_is_empty(left);) {
            vh_request request;
            vh_take_request(transaction, plan, step, &left, &request);
            if (lacks_a_start(&request)) {
                return false;
            }
            vh_gate_add(transaction, &request, NULL);
        }
    }
    return true;
}

static void emit_steps(vh_out *out, const vh_home *home, const vh_plan *plan)
{
    vh_text rest = vh_out_text(&home->draft.steps);
    while (rest.len) {
        vh_out_raw(out, vh_text_until(&rest, ';'));
        if (plan->deferral.lasts) {
            vh_emit(out, " for %us", (unsigned)plan->deferral.lasts);
        }
        vh_emit(out, "%s", rest.len || *plan->last_step ? ";" : "");
    }
    vh_out_raw(out, vh_text_of(plan->last_step));
}

/* Writes the arguments of the command that keeps the draft. */
static void emit_arguments(vh_out *out, const vh_home *home, const vh_plan *plan)
{
    const vh_deferral *deferral = &plan->deferral;
    if (deferral->keep == VH_KEEP_RULE) {
        vh_condition_emit(out, &home->layout, &deferral->condition);
        if (deferral->holds) {
            vh_emit(out, " for %us", (unsigned)deferral->holds);
        }
        vh_emit(out, " ");
    } else if (deferral->keep == VH_KEEP_REPEATING) {
        vh_emit(out, "every %u ", (unsigned)deferral->seconds);
    } else if (deferral->seconds) {
        vh_emit(out, "%u ", (unsigned)deferral->seconds);
    } else if (deferral->keep == VH_KEEP_SCHEDULED) {
        vh_emit_schedule(out, &deferral->schedule);
        vh_emit(out, " ");
    }
    emit_steps(out, home, plan);
}

static vh_verdict conclude(const vh_transaction *transaction, const vh_call *call,
                           vh_outcome outcome, vh_out *out)
{
    vh_emit_newline(out);
    vh_audit_call(transaction, call, outcome);
    switch (outcome) {
    case VH_OUTCOME_DENIED:
        return VH_DENIED;
    case VH_OUTCOME_HELD:
        return VH_HELD;
    case VH_OUTCOME_DRY_RUN:
        return VH_DRY_RUN;
    case VH_OUTCOME_DONE:
        return VH_KEPT;
    default:
        return VH_NEGATED;
    }
}

static vh_verdict keep(const vh_transaction *transaction, const vh_plan *plan, vh_out *out)
{
    const vh_home *home = transaction->home;
    const vh_command *command = vh_deferral_command(home, &plan->deferral);
    VH_LARGE_LOCAL char buffer[VH_HEAD_SIZE + VH_STEPS_SIZE];
    vh_out arguments = vh_out_buffer(buffer, sizeof buffer);
    emit_arguments(&arguments, home, plan);
    vh_call call = {vh_text_of(command->name), vh_out_text(&arguments)};

    /* The command judges the steps as a timer's or a rule's; they are also a sentence's. */
    vh_outcome outcome = home->draft.steps.overflow || arguments.overflow
                             ? vh_refuse(out, VH_ERROR_TOO_LONG, "give fewer steps")
                             : vh_gate_may_keep(transaction, out);
    if (outcome == VH_OUTCOME_DONE) {
        outcome = command->run(transaction, call.input, out);
    }
    return conclude(transaction, &call, outcome, out);
}

vh_verdict vh_admit(const vh_transaction *transaction, const vh_plan *plan, vh_out *out)
{
    const vh_draft *drafted = &transaction->home->draft;
    vh_outcome outcome;
    if (!draft(transaction, plan)) {
        outcome = vh_refuse(out, VH_ERROR_VALUE_NOT_REPORTED, "name a level");
    } else if (vh_plan_defers(plan)) {
        return keep(transaction, plan, out);
    } else {
        outcome = drafted->step_count ? vh_gate_may_run(transaction, out) : VH_OUTCOME_DONE;
    }
    if (outcome == VH_OUTCOME_DONE) {
        return VH_UNDERSTOOD;
    }
    vh_call call = {VH_TEXT("smarthome_nl"), vh_out_text(&drafted->steps)};
    return conclude(transaction, &call, outcome, out);
}
