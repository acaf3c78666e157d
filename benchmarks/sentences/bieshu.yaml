version: 1
floors:
  first: {zh: 一楼}
  second: {zh: 二楼}
  basement: {zh: 地下室}
rooms:
  living:
    zh: 客厅
    floor: first
    devices:
      crystal: {kind: light, zh: 水晶吊灯}
      spots: {kind: light, zh: 射灯}
      mood: {kind: light, zh: 氛围灯, has: color}
      tv: {kind: media, zh: 大电视}
      ac: {kind: ac, zh: 中央空调}
      curtain: {kind: curtain, zh: 落地窗帘}
      robot: {kind: vacuum, zh: 科沃斯}
      door: {kind: lock, zh: 大门}
      alarm: {kind: alarm, zh: 安防系统}
  tea:
    zh: 茶室
    floor: first
    devices:
      lantern: {kind: light, zh: 宫灯}
      kettle: {kind: switch, zh: 烧水壶}
      speaker: {kind: media, zh: 背景音乐}
      blind: {kind: curtain, zh: 竹帘}
  kitchen:
    zh: 厨房
    floor: first
    devices:
      light: {kind: light, zh: 厨房灯}
      dish: {kind: switch, zh: 洗碗机}
      water: {kind: valve, zh: 总水阀}
      smoke: {kind: detector, zh: 烟雾报警器, detects: smoke}
  elder:
    zh: 老人房
    floor: first
    devices:
      night: {kind: light, zh: 小夜灯}
      ac: {kind: ac, zh: 空调}
      radio: {kind: media, zh: 收音机}
  master:
    zh: 主卧
    floor: second
    devices:
      main: {kind: light, zh: 主灯}
      wall: {kind: light, zh: 壁灯}
      ac: {kind: ac, zh: 空调}
      curtain: {kind: curtain, zh: 窗帘}
      humidifier: {kind: humidifier, zh: 加湿器}
  duoduo:
    zh: 朵朵的房间
    floor: second
    devices:
      star: {kind: light, zh: 星空灯, has: color}
      desk: {kind: light, zh: 护眼灯}
      story: {kind: media, zh: 故事机}
      fan: {kind: fan, zh: 小风扇}
  corridor:
    zh: 走廊
    floor: second
    devices:
      light: {kind: light, zh: 过道灯}
      motion: {kind: presence, zh: 人体传感器}
  cinema:
    zh: 影音室
    floor: basement
    devices:
      strip: {kind: light, zh: 灯带, has: color}
      projector: {kind: media, zh: 投影仪}
      amp: {kind: media, zh: 功放}
      fresh: {kind: fan, zh: 新风}
  cellar:
    zh: 酒窖
    floor: basement
    devices:
      light: {kind: light, zh: 酒窖灯}
      humidity: {kind: sensor, zh: 湿度计, measures: humidity, unit: '%'}
  garage:
    zh: 车库
    devices:
      door: {kind: door, zh: 卷帘门}
      light: {kind: light, zh: 车库灯}
      charger: {kind: switch, zh: 充电桩}
  garden:
    zh: 花园
    devices:
      lawn: {kind: light, zh: 草坪灯}
      sprinkler: {kind: valve, zh: 草坪喷淋, has: position}
      pump: {kind: switch, zh: 鱼池水泵}
      gate: {kind: door, zh: 院门}
policy:
  rules:
  - confirm: {kind: lock}
  - confirm: {kind: valve}
  - confirm: {kind: door}
  - confirm: {kind: alarm}
