/* The home's tools in the agent's registry, for its model loop and its cron jobs. */
#ifndef VH_PORTS_OPENVELA_TOOL_PROVIDER_H
#define VH_PORTS_OPENVELA_TOOL_PROVIDER_H

#include "home/home.h"

/* Once a boot: the registry neither forgets a provider nor notices a duplicate. */
void vh_tool_provider_register(vh_home *home);

/*
 * Makes the registry ask for the list of tools again. Never call it with the home locked: listing
 * takes the registry's mutex first, and then the home's.
 */
void vh_tool_provider_announce(void);

#endif
