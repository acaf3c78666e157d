/* Defining another home; home/definition.h describes the lines. */
#include "base/hash.h"
#include "console/owner.h"

/* From 1 to nine digits, as a save holds numbers. */
static uint32_t checksum_of(vh_text line)
{
    uint32_t hash = VH_HASH_START;
    for (size_t i = 0; i < line.len; i++) {
        hash = vh_hash_add(hash, (uint8_t)line.at[i]);
    }
    return hash % 999999999u + 1;
}

/* Takes a line of the home file's `automations`, after the devices and the policy. */
static vh_outcome define_automation(vh_home *home, vh_text line, vh_out *out)
{
    vh_authority authority = vh_authority_of(VH_FROM_CONSOLE);
    authority.home_line = checksum_of(line);
    vh_text name = vh_text_word(&line);
    const vh_command *command = vh_home_command(home, name);
    if (vh_list_find("scene|timer|rule|remember", name) < 0) {
        return vh_refuse(out, VH_ERROR_INVALID_HOME,
                         "An automation starts with scene, timer, rule or remember.");
    }
    if (!command) {
        return vh_refuse(out, VH_ERROR_INVALID_HOME, "This firmware was built without that part.");
    }
    const vh_transaction transaction = vh_begin_next(home, authority);
    vh_outcome outcome = command->run(&transaction, line, out);

    /* The end of the definition is audited for all of its lines. */
    return outcome == VH_OUTCOME_DONE ? VH_OUTCOME_READ : outcome;
}

static vh_outcome define(const vh_transaction *transaction, vh_text arguments, vh_out *out)
{
    vh_home *home = transaction->home;
    if (home->definition.is_open && vh_text_take(&arguments, "automation")) {
        return define_automation(home, arguments, out);
    }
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
