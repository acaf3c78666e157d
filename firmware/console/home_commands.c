/* Defining another home; home/definition.h describes the lines. */
#include "console/owner.h"

static vh_outcome define(const vh_transaction *transaction, vh_text arguments, vh_out *out)
{
    vh_home *home = transaction->home;
    vh_fault fault = vh_define(home, arguments);
    if (fault.detail) {
        vh_refusal_open(out, VH_ERROR_INVALID_HOME);
        vh_fault_emit(out, fault);
        vh_emit_close(out);
        return VH_OUTCOME_REFUSED;
    }
    bool is_complete = !home->policy.suspended;
    vh_emit(out, VH_OK ",'rooms':%u,'devices':%u", home->layout.room_count,
            home->layout.device_count);
    if (is_complete) {
        vh_store_back_up_replaced(home, out);
    }
    vh_store_close_reply(home, out);
    return is_complete ? VH_OUTCOME_RESET : VH_OUTCOME_READ;
}

static const vh_command commands[] = {
    {.name = "home_define", .arguments = "<line>", .purpose = "Define another home", .run = define},
    {0},
};

const vh_part vh_homes_part = {.name = "homes", .commands = commands};
