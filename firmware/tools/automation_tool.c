#include "tools/automation_tool.h"

#include "tools/members.h"

/* The index-th of the commands that a model is told of; NULL past the last. */
static const vh_command *described_command(const vh_home *home, unsigned index)
{
    unsigned count = 0;
    for (unsigned i = 0; i < home->part_count; i++) {
        const vh_command *command = home->parts[i].part->commands;
        for (; command && command->name; command++) {
            if (command->for_agents && command->usage && count++ == index) {
                return command;
            }
        }
    }
    return NULL;
}

bool vh_commands_are_offered(const vh_home *home)
{
    return (!vh_layout_is_default(&home->layout) || home->hosted) && described_command(home, 0);
}

void vh_commands_emit_usage(vh_out *out, const vh_home *home)
{
    const vh_command *command;
    for (unsigned i = 0; (command = described_command(home, i)) != NULL; i++) {
        vh_emit(out, "%s%s", i == 0 ? "One of: " : " | ", command->usage);
    }
    vh_emit(out, ". Write STEPS like: kitchen.light power=on; all.ac power=off");
}

vh_outcome vh_commands_run(const vh_transaction *transaction, vh_text input, vh_out *out)
{
    /* Too large for the stack of a small task. The home's lock guards it. */
    static char buffer[VH_HEAD_SIZE + VH_STEPS_SIZE];

    vh_json members;
    if (!vh_members_open(input, &members, out)) {
        return VH_OUTCOME_REFUSED;
    }
    vh_text line = vh_json_get(members, "command");
    if (!vh_json_unquote(&line, buffer, sizeof buffer)) {
        return vh_refuse(out, VH_ERROR_TOO_LONG, "give fewer steps");
    }
    const vh_command *command = vh_home_command(transaction->home, vh_text_word(&line));
    if (!command || !command->for_agents) {
        vh_refusal_open(out, VH_ERROR_UNKNOWN_COMMAND);
        vh_emit(out, ",'detail':'");
        vh_commands_emit_usage(out, transaction->home);
        vh_emit(out, "'}");
        return VH_OUTCOME_REFUSED;
    }
    vh_outcome outcome = command->run(transaction, line, out);
    return outcome == VH_OUTCOME_READ && out->overflow ? VH_OUTCOME_REFUSED : outcome;
}
