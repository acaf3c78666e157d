version: 2
title: The agent loop, with a scripted model
title_zh: 智能体循环：使用预设脚本
log: emulator_scripted_agent.log
cassette: ../cassettes/scripted.yaml
steps:
  - send: ask turn on the living room light
    expect:
      calls: {origin: model, tool: smart_light_control}
      transition: {living_room.light.power: off -> on}
      only: [living_room.light]

  - send: ask turn off the living room light
    expect:
      transition: {living_room.light.power: on -> off}
      only: [living_room.light]

  # The same words as before. An agent that caches its replies would now do nothing.
  - send: ask turn on the living room light
    expect:
      transition: {living_room.light.power: off -> on}
      only: [living_room.light]

  - send: ask 厨房要是超过26度就制冷
    expect:
      calls: [{tool: smart_env_query}, {tool: smart_ac_control}]
      transition: {kitchen.ac.power: off -> on, kitchen.ac.mode: fan -> cool}
      only: [kitchen.ac]

  - send: config_reset
    expect:
      text: All runtime config cleared.
