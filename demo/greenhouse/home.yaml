# Two kinds that the firmware has never heard of, each with a driver from bed.c.
version: 1
kinds:
  pump:
    zh: 水泵
    description: Waters the bed.
    fields:
      power: {choices: [off, on], role: power}
      flow: {min: 0, max: 12, step: 0.5, unit: L/min, role: level, zh: 流量}
  soil:
    zh: 土壤
    description: A probe in the bed.
    fields:
      moisture: {min: 0, max: 100, unit: "%", read_only: true, zh: 土壤湿度}
rooms:
  greenhouse:
    zh: 温室
    devices:
      pump: {driver: bed_pump}
      soil: {driver: bed_probe}
      lamp: {kind: light, zh: 补光灯}
