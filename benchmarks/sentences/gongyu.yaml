version: 1
rooms:
  living:
    zh: 客厅
    devices:
      main: {kind: light, zh: 主灯}
      floor: {kind: light, zh: 落地灯, has: color}
      tv: {kind: media, zh: 电视}
      xiaoai: {kind: media, zh: 小爱音箱}
      ac: {kind: ac, zh: 立式空调}
      sheer: {kind: curtain, zh: 纱帘}
      robot: {kind: vacuum, zh: 扫地机}
      purifier: {kind: fan, zh: 空气净化器}
      pm: {kind: sensor, zh: PM2.5, measures: pm25, unit: ug/m3}
  master:
    zh: 主卧
    devices:
      ceiling: {kind: light, zh: 吸顶灯}
      bedside: {kind: light, zh: 床头灯, has: color}
      ac: {kind: ac, zh: 空调}
      blackout: {kind: curtain, zh: 遮光帘}
      humidifier: {kind: humidifier, zh: 加湿器}
      blanket: {kind: switch, zh: 电热毯}
  second:
    zh: 次卧
    devices:
      desk: {kind: light, zh: 台灯}
      ac: {kind: ac, zh: 空调}
      fan: {kind: fan, zh: 落地扇}
  kitchen:
    zh: 厨房
    devices:
      light: {kind: light, zh: 厨房灯}
      hood: {kind: fan, zh: 油烟机}
      cooker: {kind: switch, zh: 电饭煲}
      gas: {kind: valve, zh: 燃气阀}
      alarm: {kind: detector, zh: 燃气报警器, detects: gas}
  bath:
    zh: 卫生间
    devices:
      mirror: {kind: light, zh: 镜前灯}
      heater: {kind: switch, zh: 热水器}
      yuba: {kind: switch, zh: 浴霸}
  entry:
    zh: 门厅
    devices:
      light: {kind: light, zh: 门厅灯}
      door: {kind: lock, zh: 入户门}
  balcony:
    zh: 阳台
    devices:
      light: {kind: light, zh: 阳台灯}
      water: {kind: valve, zh: 浇花阀, has: position}
policy:
  rules:
  - confirm: {kind: lock}
  - confirm: {kind: valve}
