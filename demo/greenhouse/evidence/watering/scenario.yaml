# velahome run demo/greenhouse/watering.yaml --driver demo/greenhouse/bed.c
version: 2
title: A greenhouse waters itself
title_zh: 自动浇水的温室
home: home.yaml
start: 2027-06-01 06:00
timezone: Asia/Shanghai
steps:
  - send: rule greenhouse.soil.moisture<30 greenhouse.pump power=on flow=6
  - send: rule greenhouse.soil.moisture>60 greenhouse.pump power=off

  # The soil dries with no call from anybody. That is a reading, and no change to the home.
  - at: 08:00
    expect:
      state: {greenhouse.soil.moisture: {min: 34, max: 36}}
      unchanged: true

  # Once it is too dry, the first rule starts the pump. The second one stops it.
  - at: 10:00
    expect:
      calls: {origin: rule, via: r1, device: pump}
      transition: {greenhouse.pump.power: off -> on}
      only: [greenhouse.pump]
  - at: 10:15
    expect:
      calls: {origin: rule, via: r2, device: pump}
      transition: {greenhouse.pump.power: on -> off}
      only: [greenhouse.pump]

  # The declared kind has a tool and sentences of its own.
  - send: mcp_call smart_pump_control {"room":"greenhouse","flow":2.5}
    expect:
      transition: {greenhouse.pump.flow: 6 -> 2.5}
      only: [greenhouse.pump]
  - send: smarthome_nl 打开温室的水泵
    expect:
      transition: {greenhouse.pump.power: off -> on}
      only: [greenhouse.pump]
  - send: smarthome_nl turn off the greenhouse pump
    expect:
      transition: {greenhouse.pump.power: on -> off}
      only: [greenhouse.pump]

  # The driver may refuse what the kind allows, and says why.
  - send: tool_call smart_pump_control {"room":"greenhouse","flow":12}
    expect:
      json: {ok: false, code: device_refused}
      text: The hose takes at most 10 L/min.
      unchanged: true
