"""Home files for the tests of the pages: one with every sort of control, and the largest one."""

import json

VARIED = """
version: 1
floors:
  upstairs: {zh: 楼上}
  garden: {zh: 花园}
kinds:
  pump:
    zh: 水泵
    fields:
      power: {choices: [off, on], role: power}
      flow: {min: 0, max: 12, step: 0.5, unit: L/min, role: level, zh: 流量}
      jet: {choices: {mist: {zh: 喷雾}, drip: {zh: 滴灌}}, role: mode, zh: 出水}
      quota: {min: 0, max: 1000000, unit: mL, zh: 限额}
  soil:
    zh: 土壤传感器
    fields:
      moisture: {min: 0, max: 100, unit: "%", read_only: true, zh: 土壤湿度}
rooms:
  study:
    floor: upstairs
    zh: 书房
    devices:
      lamp: {kind: light, has: color, zh: 台灯}
      radiator: {kind: ac, zh: 暖气, ranges: {target_temp_c: {min: 5, max: 35, step: 0.5}}}
      media:
      vacuum:
      sensors:
  greenhouse:
    floor: garden
    zh: 温室
    devices:
      pump:
      soil: {boot: {moisture: 40}}
      meter: {kind: sensor, measures: energy, unit: kWh, zh: 电表, boot: {value: 12.25}}
      flood: {kind: detector, detects: leak, zh: 水浸}
      valve: {has: position}
policy:
  rules:
    - confirm: {kind: valve}
"""

_KINDS = ("light", "ac", "curtain", "fan", "switch", "media", "presence", "humidifier")


def varied_home(folder):
    path = folder / "varied.yaml"
    path.write_text(VARIED, "utf-8")
    return path


def large_home(folder, rooms=64):
    """Rooms `room_1` and so on, 16 to a floor, with 8 devices each."""
    home = {
        "version": 1,
        "floors": {f"floor_{n}": {"zh": f"{n}楼"} for n in range(1, 5)},
        "rooms": {
            f"room_{n + 1}": {
                "zh": f"{n + 1}号房",
                "floor": f"floor_{n // 16 + 1}",
                "devices": dict.fromkeys(_KINDS),
            }
            for n in range(rooms)
        },
    }
    path = folder / f"rooms_{rooms}.yaml"
    path.write_text(json.dumps(home, ensure_ascii=False, indent=1), "utf-8")
    return path
