# python demo/greenhouse/services/run.py
version: 2
title: One rule reads a weather service, a script and a database
title_zh: 一条规则读取天气服务、脚本和数据库
home: home.yaml
steps:
  # The services are other programs, and may take a moment to answer.
  - send: clock_advance 7200
    wait: 10
    expect:
      state:
        greenhouse.soil.moisture: {min: 34, max: 36}
        greenhouse.forecast.rain: 10
        greenhouse.tank.litres: 80
        greenhouse.crop.thirst: high
      unchanged: true

  # The soil is too dry. The crop is thirsty, no rain is coming, and the tank is low.
  - send: clock_advance 7200
    expect:
      transition:
        greenhouse.pump.flow: 4 -> 8
        greenhouse.pump.power: off -> on
        greenhouse.tank.refill: off -> on
      only: [greenhouse.pump, greenhouse.tank]

  # The bed is a parameter of the query.
  - send: tool_call smart_crop_control {"room":"greenhouse","bed":"south"}
    expect:
      transition: {greenhouse.crop.thirst: high -> low}
      only: [greenhouse.crop]

  # The next time that the soil is dry, the rule leaves the flow alone: thyme needs little water.
  - send: clock_advance 900
    expect:
      transition: {greenhouse.pump.power: on -> off}
  - send: plan greenhouse.pump flow=2 power=off
  - send: clock_advance 12h
    expect:
      transition: {greenhouse.pump.power: off -> on}
      state: {greenhouse.pump.flow: 2}

  # The firmware refuses what is not a value of the field, so no service sees it.
  - send: tool_call smart_tank_control {"room":"greenhouse","refill":"off; touch marker"}
    expect:
      json: {ok: false}
      unchanged: true
  - send: tool_call smart_crop_control {"room":"greenhouse","bed":"north' OR 1=1 --"}
    expect:
      json: {ok: false}
      unchanged: true
