# A stand-in: build.sh asks make for the list of sources, and nothing else.
CSRCS += src/agent_main.c
CSRCS += src/tools/mcp_tool_registry.c
CSRCS += src/tools/tool_registry.c
CSRCS += src/tools/tool_files.c
CSRCS += src/tools/skill_loader.c
CSRCS += src/channels/nsh_commands.c
CSRCS += src/core/agent_loop.c
CSRCS += src/core/message_bus.c
CSRCS += src/core/slices.c
CSRCS += src/llm/llm_cache.c
CSRCS += src/llm/llm_proxy.c
