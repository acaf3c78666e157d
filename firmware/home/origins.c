#include "home/origins.h"

/* Each flag grants some trust. */
typedef struct {
    const char *name;
    bool user;       /* the user in person */
    bool automation; /* the home itself, running what somebody else wrote */
    bool own_rules;  /* only the policy's rules for this origin bind it */
    bool hands_over; /* a timer or a rule that it writes is judged as that alone */
} origin_entry;

static const origin_entry table[] = {
    [VH_FROM_CONSOLE] = {"console", .user = true, .own_rules = true, .hands_over = true},
    [VH_FROM_LANGUAGE] = {"language", .user = true, .own_rules = true},
    [VH_FROM_MODEL] = {"model", .own_rules = true},
    [VH_FROM_MCP] = {"mcp", .own_rules = true},
    [VH_FROM_TIMER] = {"timer", .automation = true, .own_rules = true, .hands_over = true},
    [VH_FROM_RULE] = {"rule", .automation = true, .own_rules = true, .hands_over = true},
    [VH_FROM_CHANNEL] = {.name = "channel"},
};

_Static_assert(VH_COUNT(table) <= VH_MAX_ORIGINS, "raise VH_MAX_ORIGINS");

unsigned vh_origin_count(void)
{
    return VH_COUNT(table);
}

const char *vh_origin_name(vh_origin origin)
{
    return table[origin].name;
}

int vh_origin_find(vh_text name)
{
    for (size_t i = 0; i < VH_COUNT(table); i++) {
        if (vh_text_is(name, table[i].name)) {
            return (int)i;
        }
    }
    return -1;
}

bool vh_origin_is_user(vh_origin origin)
{
    return table[origin].user;
}

bool vh_origin_is_agent(vh_origin origin)
{
    return !table[origin].user && !table[origin].automation;
}

static bool is_lasting(vh_origin origin)
{
    return !table[origin].hands_over;
}

static bool has_least_trust(vh_origin origin)
{
    return !table[origin].own_rules;
}

static vh_bits those_of(vh_bits origins, bool (*test)(vh_origin))
{
    vh_bits passing = 0;
    for (unsigned i = 0; i < VH_COUNT(table); i++) {
        if (vh_bits_has(origins, i) && test((vh_origin)i)) {
            passing |= VH_BIT(i);
        }
    }
    return passing;
}

vh_bits vh_origins_agents(vh_bits origins)
{
    return those_of(origins, vh_origin_is_agent);
}

vh_bits vh_origins_lasting(vh_bits origins)
{
    return those_of(origins, is_lasting);
}

vh_bits vh_origins_judged_as(vh_bits origins)
{
    const vh_bits every = ~(vh_bits)0;
    return those_of(origins, has_least_trust) ? origins | vh_origins_lasting(every) : origins;
}

vh_origin vh_origins_first(vh_bits origins)
{
    return (vh_origin)__builtin_ctz(origins);
}

vh_authority vh_authority_of(vh_origin origin)
{
    return (vh_authority){.origin = origin, .origins = VH_BIT(origin)};
}

vh_origin vh_authority_cause(const vh_authority *authority)
{
    /* The most telling first: agents that had a part in it, then the user, then automations. */
    const vh_bits candidates[] = {
        vh_origins_agents(VH_BIT(authority->origin)),
        vh_origins_agents(authority->origins),
        vh_origins_agents(authority->causes),
        those_of(authority->causes, vh_origin_is_user),
        authority->causes,
    };
    for (size_t i = 0; i < VH_COUNT(candidates); i++) {
        if (candidates[i]) {
            return vh_origins_first(candidates[i]);
        }
    }
    return authority->origin;
}
