#include "automation/scenes.h"

#include "automation/item_commands.h"
#include "automation/steps.h"

#define MAX_NAME 36 /* bytes */

/* Letters of any script, digits, '_' and '-'. */
static bool is_name_character(uint32_t c)
{
    if (c >= 0x80) {
        return c != VH_UTF8_BAD && !vh_is_control(c);
    }
    bool is_letter = vh_lower(c) >= 'a' && vh_lower(c) <= 'z';
    return is_letter || vh_is_digit(c) || c == '_' || c == '-';
}

/* A letter and a number is no name, since it looks like an id. */
static bool is_name(vh_text name)
{
    uint32_t number;
    if (!name.len || name.len > MAX_NAME || vh_text_number(vh_text_skip(name, 1), &number)) {
        return false;
    }
    while (name.len) {
        if (!is_name_character(vh_utf8_next(&name))) {
            return false;
        }
    }
    return true;
}

static vh_outcome save_or_run(const vh_transaction *transaction, vh_text arguments, vh_out *out)
{
    vh_home *home = transaction->home;
    vh_text name = vh_text_word(&arguments);
    if (!arguments.len && !transaction->authority.home_line) { /* a home file runs nothing */
        const vh_item *scene = vh_require_item(home, VH_BIT(VH_ITEM_SCENE), name, out);
        return scene ? vh_steps_run_item(transaction, scene, out) : VH_OUTCOME_REFUSED;
    }
    if (!is_name(name)) {
        return vh_refuse(out, VH_ERROR_INVALID_NAME,
                         "give one word of up to 36 bytes, unlike an id");
    }
    if (!vh_steps_propose_scene(transaction, name, arguments, out)) {
        return VH_OUTCOME_REFUSED;
    }
    vh_text_copy(name, home->draft.item.head, VH_HEAD_SIZE);
    return vh_keep_draft(transaction, VH_ITEM_SCENE, out);
}

static const vh_command commands[] = {
    {.name = "plan",
     .arguments = "<steps>",
     .purpose = "Run steps, like kitchen.light power=on; all.ac power=off",
     .run = vh_steps_run,
     .for_agents = true,
     .usage = "plan STEPS"},
    {.name = "scene",
     .arguments = "<name> [steps]",
     .purpose = "Save or run a scene",
     .run = save_or_run,
     .for_agents = true,
     .usage = "scene NAME [STEPS]"},
    {0},
};

const vh_part vh_scenes_part = {.name = "scenes", .commands = commands};
