# The kinds of release 0.1.0, whose firmware has no `home_describe`. They let the pages show its
# evidence, and a board that still runs it. Do not add to this list.
- id: light
  zh: [灯]
  tool: smart_light_control
  fields:
    - &power {id: power, zh: [电源], role: power, choices: ["off", "on"], choice_names: {zh: [关, 开]}}
    - {id: brightness, zh: [亮度], role: level, min: 0, max: 100, step: 1, unit: "%"}
    - {id: color_temp_k, en: [colour temperature], zh: [色温], role: color_temp,
       min: 1800, max: 6500, step: 1, unit: K}
- id: sensors
  zh: [传感器]
  flat: true
  fields:
    - {id: temperature_c, en: [temperature], zh: [温度], role: reading, read_only: true,
       min: -40, max: 85, step: 0.1, unit: °C}
    - {id: humidity, zh: [湿度], role: reading, read_only: true,
       min: 0, max: 100, step: 1, unit: "%", measures: humidity}
    - {id: illuminance_lux, en: [illuminance], zh: [照度], role: reading, read_only: true,
       min: 0, max: 30000, step: 1, unit: lx}
- id: ac
  zh: [空调]
  tool: smart_ac_control
  fields:
    - *power
    - {id: mode, zh: [模式], role: mode, choices: [cool, heat, dry, fan, auto, sleep],
       choice_names: {zh: [制冷, 制热, 除湿, 送风, 自动, 睡眠]}}
    - {id: target_temp_c, en: [target temperature], zh: [设定温度], role: target,
       min: 16, max: 30, step: 1, unit: °C}
    - {id: fan_speed, zh: [风速], role: speed, choices: [low, medium, high, auto],
       choice_names: {zh: [低, 中, 高, 自动]}}
- {id: switch, zh: [开关], tool: smart_switch_control, fields: [*power]}
- id: curtain
  zh: [窗帘]
  tool: smart_curtain_control
  fields: [{id: position, zh: [开度], role: position, min: 0, max: 100, step: 1, unit: "%"}]
- id: fan
  zh: [风扇]
  tool: smart_fan_control
  fields:
    - *power
    - {id: speed, zh: [风速], role: speed, choices: [low, medium, high], choice_names: {zh: [低, 中, 高]}}
- id: humidifier
  zh: [加湿器]
  tool: smart_humidifier_control
  fields:
    - *power
    - {id: target_humidity, zh: [设定湿度], role: target, min: 0, max: 100, step: 1, unit: "%"}
- id: presence
  zh: [人体传感器]
  fields:
    - {id: occupied, en: [presence], zh: [人体感应], role: reading, read_only: true,
       choices: ["no", "yes"], choice_names: {en: [empty, occupied], zh: [无人, 有人]}}
- id: lock
  zh: [门锁]
  tool: smart_safety_control
  safety: true
  fields:
    - {id: state, zh: [状态], role: state, choices: [locked, unlocked], choice_names: {zh: [已上锁, 未上锁]}}
- id: valve
  zh: [阀门]
  tool: smart_safety_control
  safety: true
  fields:
    - &open {id: state, zh: [状态], role: state, choices: [closed, open], choice_names: {zh: [关闭, 打开]}}
- {id: door, zh: [门], tool: smart_safety_control, safety: true, fields: [*open]}
- id: alarm
  zh: [报警器]
  tool: smart_safety_control
  safety: true
  fields:
    - {id: state, zh: [状态], role: state, choices: [disarmed, armed, triggered],
       choice_names: {zh: [撤防, 布防, 报警中]}}
