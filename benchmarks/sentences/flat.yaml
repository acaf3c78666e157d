version: 1
rooms:
  lounge:
    en: Lounge
    devices:
      big: {kind: light, en: Big Light}
      floor_lamp: {kind: light, en: Floor Lamp, has: color}
      tv: {kind: media, en: Telly}
      sonos: {kind: media, en: Sonos}
      blinds: {kind: curtain, en: Blinds}
      heating: {kind: ac, en: Heating}
      robot: {kind: vacuum, en: Dusty}
  kitchen:
    en: Kitchen
    devices:
      spots: {kind: light, en: Spotlights}
      cabinet: {kind: light, en: Under-Cabinet Lights}
      kettle: {kind: switch, en: Kettle}
      coffee: {kind: switch, en: Coffee Machine}
      hood: {kind: fan, en: Cooker Hood}
      leak: {kind: detector, en: Sink Leak Sensor, detects: leak}
      stopcock: {kind: valve, en: Stopcock}
  bedroom:
    en: Bedroom
    devices:
      ceiling: {kind: light, en: Ceiling Light}
      anna: {kind: light, en: Anna's Lamp, has: color}
      tom: {kind: light, en: Tom's Lamp}
      curtains: {kind: curtain, en: Curtains}
      humidifier: {kind: humidifier, en: Humidifier}
      blanket: {kind: switch, en: Electric Blanket}
  bathroom:
    en: Bathroom
    devices:
      mirror: {kind: light, en: Mirror Light}
      towel: {kind: switch, en: Towel Rail}
      extractor: {kind: fan, en: Extractor}
  hall:
    en: Hall
    devices:
      light: {kind: light, en: Hall Light}
      front: {kind: lock, en: Front Door}
      smoke: {kind: detector, en: Smoke Alarm, detects: smoke}
  balcony:
    en: Balcony
    devices:
      fairy: {kind: light, en: Fairy Lights, has: color}
      drip: {kind: valve, en: Plant Drip, has: position}
      temp: {kind: sensor, en: Outside Temperature, measures: temperature, unit: °C}
policy:
  rules:
  - confirm: {kind: lock}
  - confirm: {kind: valve}
