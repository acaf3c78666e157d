# What `velahome patch` inserts into an openvela workspace. Nothing is replaced or removed, and
# each anchor is search text that must occur exactly once. docs/workspace.md explains the keys.
version: 1

# The firmware is copied here, without the model loop and the shell: openvela has its own.
copy:
  to: packages/ai_agent/src/velahome
  ports: [ports/nuttx, ports/openvela, ports/posix]
  except: [agent/*, console/shell*, ports/posix/main.c]

# What our code uses of upstream's, by the file that defines it. A function ends in ().
requires:
  packages/ai_agent/src/tools/tool_registry.c:
    - tool_registry_register_provider()
    - tool_registry_invalidate()
  packages/ai_agent/src/llm/llm_cache.c:
    - llm_cache_cleanup()
  packages/ai_agent/src/core/message_bus.c:
    - message_bus_push_inbound()
    - message_bus_push_outbound()
  packages/ai_agent/src/agent_main.c:
    - g_stdout_lock
  packages/ai_agent/CMakeLists.txt:
    - AGENT_SRCS

edits:
  # One symbol switches all of the following on or off.
  - name: symbol
    file: packages/ai_agent/Kconfig
    place: end
    insert: |
      config AI_AGENT_VELAHOME
      	bool "velahome smart home"
      	default y
      	depends on EXAMPLES_AI_AGENT_VELA

  # CMake takes the first source for the main file, so ours follow upstream's.
  - name: sources
    file: packages/ai_agent/CMakeLists.txt
    place: before-line
    anchor: nuttx_add_application(
    insert: |
      if(CONFIG_AI_AGENT_VELAHOME)
        list(APPEND AGENT_SRCS
      $cmake_sources)
      endif()

  - name: sources
    file: packages/ai_agent/Makefile
    place: after-line
    anchor: CSRCS += src/tools/tool_registry.c
    insert: |
      ifeq ($$(CONFIG_AI_AGENT_VELAHOME),y)
      $make_sources
      endif

  # Runs after the registry is ready and before the agent's threads start.
  - name: init
    file: packages/ai_agent/src/channels/nsh_commands.c
    place: function-start
    anchor: nsh_commands_init(void)
    insert: |
      #ifdef CONFIG_AI_AGENT_VELAHOME
      {
          extern void velahome_openvela_init(void);
          velahome_openvela_init();
      }
      #endif

  # Sees the console line before it is cut into eight words.
  - name: line
    file: packages/ai_agent/src/channels/nsh_commands.c
    place: before-statement
    anchor: tokenise(line, argv, MAX_ARGS)
    insert: |
      #ifdef CONFIG_AI_AGENT_VELAHOME
      {
          extern void velahome_openvela_line(char *);
          velahome_openvela_line(line);
      }
      #endif

  # Sees the messages of every channel. Upstream's statement becomes the body of the last line.
  - name: message
    file: packages/ai_agent/src/core/agent_loop.c
    place: around-statement
    anchor: reply = handle_nl_fast_path(msg.content
    insert: |
      #ifdef CONFIG_AI_AGENT_VELAHOME
      {
          extern char *velahome_openvela_message(const char *, const char *, const char *);
          reply = velahome_openvela_message(msg.channel, msg.chat_id, msg.content);
      }
      if (!reply)
      #endif

  # A cached reply runs no tool: "on, off, on" would end off, on any channel.
  - name: cache
    file: packages/ai_agent/src/core/agent_loop.c
    place: before-statement
    anchor: llm_cache_get(
    insert: |
      #ifdef CONFIG_AI_AGENT_VELAHOME
      {
          extern void llm_cache_cleanup(void);
          llm_cache_cleanup();
      }
      #endif

  - name: agent
    file: vendor/openvela/boards/vela/configs/goldfish-arm64-v8a-ap/defconfig
    place: setting
    anchor: CONFIG_EXAMPLES_AI_AGENT_VELA
    insert: CONFIG_EXAMPLES_AI_AGENT_VELA=y

  # It is the default. Naming it has an output directory from before the symbol configured again.
  - name: home
    file: vendor/openvela/boards/vela/configs/goldfish-arm64-v8a-ap/defconfig
    place: preference
    anchor: CONFIG_AI_AGENT_VELAHOME
    insert: CONFIG_AI_AGENT_VELAHOME=y

  # Without it, an assertion or a failed request to the model shows no cause on the console.
  - name: log
    file: vendor/openvela/boards/vela/configs/goldfish-arm64-v8a-ap/defconfig
    place: preference
    anchor: CONFIG_SYSLOG_CONSOLE
    insert: CONFIG_SYSLOG_CONSOLE=y
