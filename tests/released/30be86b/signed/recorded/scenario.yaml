version: 1
title: A real model's recording, which holds the results of the tools
cassette: ../cassettes/recorded.yaml
steps:
  - send: ask turn on the living room light
    expect:
      transition: {living_room.light.power: off -> on}
  - send: ask what is the temperature in the bedroom?
    expect:
      calls: {origin: model, tool: smart_env_query}
  - send: ask turn off the bedroom air conditioner
    expect:
      transition: {bedroom.ac.power: on -> off}
