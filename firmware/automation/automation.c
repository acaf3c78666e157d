#include "automation/automation.h"

#include "automation/listing.h"
#include "automation/steps.h"
#include "tools/args.h"

const vh_command *vh_command_find(const vh_command *commands, vh_text name)
{
    for (; commands->name; commands++) {
        if (vh_text_is(name, commands->name)) {
            return commands;
        }
    }
    return NULL;
}

#if VH_WITH_POLICY

static vh_outcome list(vh_home *home, vh_text arguments, vh_out *out)
{
    (void)arguments;
    return vh_list_items(home, VH_ITEM_TYPES, out);
}

const vh_command vh_automation_commands[] = {
#if VH_WITH_SCENES
    {"plan", "<steps>|Run steps, like kitchen.light power=on; all.ac power=off", vh_steps_run},
    {"scene", "<name> [steps]|Save or run a scene", vh_command_scene},
#endif
#if VH_WITH_TIMERS
    {"timer", "[every] <10m> <steps>|Run steps later", vh_command_timer},
#endif
#if VH_WITH_RULES
    {"rule", "<condition> <steps>|Run steps when, say, bedroom.temperature_c>28", vh_command_rule},
#endif
#if VH_WITH_MEMORY
    {"remember", "<step>|Keep a preferred value", vh_command_remember},
#endif
    {"automations", "|List all; or scenes, timers, rules, memory, pending", list},
    {"cancel", "<id>|Remove one; or `forget`", vh_command_cancel},
    {"forget", NULL, vh_command_cancel},
    {"expire", "<id> <7d>|Remove one later", vh_command_expire},
    {0},
};

static vh_outcome run_tool(vh_home *home, vh_out *out, vh_text text)
{
    const vh_command *command = vh_command_find(vh_automation_commands, vh_text_word(&text));
    return command ? command->run(home, text, out)
                   : vh_refuse(out, "unknown command", vh_automation_tool.usage);
}

const vh_extra_tool vh_automation_tool = {
    "smart_automation",
    "Runs or keeps scenes (场景), timers (定时), rules and preferences for home devices.",
    "One of: "
#if VH_WITH_SCENES
    "plan STEPS | scene NAME [STEPS] | "
#endif
#if VH_WITH_TIMERS
    "timer [every] 10m STEPS | "
#endif
#if VH_WITH_RULES
    "rule ROOM.humidity>70 STEPS | "
#endif
#if VH_WITH_MEMORY
    "remember STEP | "
#endif
    "automations | cancel ID. Write STEPS like: kitchen.light power=on; all.ac power=off",
    run_tool,
};

unsigned vh_automation_settle(vh_home *home, vh_out *out)
{
    unsigned fired = 0;
    if (home->policy.suspended) {
        return 0;
    }
    if (VH_WITH_MEMORY && VH_WITH_RULES) {
        vh_habits_observe(home, out);
    }
    for (bool again = true; again; fired += again) {
        fired += VH_WITH_RULES ? vh_rules_fire(home, out) : 0;
        again = VH_WITH_TIMERS && vh_timers_fire(home, out);
    }
    home->recent_causes = 0;
    return fired;
}

void vh_automation_tick(vh_home *home, vh_out *out)
{
    vh_home_begin(home, VH_FROM_RULE);
    if (VH_WITH_REMOTE) {
        vh_remote_tick(home, out);
    }
    vh_automation_settle(home, out);
#if VH_WITH_STORAGE
    vh_store_announce(home, out);
#endif
    vh_home_end(home);
}

#else

void vh_automation_tick(vh_home *home, vh_out *out)
{
    (void)home, (void)out;
}

#endif
