version: 1
source:
  kind: scripted
exchanges:
- user: turn on the living room light
  reply:
    calls:
    - id: call_1_1
      name: smart_light_control
      arguments: '{"room":"living_room","power":"on"}'
- user: turn on the living room light
  rounds:
  - calls:
    - name: smart_light_control
      arguments: '{"room":"living_room","power":"on"}'
      result: '{"ok":true,"tool":"smart_light_control","room":"living_room","power":"on","brightness":60,"color_temp_k":4000,"changed":true,"before":{"power":"off","brightness":60,"color_temp_k":4000}}'
  reply:
    content: The living room light is on.
- user: turn off the living room light
  reply:
    calls:
    - id: call_1_1
      name: smart_light_control
      arguments: '{"room":"living_room","power":"off"}'
- user: turn off the living room light
  rounds:
  - calls:
    - name: smart_light_control
      arguments: '{"room":"living_room","power":"off"}'
      result: '{"ok":true,"tool":"smart_light_control","room":"living_room","power":"off","brightness":60,"color_temp_k":4000,"changed":true,"before":{"power":"on","brightness":60,"color_temp_k":4000}}'
  reply:
    content: The living room light is off.
- user: turn on the living room light
  reply:
    calls:
    - id: call_1_1
      name: smart_light_control
      arguments: '{"room":"living_room","power":"on"}'
- user: turn on the living room light
  rounds:
  - calls:
    - name: smart_light_control
      arguments: '{"room":"living_room","power":"on"}'
      result: '{"ok":true,"tool":"smart_light_control","room":"living_room","power":"on","brightness":60,"color_temp_k":4000,"changed":true,"before":{"power":"off","brightness":60,"color_temp_k":4000}}'
  reply:
    content: The living room light is on.
- user: 厨房要是超过26度就制冷
  reply:
    calls:
    - id: call_1_1
      name: smart_env_query
      arguments: '{"room":"kitchen"}'
- user: 厨房要是超过26度就制冷
  rounds:
  - calls:
    - name: smart_env_query
      arguments: '{"room":"kitchen"}'
      result: '{"ok":true,"tool":"smart_env_query","state":{"room":"kitchen","light":{"power":"off","brightness":80,"color_temp_k":5000},"temperature_c":27.1,"humidity":58,"illuminance_lux":180,"ac":{"power":"off","mode":"fan","target_temp_c":26,"fan_speed":"medium"}}}'
  reply:
    calls:
    - id: call_2_1
      name: smart_ac_control
      arguments: '{"room":"kitchen","power":"on","mode":"cool"}'
- user: 厨房要是超过26度就制冷
  rounds:
  - calls:
    - name: smart_env_query
      arguments: '{"room":"kitchen"}'
      result: '{"ok":true,"tool":"smart_env_query","state":{"room":"kitchen","light":{"power":"off","brightness":80,"color_temp_k":5000},"temperature_c":27.1,"humidity":58,"illuminance_lux":180,"ac":{"power":"off","mode":"fan","target_temp_c":26,"fan_speed":"medium"}}}'
  - calls:
    - name: smart_ac_control
      arguments: '{"room":"kitchen","power":"on","mode":"cool"}'
      result: '{"ok":true,"tool":"smart_ac_control","room":"kitchen","power":"on","mode":"cool","target_temp_c":26,"fan_speed":"medium","changed":true,"before":{"power":"off","mode":"fan","target_temp_c":26,"fan_speed":"medium"}}'
  reply:
    content: 厨房现在27.1度，已打开空调制冷。
