/*
 * The words that make a switch a safety device when one of its names holds them. The firmware and
 * the importer of Home Assistant both read this file, and docs/homes.md shows it. Chinese words
 * stand in simplified and traditional characters, and in the pinyin of Home Assistant's ids.
 */

/* What is dangerous in itself. */
GUARD_WORDS(hazards, "gas|valve|lock|bolt|alarm|siren|"
                     "燃气|燃氣|煤气|煤氣|天然气|天然氣|瓦斯|阀|閥|锁|鎖|报警|報警|"
                     "ran qi|mei qi|fa men|men suo")

/* Ways into the home. They also say where a lamp is, so they count unless an appliance ends the name. */
GUARD_WORDS(entrances, "door|gate|garage|"
                       "门禁|門禁|车库|車庫|库门|庫門|大门|大門|院门|院門|帘门|簾門|闸门|閘門|开门|開門|"
                       "che ku|da men|men jin")
GUARD_WORDS(appliances, "light|lights|lamp|lamps|fan|camera|chime|bell|灯|燈|风扇|風扇|门铃|門鈴|deng")

/* Harmless words that happen to hold one of those. Each must start a word. */
GUARD_WORDS(harmless, "alarm clock|clock|block|indoor|outdoor|gateway|irrigate")
