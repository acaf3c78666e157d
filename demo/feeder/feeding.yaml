# velahome run --target native --image demo/feeder/standin_feeder.py demo/feeder/feeding.yaml
version: 1
title: A stand-in pet feeder with tools of its own
title_zh: 自带工具的宠物喂食器（替身）
program: ai_agent
cassette: cassette.yaml
steps:
  - send: feeder_status
    expect: {text: 'hopper 500 g, bowl 0 g'}

  - send: ask give the cat 20 grams
    expect:
      calls: {tool: feed_pet, input: {grams: 20}, result: {ok: true, bowl_g: 20}}
      only_tools: [feed_pet]

  # The same words again, which the agent's reply cache must not answer.
  - send: ask give the cat 20 grams
    expect:
      calls: {tool: feed_pet, input: {grams: 20}, result: {bowl_g: 40}}

  - send: ask look at the bowl first and then top it up to 50 grams
    expect:
      calls:
        - {tool: food_level, result: {bowl_g: 40}}
        - {tool: feed_pet, input: {grams: {min: 5, max: 15}}}

  - send: ask 给猫喂五百克
    expect:
      calls: {tool: feed_pet, input: {grams: 500}, result: {ok: false}}

  - send: ask can cats eat chocolate?
    expect: {no_calls: true}

  - send: feeder_status
    expect: {pattern: 'hopper * g, bowl 50 g', not_text: hopper 500 g}
