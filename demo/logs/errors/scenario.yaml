version: 2
title: Error cases
title_zh: 错误处理
log: emulator_error_cases.log
steps:
  - send: tool_call smart_light_control {"room":"kitchen",
    expect:
      json: {ok: false, error: invalid JSON}
      unchanged: true

  - send: tool_call smart_light_control {"room":"garage","power":"on"}
    expect:
      json: {ok: false, error: unknown room, supported_rooms: [living_room, bedroom, kitchen]}
      unchanged: true

  # One bad field refuses the whole call: the light stays off.
  - send: tool_call smart_light_control {"room":"kitchen","power":"on","brightness":"4o"}
    expect:
      json: {ok: false, error: invalid value, field: brightness}
      unchanged: true

  - send: tool_call smart_ac_control {"room":"bedroom","target_temp_c":45}
    expect:
      json: {ok: true, target_temp_c: 30, clamped: {target_temp_c: 45}}
      transition: {bedroom.ac.target_temp_c: 25 -> 30}
      only: [bedroom.ac]

  - send: tool_call smart_light_control {"room":"bedroom","brightness":150}
    expect:
      json: {ok: true, brightness: 100, clamped: {brightness: 150}}
      transition: {bedroom.light.brightness: 35 -> 100}
      only: [bedroom.light]

  - send: tool_call unknown_tool {}
    expect:
      text: "Error: unknown tool 'unknown_tool'"
      unchanged: true

  - send: smarthome_nl order me a pizza
    expect:
      json: {ok: false, error: unsupported smart home intent}
      unchanged: true

  - send: smarthome_nl 别开卧室灯
    expect:
      json: {ok: false}
      unchanged: true
