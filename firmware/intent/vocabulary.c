#include "intent/vocabulary.h"

const vh_thing vh_things[] = {
    /* Lights */
    {"light|lighting|灯", "lamp", "light|switch", .fallback = VH_FITS_ALWAYS},
    {"lamp", "台灯|落地灯|床头灯", "light|switch", .fallback = VH_FITS_ANY, .is_specific = true},
    {"大灯|主灯|顶灯|吸顶灯", "main|ceiling|overhead|吊灯", "light|switch",
     .fallback = VH_FITS_PLAIN},
    {"chandelier|pendant|吊灯", NULL, "light|switch", .fallback = VH_FITS_PLAIN,
     .is_specific = true},
    {"台灯", "desk lamp|table lamp", "light|switch", .fallback = VH_FITS_NONE, .is_specific = true},
    {"床头灯", "bedside|nightstand", "light|switch", .fallback = VH_FITS_PLAIN,
     .is_specific = true},
    {"落地灯", "floor lamp", "light|switch", .fallback = VH_FITS_NONE, .is_specific = true},
    {"strip|light strip|led strip|lightstrip|灯带|灯条", NULL, "light|switch",
     .fallback = VH_FITS_NONE},
    {"night light|nightlight|夜灯|小夜灯", NULL, "light|switch", .fallback = VH_FITS_NONE},
    {"spotlight|downlight|射灯|筒灯", "spot", "light|switch", .fallback = VH_FITS_NONE},

    /* Air */
    {"fan|风扇|电扇|电风扇", "吊扇|排气扇|换气扇|落地扇", "fan|switch", .fallback = VH_FITS_ALWAYS},
    {"吊扇", "ceiling fan", "fan|switch", .fallback = VH_FITS_PLAIN, .is_specific = true},
    {"exhaust|extractor|vent fan|排气扇|换气扇|排风扇", "ventilation", "fan|switch",
     .fallback = VH_FITS_NONE},
    {"purifier|air purifier|净化器|空气净化器", NULL, "fan|switch|humidifier",
     .fallback = VH_FITS_NONE},
    {"humidifier|加湿器", NULL, "humidifier|switch", .fallback = VH_FITS_UNCLAIMED},
    {"dehumidifier|除湿机|除湿器", NULL, "humidifier|switch", .fallback = VH_FITS_NONE},
    {"thermostat|温控器|恒温器", "nest|ecobee", "ac", .fallback = VH_FITS_ANY, .is_specific = true},
    {"heater|radiator|暖气|暖气片|取暖器|电暖器", "heating|furnace", "ac|switch",
     .fallback = VH_FITS_ANY},
    {"water heater|boiler|热水器", NULL, "switch|ac", .fallback = VH_FITS_NONE},
    {"fireplace|壁炉", NULL, "switch|ac|light", .fallback = VH_FITS_NONE},

    /* Media */
    {"tv|television|telly|电视|电视机", "roku|chromecast|bravia", "media|switch",
     .fallback = VH_FITS_UNCLAIMED},
    {"speaker|stereo|sound system|音箱|音响|喇叭",
     "sonos|echo|homepod|soundbar|sound|audio|nest|radio", "media", .fallback = VH_FITS_UNCLAIMED},
    {"projector|投影|投影仪", NULL, "media|switch", .fallback = VH_FITS_NONE},
    {"player|media player|播放器|媒体播放器", NULL, "media", .fallback = VH_FITS_ALWAYS},

    /* Covers, doors and water */
    {"curtain|drape|窗帘|帘子", "布帘|纱帘", "curtain", .fallback = VH_FITS_UNCLAIMED},
    {"blind|shade|shutter|百叶窗|百叶帘|卷帘", NULL, "curtain", .fallback = VH_FITS_UNCLAIMED},
    {"window|窗户", "skylight|天窗", "curtain|door", .fallback = VH_FITS_NONE},
    {"door|门", "车库门", "door|lock|curtain", .fallback = VH_FITS_UNCLAIMED},
    {"gate|院门", NULL, "door|lock|curtain", .fallback = VH_FITS_NONE},
    {"lock|deadbolt|锁|门锁", NULL, "lock", .fallback = VH_FITS_ALWAYS},
    {"sprinkler|sprinkler system|irrigation|irrigation system|洒水器|喷灌|喷头", "watering|灌溉",
     "valve|switch", .fallback = VH_FITS_PLAIN},
    {"faucet|tap|水龙头", NULL, "valve|switch", .fallback = VH_FITS_NONE},

    /* Appliances */
    {"vacuum|vacuum cleaner|robot vacuum|robovac|hoover|roomba|扫地机|"
     "扫地机器人|吸尘器",
     NULL, "vacuum", .fallback = VH_FITS_ALWAYS},
    {"plug|outlet|socket|插座|插头", NULL, "switch", .fallback = VH_FITS_ANY},
    {"washer|washing machine|洗衣机", NULL, "switch", .fallback = VH_FITS_NONE},
    {"coffee maker|coffee machine|咖啡机", "espresso", "switch", .fallback = VH_FITS_NONE},
    {"fridge|refrigerator|冰箱", NULL, "switch", .fallback = VH_FITS_NONE},
    {"kettle|水壶|热水壶|烧水壶", NULL, "switch", .fallback = VH_FITS_NONE},

    /* Words that tell one device from another */
    {"ceiling|overhead", "main light|吊扇|顶灯|大灯|主灯", "light|fan|switch",
     .fallback = VH_FITS_PLAIN, .is_modifier = true},
    {"main|big", "ceiling light|overhead|大灯|主灯", NULL, .fallback = VH_FITS_PLAIN,
     .is_modifier = true},
    {"bedside|nightstand|night stand|床头", NULL, NULL, .fallback = VH_FITS_PLAIN,
     .is_modifier = true, .is_specific = true},
    {"desk|书桌", NULL, NULL, .fallback = VH_FITS_PLAIN, .is_modifier = true, .is_specific = true},
    {"table|餐桌", NULL, NULL, .fallback = VH_FITS_PLAIN, .is_modifier = true, .is_specific = true},
    {"floor|standing", NULL, NULL, .fallback = VH_FITS_PLAIN, .is_modifier = true,
     .is_specific = true},
    {"reading|阅读", NULL, NULL, .fallback = VH_FITS_PLAIN, .is_modifier = true,
     .is_specific = true},
    {"left|左|左边|左侧|左面", NULL, NULL, .fallback = VH_FITS_NONE, .is_modifier = true,
     .is_specific = true},
    {"right|右|右边|右侧|右面", NULL, NULL, .fallback = VH_FITS_NONE, .is_modifier = true,
     .is_specific = true},
    {"back|rear", NULL, NULL, .fallback = VH_FITS_NONE, .is_modifier = true, .is_specific = true},
};
const unsigned vh_thing_count = VH_COUNT(vh_things);

