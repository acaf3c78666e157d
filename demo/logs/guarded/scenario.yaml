version: 2
title: A guarded home, with approval, a scene, a timer and a rule
title_zh: 受保护的家：批准、场景、定时器与规则
log: emulator_guarded_home.log
home: ../homes/guarded.yaml
start: 2027-03-13 20:00
timezone: Asia/Shanghai
steps:
  # Nobody may open the gas, not even at the console.
  - send: smarthome_nl 打开燃气阀
    expect:
      json: {ok: false, error: denied, device: gas_valve}
      unchanged: true

  # An agent may ask for the lock. Only the user can say yes, and only once.
  - send: mcp_call smart_safety_control {"room":"hall","device":"lock","state":"unlocked"}
    expect:
      json: {ok: false, error: confirmation required, pending: p1}
      unchanged: true
  - send: confirm p1
    expect:
      calls: {origin: mcp, via: p1}
      transition: {hall.lock.state: locked -> unlocked}
      only: [hall.lock]
  - send: confirm p1
    expect:
      json: {ok: false, error: no such id}
      unchanged: true

  # The scene's last step fails, so the first two are put back.
  - send: scene movie living_room.light power=on brightness=10; living_room.curtain position=0; living_room.fan power=on
  - send: sim_fault living_room.fan stuck
  - send: scene movie
    expect:
      json: {ok: false, error: "accepted, not confirmed", failed_step: 3}
      calls: [{device: light, outcome: undone}, {device: curtain, outcome: undone}]
      state: {living_room.light.power: off, living_room.curtain.position: 100}

  - send: smarthome_nl turn on the kettle in 10 minutes
    expect:
      json: {id: t1, in_s: 600}
      unchanged: true
  - send: clock_advance 600
    expect:
      calls: {origin: timer, via: t1}
      transition: {kitchen.kettle.power: off -> on}
      only: [kitchen.kettle]

  - send: smarthome_nl 我喜欢卧室24度
    expect:
      json: {id: m1, steps: bedroom.ac target_temp_c=24}
      unchanged: true

  # The bedroom heats up, the rule starts its AC, and half an hour later it is cool.
  - send: smarthome_nl when the bedroom is over 28 °C, turn on its AC
    expect:
      json: {id: r1}
      unchanged: true
  - send: sim_set bedroom temperature_c=29
    expect:
      calls: {origin: rule, via: r1}
      transition: {bedroom.ac.power: off -> on}
      only: [bedroom.ac]
  - send: clock_advance 1800
    expect:
      state: {bedroom.temperature_c: 24}

  # It is Saturday evening, so a timer for weekdays first fires on Monday.
  - send: timer at 07:00 weekdays bedroom.light power=on
  - at: Monday 07:00
    expect:
      calls: {origin: timer, time: "2027-03-15T07:00:00+08:00"}
      only: [bedroom.light]
