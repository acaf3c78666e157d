version: 2
title: Sentences in English and Chinese
title_zh: 中英文语句
log: emulator_smarthome_demo.log
steps:
  - send: smarthome_nl turn on living room light
    expect:
      json:
        - {stage: intent_understanding, text: turn on living room light}
        - {stage: tool_selection, tool: smart_light_control, input: {room: living_room, power: on}}
        - {ok: true, power: on, brightness: 78, color_temp_k: 4200}
        - {stage: result_feedback, message: light command applied}
      transition: {living_room.light.power: off -> on}
      only: [living_room.light]

  - send: smarthome_nl 把卧室空调调到二十六度
    expect:
      calls: {origin: language, tool: smart_ac_control, room: bedroom}
      transition: {bedroom.ac.target_temp_c: 25 -> 26}
      only: [bedroom.ac]

  - send: smarthome_nl set the kitchen light to 30 percent
    expect:
      transition: {kitchen.light.power: off -> on, kitchen.light.brightness: 80 -> 30}
      only: [kitchen.light]

  - send: smarthome_nl 卧室温度是多少
    expect:
      json: {tool: smart_env_query, state: {room: bedroom, temperature_c: {min: 25, max: 25.8}}}
      unchanged: true

  - send: tool_call smart_light_control {"room":"kitchen","brightness_delta":20}
    expect:
      transition: {kitchen.light.brightness: 30 -> 50}
      only: [kitchen.light]

  - send: smarthome_nl 关掉所有的灯
    expect:
      transition: {living_room.light.power: on -> off, kitchen.light.power: on -> off}
      state: {bedroom.light.power: off, bedroom.ac.power: on}
      only: [living_room.light, kitchen.light]

  - send: tool_call smart_env_query {"room":"bedroom"}
    expect:
      json: {state: {humidity: 61, ac: {power: on, mode: sleep, target_temp_c: 26}}}
      unchanged: true
