#include "automation/tally.h"

#include "tools/results.h"

/* Lights may change in any order. Any other step may rely on the one before it. */
static bool may_share_a_wait(const vh_home *home, const vh_request *request)
{
    VH_EACH (device, &request->devices) {
        if (vh_set_has(&home->sent, device) ||
            vh_device_is_guarded(&home->layout.devices[device])) {
            return false;
        }
    }
    return request->kind->grouped;
}

bool vh_steps_may_go_on(const vh_transaction *transaction, const vh_tally *tally)
{
    return !tally->result.rolled_back || transaction->authority.best_effort;
}

void vh_steps_wait(const vh_transaction *transaction, vh_tally *tally)
{
    vh_write_finish(transaction, &tally->call, &tally->result);
}

void vh_steps_write(const vh_transaction *transaction, const vh_request *request, vh_tally *tally)
{
    bool runs_alone = !may_share_a_wait(transaction->home, request);
    if (runs_alone) {
        vh_steps_wait(transaction, tally);
    }
    if (!vh_steps_may_go_on(transaction, tally)) {
        return;
    }
    vh_out input = vh_out_buffer(tally->input, sizeof tally->input);
    vh_args_emit(&input, &transaction->home->layout, request);
    tally->call = (vh_call){vh_text_of(request->kind->tool), vh_out_text(&input)};
    vh_write_start(transaction, &tally->call, request, ++tally->count, &tally->result);
    if (runs_alone) {
        vh_steps_wait(transaction, tally);
    }
}

vh_outcome vh_steps_conclude(const vh_transaction *transaction, const vh_tally *tally, vh_out *out)
{
    vh_home *home = transaction->home;
    const vh_result *result = &tally->result;
    if (result->failed_step) {
        vh_result_emit_failure(out, home, result);
        vh_emit(out, ",'failed_step':%u", result->failed_step);
    } else {
        vh_emit(out, VH_OK);
    }
    if (vh_steps_may_go_on(transaction, tally)) {
        vh_emit(out, ",'ran':%u,'skipped':%u,'changed':%s", tally->count - tally->skipped,
                tally->skipped, vh_bool(!vh_set_is_empty(home->changed)));
        vh_result_emit_paths(out, "devices", &home->layout, home->changed);
        home->last_device = VH_NONE;
    }
    vh_emit_close(out);
    return result->failed_step ? result->outcome : VH_OUTCOME_DONE;
}
