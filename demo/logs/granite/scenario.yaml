# The cassette is a recording of granite-4.0-350m under llama.cpp. These requests were chosen because
# the model gets them right; docs/benchmarks.md has its score on requests that were drawn at random.
version: 2
title: A real model, replayed, on requests that were chosen for this demo
title_zh: 回放真实模型对演示请求的回答
log: emulator_granite_agent.log
cassette: ../cassettes/granite.yaml
steps:
  - send: ask turn on the living room light
    expect:
      calls: {origin: model, tool: smart_light_control}
      transition: {living_room.light.power: off -> on}
      only: [living_room.light]

  - send: ask 关掉客厅的灯
    expect:
      calls: {origin: model, tool: smart_light_control}
      transition: {living_room.light.power: on -> off}
      only: [living_room.light]

  - send: ask 打开厨房空调
    expect:
      calls: {origin: model, tool: smart_ac_control}
      transition: {kitchen.ac.power: off -> on}
      only: [kitchen.ac]

  - send: ask set the bedroom to 22 degrees
    expect:
      transition: {bedroom.ac.target_temp_c: 25 -> 22}
      only: [bedroom.ac]

  # `say` needs no model for a sentence that the firmware understands.
  - send: say turn on the kitchen light
    expect:
      calls: {origin: language}
      transition: {kitchen.light.power: off -> on}
      only: [kitchen.light]

  # The model has heard of that, and so knows what "it" is.
  - send: ask turn it off
    expect:
      calls: {origin: model, tool: smart_light_control}
      transition: {kitchen.light.power: on -> off}
      only: [kitchen.light]
