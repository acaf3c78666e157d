# Written as a script: no model gave these answers.
version: 1
source: {kind: scripted}
exchanges:
  - user: give the cat 20 grams
    reply:
      calls: [{name: feed_pet, arguments: {grams: 20}}]
  - user: give the cat 20 grams
    rounds:
      - calls: [{name: feed_pet, arguments: {grams: 20}}]
    reply: {content: I put 20 g in the bowl.}

  - user: look at the bowl first and then top it up to 50 grams
    reply:
      calls: [{name: food_level, arguments: {}}]
  - user: look at the bowl first and then top it up to 50 grams
    rounds:
      - calls: [{name: food_level, arguments: {}}]
    reply:
      calls: [{name: feed_pet, arguments: {grams: 10}}]
  - user: look at the bowl first and then top it up to 50 grams
    rounds:
      - calls: [{name: food_level, arguments: {}}]
      - calls: [{name: feed_pet, arguments: {grams: 10}}]
    reply: {content: 'The bowl held 40 g, so I added 10 g.'}

  - user: 给猫喂五百克
    reply:
      calls: [{name: feed_pet, arguments: {grams: 500}}]
  - user: 给猫喂五百克
    rounds:
      - calls: [{name: feed_pet, arguments: {grams: 500}}]
    reply: {content: 一次最多只能喂100克，所以这次没有喂。}

  - user: can cats eat chocolate?
    reply: {content: No. Chocolate is poisonous to cats.}
