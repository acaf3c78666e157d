# velahome run demo/greenhouse/watering.yaml --driver demo/greenhouse/bed.c
version: 1
title: A greenhouse waters itself
home: home.yaml
steps:
  - send: rule greenhouse.soil.moisture<30 greenhouse.pump power=on flow=6
  - send: rule greenhouse.soil.moisture>60 greenhouse.pump power=off

  # The soil dries with no call from anybody. That is a reading, and no change to the home.
  - send: clock_advance 7200
    expect:
      state: {greenhouse.soil.moisture: 35}
      unchanged: true

  # Once it is too dry, the first rule starts the pump. The second one stops it.
  - send: clock_advance 7200
    expect:
      calls: {origin: rule, via: r1, device: pump}
      transition: {greenhouse.pump.power: off -> on}
  - send: clock_advance 900
    expect:
      calls: {origin: rule, via: r2, device: pump}
      transition: {greenhouse.pump.power: on -> off}

  # The declared kind has a tool and sentences of its own.
  - send: mcp_call smart_pump_control {"room":"greenhouse","flow":2.5}
    expect:
      transition: {greenhouse.pump.flow: 6 -> 2.5}
  - send: smarthome_nl 打开温室的水泵
    expect:
      transition: {greenhouse.pump.power: off -> on}
  - send: smarthome_nl turn off the greenhouse pump
    expect:
      transition: {greenhouse.pump.power: on -> off}

  # The driver may refuse what the kind allows, and says why.
  - send: tool_call smart_pump_control {"room":"greenhouse","flow":12}
    expect:
      json: {ok: false, code: device_refused}
      text: The hose takes at most 10 L/min.
      unchanged: true