const char *const vh_place_synonyms[] = {
    "living room|livingroom|lounge|sitting room|front room|family room|客厅|起居室|大厅",
    "bedroom|bed room|卧室|卧房|睡房",
    "master bedroom|main bedroom|primary bedroom|master|主卧|主卧室|主人房",
    "master bathroom|master bath|main bathroom|primary bathroom|ensuite|en suite|主卫",
    "guest bedroom|guest room|spare room|spare bedroom|客房|客卧",
    "kids room|kids bedroom|childrens room|childs room|儿童房|小孩房|孩子房间",
    "bathroom|bath|washroom|restroom|toilet|卫生间|洗手间|浴室|厕所",
    "kitchen|kitchenette|厨房",
    "dining room|dining area|餐厅|饭厅",
    "office|study|书房|办公室",
    "hall|hallway|corridor|走廊|过道",
    "entryway|entry|entrance|foyer|玄关|门厅",
    "laundry|laundry room|utility room|洗衣房",
    "garden|yard|backyard|back yard|花园|院子|后院",
    "patio|terrace|deck|露台",
    "porch|veranda|门廊",
    "balcony|阳台",
    "garage|车库",
    "basement|cellar|地下室",
    "attic|loft|阁楼",
    "theater|theatre|cinema|影音室",
    "play room|playroom|game room|游戏室",
    "upstairs|upper floor|top floor|楼上",
    "downstairs|lower floor|ground floor|楼下",
    "first floor|1st floor|一楼|一层|1楼",
    "second floor|2nd floor|二楼|二层|2楼",
    "third floor|3rd floor|三楼|三层|3楼",
    "1|one",
    "2|two",
    "3|three",
    "4|four",
};
const unsigned vh_place_synonym_count = VH_COUNT(vh_place_synonyms);

const char vh_empty_words[] =
    "the|a|my|our|of|in|on|and|smart|room|area|house|home|/|&|的|智能|房间";
