version: 1
source:
  kind: recorded
  provider: llama.cpp
  model: granite-4.0-350m
  upstream: http://127.0.0.1:9931/v1
exchanges:
- user: turn on the living room light
  reply:
    content: ''
    calls:
    - id: 4iHfHotkxxWFDayxijH7FrRPaIn1WvFz
      name: smart_light_control
      arguments: '{"room": "living_room", "power": "on"}'
- user: turn on the living room light
  rounds:
  - calls:
    - name: smart_light_control
      arguments: '{"room": "living_room", "power": "on"}'
      result: '{"ok":true,"tool":"smart_light_control","room":"living_room","power":"on","brightness":60,"color_temp_k":4000,"changed":true,"before":{"power":"off","brightness":60,"color_temp_k":4000}}'
  reply:
    content: The living room light has been turned on.
- user: 关掉客厅的灯
  reply:
    content: ''
    calls:
    - id: RIJwgjMqhxQw85fs4K4pmhG3FHORoLdk
      name: smart_light_control
      arguments: '{"room": "living_room", "power": "off"}'
- user: 关掉客厅的灯
  rounds:
  - calls:
    - name: smart_light_control
      arguments: '{"room": "living_room", "power": "off"}'
      result: '{"ok":true,"tool":"smart_light_control","room":"living_room","power":"off","brightness":60,"color_temp_k":4000,"changed":true,"before":{"power":"on","brightness":60,"color_temp_k":4000}}'
  reply:
    content: The living room light has been turned off.
- user: 打开厨房空调
  reply:
    content: ''
    calls:
    - id: qqVUCJtBnxrsu9hPnx9jVnTo0zxEwklY
      name: smart_ac_control
      arguments: '{"room": "kitchen", "power": "on"}'
- user: 打开厨房空调
  rounds:
  - calls:
    - name: smart_ac_control
      arguments: '{"room": "kitchen", "power": "on"}'
      result: '{"ok":true,"tool":"smart_ac_control","room":"kitchen","power":"on","mode":"fan","target_temp_c":26,"fan_speed":"medium","changed":true,"before":{"power":"off","mode":"fan","target_temp_c":26,"fan_speed":"medium"}}'
  reply:
    content: The kitchen air conditioner has been turned on.
- user: set the bedroom to 22 degrees
  reply:
    content: ''
    calls:
    - id: OjEYFXW27HBZcPBJ6j6t3jNgYLLtdfKW
      name: smart_ac_control
      arguments: '{"room": "bedroom", "target_temp_c": 22}'
- user: set the bedroom to 22 degrees
  rounds:
  - calls:
    - name: smart_ac_control
      arguments: '{"room": "bedroom", "target_temp_c": 22}'
      result: '{"ok":true,"tool":"smart_ac_control","room":"bedroom","power":"on","mode":"sleep","target_temp_c":22,"fan_speed":"low","changed":true,"before":{"power":"on","mode":"sleep","target_temp_c":25,"fan_speed":"low"}}'
  reply:
    content: The bedroom temperature has been set to 22 degrees.
- user: turn it off
  reply:
    content: ''
    calls:
    - id: tKo18CXSATeNvZBNuPVV8LHXZFzHXUHb
      name: smart_light_control
      arguments: '{"room": "kitchen", "power": "off"}'
- user: turn it off
  rounds:
  - calls:
    - name: smart_light_control
      arguments: '{"room": "kitchen", "power": "off"}'
      result: '{"ok":true,"tool":"smart_light_control","room":"kitchen","power":"off","brightness":78,"color_temp_k":4200,"changed":true,"before":{"power":"on","brightness":78,"color_temp_k":4200}}'
  reply:
    content: The kitchen light has been turned off.
