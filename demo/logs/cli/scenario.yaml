version: 1
title: The agent's console and its tools
title_zh: 智能体的控制台与工具
log: emulator_ai_agent_cli.log
steps:
  - send: help
    expect:
      text: [ask, set_llm]

  - send: tools
    expect:
      json: [{name: smart_light_control}, {name: smart_ac_control}, {name: smart_env_query}]
      unchanged: true
