/*
 * Where a call comes from. Trust is granted by flags in a table, so an origin with no flags has the
 * least: it is an agent, and whatever binds a sentence or any other agent binds it too.
 */
#ifndef VH_HOME_ORIGINS_H
#define VH_HOME_ORIGINS_H

#include "base/out.h"

/* Indexes into the table. Saves hold these numbers, so a new origin is added at the end. */
typedef enum {
    VH_FROM_CONSOLE,  /* a command that the user typed */
    VH_FROM_LANGUAGE, /* a sentence of the user's, parsed on the device */
    VH_FROM_MODEL,
    VH_FROM_MCP,
    VH_FROM_TIMER,
    VH_FROM_RULE,
    VH_FROM_CHANNEL, /* a sentence from a chat or voice channel, whose sender may be anybody */
} vh_origin;

#define VH_MAX_ORIGINS 16

unsigned vh_origin_count(void);
const char *vh_origin_name(vh_origin origin);

/* The origin of that name, or -1. */
int vh_origin_find(vh_text name);

/* The user in person, who has no rate limit, and may replace or cancel anything. */
bool vh_origin_is_user(vh_origin origin);

/* Whoever only proposes: every origin but the user and the home's own timers and rules. */
bool vh_origin_is_agent(vh_origin origin);

/* Those of `origins` that are agents. */
vh_bits vh_origins_agents(vh_bits origins);

/* Those of `origins` that stay attached to a timer or a rule, so that a delay gains them nothing.
 */
vh_bits vh_origins_lasting(vh_bits origins);

/* `origins`, and all others whose policy rules bind one of them. */
vh_bits vh_origins_judged_as(vh_bits origins);

/* The lowest of a set that is not empty. */
vh_origin vh_origins_first(vh_bits origins);

#define VH_VIA_SIZE 8    /* holds "plan", or an id such as "t65535" */
#define VH_ASKER_SIZE 84 /* bytes that say where on a channel somebody is reached */

/* On whose word a transaction acts. */
typedef struct {
    vh_origin origin;   /* who makes the call */
    vh_bits origins;    /* all that the policy must allow: that one, and whoever wrote the steps */
    vh_bits causes;     /* the origins whose changes have set it off */
    bool approved;      /* by the user, for exactly these steps */
    bool best_effort;   /* a device that fails is left behind, and nothing is put back */
    uint32_t home_line; /* the checksum of the home file's line that gives the command; or 0 */
    bool woken;         /* it is a model that a timer or a rule has woken */
    char via[VH_VIA_SIZE]; /* the plan, scene, timer, rule or approval behind it; or empty */
    const char *asker;     /* who asks from a channel, in the words of the port; or NULL */
} vh_authority;

/* The authority of that origin alone. */
vh_authority vh_authority_of(vh_origin origin);

/* The agent that wrote it or set it off, if there is one; else the origin at its root. */
vh_origin vh_authority_cause(const vh_authority *authority);

#endif
