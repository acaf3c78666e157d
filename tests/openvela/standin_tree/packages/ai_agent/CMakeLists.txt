# A stand-in: build.sh reads the lists of sources and their conditions, and nothing else.
if(CONFIG_EXAMPLES_AI_AGENT_VELA)
  set(AGENT_SRCS
      src/agent_main.c
      src/tools/mcp_tool_registry.c
      src/tools/tool_registry.c
      src/tools/tool_files.c
      src/tools/skill_loader.c
      src/channels/nsh_commands.c
      src/core/agent_loop.c
      src/core/message_bus.c
      src/core/slices.c
      src/llm/llm_cache.c
      src/llm/llm_proxy.c)
  nuttx_add_application(NAME ai_agent SRCS ${AGENT_SRCS})
endif()
