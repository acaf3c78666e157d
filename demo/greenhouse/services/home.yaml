# The greenhouse with a weather service, a script and a database. run.py starts it.
version: 1
wait: 5
backends:
  http: {interval: 600}
  command: {interval: 10}
  sql: {interval: 60}
kinds:
  pump:
    zh: 水泵
    fields:
      power: {choices: [off, on], role: power}
      flow: {min: 0, max: 12, step: 0.5, unit: L/min, role: level, zh: 流量}
  soil:
    zh: 土壤
    fields:
      moisture: {min: 0, max: 100, unit: "%", read_only: true, zh: 土壤湿度}
  forecast:
    zh: 天气预报
    fields:
      rain: {min: 0, max: 100, unit: "%", read_only: true, zh: 降雨概率}
  tank:
    zh: 水箱
    fields:
      litres: {min: 0, max: 500, unit: L, read_only: true, zh: 水量}
      refill: {choices: [off, on], zh: 补水}
  crop:
    zh: 作物
    fields:
      bed: {choices: [north, south], zh: 苗床}
      thirst: {choices: [low, high], read_only: true, zh: 需水量}
rooms:
  greenhouse:
    zh: 温室
    devices:
      pump: {driver: bed_pump}
      soil: {driver: bed_probe}
      forecast:
        bind:
          http:
            read: http://127.0.0.1:18090/forecast
            fields: {rain: days.0.rain_chance}
      tank:
        bind:
          command:
            read: [sh, tank.sh, read]
            write:
              refill: [sh, tank.sh, refill, "{value}"]
            fields: {litres: litres, refill: refill}
      crop:
        bind:
          sql:
            file: plantings.db
            query: SELECT bed, thirst FROM plantings WHERE bed = :bed ORDER BY sown DESC
            parameters: {bed: north}
            fields: {bed: bed, thirst: thirst}
automations:
  - >-
    rule greenhouse.soil.moisture<30
    if greenhouse.crop.thirst=high greenhouse.pump flow=8;
    if greenhouse.forecast.rain<50 greenhouse.pump power=on;
    if greenhouse.tank.litres<100 greenhouse.tank refill=on
  - rule greenhouse.soil.moisture>60 greenhouse.pump power=off
