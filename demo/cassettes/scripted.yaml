# Written as a script: no model gave these answers. It lets the agent loop run with no key.
version: 1
source: {kind: scripted}
exchanges:
  - user: turn on the living room light
    reply:
      calls: [{name: smart_light_control, arguments: {room: living_room, power: "on"}}]
  - user: turn on the living room light
    rounds:
      - calls: [{name: smart_light_control, arguments: {room: living_room, power: "on"}}]
    reply: {content: The living room light is on.}

  - user: turn off the living room light
    reply:
      calls: [{name: smart_light_control, arguments: {room: living_room, power: "off"}}]
  - user: turn off the living room light
    rounds:
      - calls: [{name: smart_light_control, arguments: {room: living_room, power: "off"}}]
    reply: {content: The living room light is off.}

  - user: 厨房要是超过26度就制冷
    reply:
      calls: [{name: smart_env_query, arguments: {room: kitchen}}]
  - user: 厨房要是超过26度就制冷
    rounds:
      - calls: [{name: smart_env_query, arguments: {room: kitchen}}]
    reply:
      calls: [{name: smart_ac_control, arguments: {room: kitchen, power: "on", mode: cool}}]
  - user: 厨房要是超过26度就制冷
    rounds:
      - calls: [{name: smart_env_query, arguments: {room: kitchen}}]
      - calls:
          - name: smart_ac_control
            arguments: {room: kitchen, power: "on", mode: cool}
            result: {ok: true}
    reply: {content: 厨房现在27.1度，已打开空调制冷。}
  - user: 厨房要是超过26度就制冷
    rounds:
      - calls: [{name: smart_env_query, arguments: {room: kitchen}}]
      - calls:
          - name: smart_ac_control
            arguments: {room: kitchen, power: "on", mode: cool}
            result: {ok: false}
    reply: {content: 厨房现在27.1度，但没能打开厨房的空调。}

  - user: 打开卧室空调
    reply:
      calls: [{name: smart_ac_control, arguments: {room: bedroom, power: "on"}}]
  - user: 打开卧室空调
    rounds:
      - calls: [{name: smart_ac_control, arguments: {room: bedroom, power: "on"}}]
    reply: {content: 卧室空调已打开。}
