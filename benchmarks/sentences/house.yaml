version: 1
floors:
  downstairs: {en: Downstairs}
  upstairs: {en: Upstairs}
  basement: {en: Basement}
rooms:
  living:
    en: Living Room
    floor: downstairs
    devices:
      ceiling: {kind: light, en: Ceiling Lights}
      reading: {kind: light, en: Reading Lamp}
      backlight: {kind: light, en: TV Backlight, has: color}
      tv: {kind: media, en: TV}
      soundbar: {kind: media, en: Soundbar}
      shades: {kind: curtain, en: Shades}
      nest: {kind: ac, en: Nest}
      roomba: {kind: vacuum, en: Roomba}
  kitchen:
    en: Kitchen
    floor: downstairs
    devices:
      island: {kind: light, en: Island Pendants}
      sink: {kind: light, en: Sink Light}
      espresso: {kind: switch, en: Espresso Maker}
      radio: {kind: media, en: Radio}
      back: {kind: lock, en: Back Door}
      smoke: {kind: detector, en: Smoke Detector, detects: smoke}
  dining:
    en: Dining Room
    floor: downstairs
    devices:
      chandelier: {kind: light, en: Chandelier}
      drapes: {kind: curtain, en: Drapes}
  foyer:
    en: Foyer
    floor: downstairs
    devices:
      light: {kind: light, en: Foyer Light}
      front: {kind: lock, en: Front Door}
      alarm: {kind: alarm, en: Security System}
      motion: {kind: presence, en: Foyer Motion}
  primary:
    en: Primary Bedroom
    floor: upstairs
    devices:
      left: {kind: light, en: Left Bedside Lamp}
      right: {kind: light, en: Right Bedside Lamp}
      fan: {kind: fan, en: Ceiling Fan}
      blackout: {kind: curtain, en: Blackout Blinds}
      ac: {kind: ac, en: Mini Split}
      tv: {kind: media, en: Bedroom TV}
  nursery:
    en: Nursery
    floor: upstairs
    devices:
      night: {kind: light, en: Night Light, has: color}
      humidifier: {kind: humidifier, en: Humidifier}
      sound: {kind: media, en: Sound Machine}
      temp: {kind: sensor, en: Nursery Temperature, measures: temperature, unit: °C}
  maya:
    en: Maya's Room
    floor: upstairs
    devices:
      led: {kind: light, en: LED Strip, has: color}
      desk: {kind: light, en: Desk Lamp}
      echo: {kind: media, en: Echo}
  bath:
    en: Bathroom
    floor: upstairs
    devices:
      vanity: {kind: light, en: Vanity Lights}
      vent: {kind: fan, en: Vent Fan}
      floor: {kind: switch, en: Heated Floor}
  landing:
    en: Landing
    floor: upstairs
    devices:
      light: {kind: light, en: Landing Light}
      robot: {kind: vacuum, en: Shark}
  den:
    en: Den
    floor: basement
    devices:
      cans: {kind: light, en: Can Lights}
      projector: {kind: media, en: Projector}
      arcade: {kind: switch, en: Arcade Cabinet}
  utility:
    en: Utility Room
    floor: basement
    devices:
      light: {kind: light, en: Utility Light}
      main: {kind: valve, en: Water Main}
      flood: {kind: detector, en: Flood Sensor, detects: leak}
      meter: {kind: sensor, en: Power Meter, measures: energy, unit: kWh}
  garage:
    en: Garage
    devices:
      door: {kind: door, en: Garage Door}
      shop: {kind: light, en: Shop Light}
      charger: {kind: switch, en: Car Charger}
  yard:
    en: Yard
    devices:
      string: {kind: light, en: String Lights, has: color}
      flood: {kind: light, en: Floodlight}
      lawn: {kind: valve, en: Lawn Sprinklers, has: position}
      veg: {kind: valve, en: Veggie Bed Drip}
      gate: {kind: door, en: Side Gate}
      soil: {kind: sensor, en: Soil Moisture, measures: moisture, unit: '%'}
policy:
  rules:
  - confirm: {kind: lock}
  - confirm: {kind: valve}
  - confirm: {kind: door}
  - confirm: {kind: alarm}
