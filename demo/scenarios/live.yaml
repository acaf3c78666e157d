# Needs a model: a key, a local server or a cassette. Each request has at most seven words, which is
# all that openvela's `ask` keeps.
version: 2
title: The agent loop, with a model of your choice
title_zh: 智能体循环：使用你选择的模型
log: emulator_deepseek_agent.log
steps:
  # The bedroom's AC is on at boot, so finding it on afterwards would prove nothing.
  - send: tool_call smart_ac_control {"room":"bedroom","power":"off"}
    expect:
      state: {bedroom.ac.power: off}

  - send: tool_call smart_env_query {"room":"bedroom"}
    expect:
      json: {state: {ac: {power: off}}}

  - send: ask 打开卧室空调
    expect:
      calls: {origin: model, tool: smart_ac_control}
      transition: {bedroom.ac.power: off -> on}
      only: [bedroom.ac]

  - send: ask turn on the living room light
    expect:
      calls: {origin: model, tool: smart_light_control}
      transition: {living_room.light.power: off -> on}
      only: [living_room.light]

  - send: config_reset
    expect:
      text: All runtime config cleared.
