#include <stdlib.h>
#include <string.h>

#include "standin.h"
#include "tools/tool_registry.h"

pthread_mutex_t g_stdout_lock = PTHREAD_MUTEX_INITIALIZER;

bool network_is_up(void)
{
    static int looks;
    const char *network = getenv("STANDIN_NETWORK");
    return !network || (strcmp(network, "slow") == 0 && ++looks > 2);
}

int ai_agent_main(int argc, char *argv[])
{
    mcp_tool_registry_init();
    tool_registry_invalidate();
    free(tool_registry_get_tools_json()); /* from here on, the list is cached */
    skill_loader_init();
    nsh_commands_init();
    nsh_commands_run();
    agent_loop_stop();
    return 0;
}
