# A home with every kind of device. Try: velahome console --home demo/homes/guarded.yaml
version: 1
rooms:
  living_room:
    en: [Living room, lounge]
    zh: [客厅, 起居室]
    devices:
      light:
      sensors:
        boot: {temperature_c: 26.4, humidity: 55, illuminance_lux: 120}
      ac:
      curtain:
        boot: {position: 100}
      fan:

  bedroom:
    zh: [卧室, 卧房]
    devices:
      light:
        boot: {brightness: 35, color_temp_k: 3000}
      sensors:
        boot: {temperature_c: 25.8, humidity: 61, illuminance_lux: 40}
      ac:
      humidifier:

  kitchen:
    zh: 厨房
    devices:
      light:
        lacks: color_temp_k
      sensors:
        boot: {temperature_c: 27.1, humidity: 58, illuminance_lux: 180}
      kettle: {kind: switch, en: Kettle, zh: [水壶, 热水壶]}
      # Only a switch, but its name is enough to have it guarded.
      gas_valve: {kind: switch, en: [Gas valve, gas], zh: [燃气阀, 煤气阀]}
      valve: {en: Water valve, zh: 水阀, boot: {state: open}}

  hall:
    en: [Hall, hallway]
    zh: [门厅, 玄关]
    devices:
      lock: {en: [Front door lock, door lock], zh: [门锁, 大门锁]}
      door: {en: Front door, zh: 大门}
      alarm:
      presence:

policy:
  profile: standard
  rules:
    - confirm: {kind: lock}
