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
    - id: wzEHyGjxH36B8QouxEhzWhQT43v55Avn
      name: smart_light_control
      arguments: '{"room": "living_room", "power": "on"}'
- user: turn on the living room light
  rounds:
  - calls:
    - name: smart_light_control
      arguments: '{"room": "living_room", "power": "on"}'
      result: '{"ok":true,"tool":"smart_light_control","room":"living_room","power":"on","brightness":60,"color_temp_k":4000,"changed":true,"before":{"power":"off","brightness":60,"color_temp_k":4000}}'
  reply:
    content: The living room light has been turned on. The brightness is set to 60, and the color temperature is 4000K.
- user: what is the temperature in the bedroom?
  reply:
    content: ''
    calls:
    - id: IPX0g8zW7YI1PEhEjKVbtPaFclR70YZ8
      name: smart_env_query
      arguments: '{"room": "bedroom"}'
- user: what is the temperature in the bedroom?
  rounds:
  - calls:
    - name: smart_env_query
      arguments: '{"room": "bedroom"}'
      result: '{"ok":true,"tool":"smart_env_query","state":{"room":"bedroom","light":{"power":"off","brightness":35,"color_temp_k":3000},"temperature_c":25.8,"humidity":61,"illuminance_lux":40,"ac":{"power":"on","mode":"sleep","target_temp_c":25,"fan_speed":"low"}}}'
  reply:
    content: The bedroom temperature is 25.8°C.
- user: turn off the bedroom air conditioner
  reply:
    content: ''
    calls:
    - id: H9IzFgHqxBSpDkB7pSFHX3fgAe1uzU9n
      name: smart_ac_control
      arguments: '{"room": "bedroom", "power": "off"}'
- user: turn off the bedroom air conditioner
  rounds:
  - calls:
    - name: smart_ac_control
      arguments: '{"room": "bedroom", "power": "off"}'
      result: '{"ok":true,"tool":"smart_ac_control","room":"bedroom","power":"off","mode":"sleep","target_temp_c":25,"fan_speed":"low","changed":true,"before":{"power":"on","mode":"sleep","target_temp_c":25,"fan_speed":"low"}}'
  reply:
    content: The bedroom air conditioner has been turned off.
