/*
 * What a word can mean to the grammar. The words themselves are data: see words/en.txt, where a
 * line headed "thermal -1" gives its phrases the meaning VH_W_THERMAL with the value -1. A line may
 * also give an id, which ties its phrases to a kind, a field or a choice of any home that has one.
 */
#ifndef VH_INTENT_WORDS_H
#define VH_INTENT_WORDS_H

#include "home/kinds.h"

typedef enum {
    /* What is addressed. */
    VH_W_ROOM,       /* a name from the home's layout; value: the room */
    VH_W_KIND,       /* some devices; id: their kinds, as with the next two and ILLUMINATE */
    VH_W_THERMOSTAT, /* the AC, as the thing that holds a temperature */
    VH_W_HEATER,     /* the AC; switching it on means heating */
    VH_W_PRONOUN,
    VH_W_HOUSE,      /* every room */
    VH_W_ALL,        /* every room, unless one is named; value 1: before a time, repeats it */
    VH_W_OTHERS,     /* every room that no earlier clause named */
    VH_W_EVERYTHING, /* every kind */
    VH_W_EXCEPT,     /* value 1: stands after what it excepts */
    VH_W_TOPIC, /* a field; value: VH_TOPIC_*; id: the field, or else a kind that it may name */

    /* What is to happen. Directions are 1 and -1. */
    VH_W_VERB,       /* a command, but not which; value 1: may also fetch; -1: opens a clause */
    VH_W_POWER,      /* value: VH_POWER_* */
    VH_W_ON,         /* power, unless it is a preposition */
    VH_W_ILLUMINATE, /* light, power on */
    VH_W_OPERATION,  /* a verb that only some kinds obey; value: VH_OPERATION_* */
    VH_W_NEED,       /* a complaint that one operation cures; value: the same */
    VH_W_CHANGE,     /* up or down, of whatever is addressed; or of the field with that id */
    VH_W_BRIGHTER,
    VH_W_WARMER,
    VH_W_MORE,    /* -1 also reverses an adjective */
    VH_W_STEP,    /* -1 a little, 1 a lot */
    VH_W_SHADE,   /* bright, dark: a goal, a complaint or a question; 2 and -2 complain */
    VH_W_THERMAL, /* hot, cold: the same, or a mode, or a white; 2 and -2 always complain */
    VH_W_SPEED,   /* low, medium, high; value: VH_SPEED_* */
    VH_W_MODE,    /* id: a choice of the field whose role is the mode */
    VH_W_SETTING, /* a mode whose word has other uses, so that it needs the AC beside it */
    VH_W_CHOICE,  /* any other choice, by its name in the home or by its id */
    VH_W_MUTE,    /* value: 1 or 0; id: the field */
    VH_W_WHITE,   /* value: kelvin */
    VH_W_LIMIT,   /* the top or bottom of a range; 0 takes its direction from the clause */
    VH_W_NUMBER,  /* value: the number; in a token, its thousandths */

    /* How the clause is meant. */
    VH_W_REQUEST,    /* makes a question's form a request; value 1: also opens an aside */
    VH_W_ENSURE,     /* makes a statement's form a request */
    VH_W_DONE,       /* ends a clause that may be a report */
    VH_W_QUESTION,   /* anywhere in the clause; value: VH_QUESTION_* */
    VH_W_QUERY_MARK, /* a question, unless it is a request */
    VH_W_AUXILIARY,  /* a question at the head of a clause, elsewhere a statement */
    VH_W_SUBJECT,    /* somebody other than the listener; value 1: the speaker; id: a kind */
    VH_W_STATEMENT,  /* a subject with its verb, or a word for a lasting state */
    VH_W_PARTICIPLE, /* reports, unless it is a request; value: a direction */
    VH_W_TOO,        /* a complaint; value: the factor from the adjective to the cure */
    VH_W_SO,         /* "too" before an adjective, elsewhere a break */
    VH_W_PAST,       /* reports; only a first clause may; value 1: no question may */
    VH_W_REASON,     /* nothing after it commands, up to the next punctuation */
    VH_W_LEAVE,      /* value 1: may also skip a track */
    VH_W_NOT,
    VH_W_BREAK,
    VH_W_AND,
    VH_W_BUT,

    /* What no command may hold. */
    VH_W_OTHER_ROOM,
    VH_W_OTHER_DEVICE,
    VH_W_COLOUR,
    VH_W_UNKNOWN,
    VH_W_TIME,      /* value: the minutes in a unit of time, or -1 for a second */
    VH_W_CONDITION, /* value: VH_CUE_* */
    VH_W_TALK,      /* about doing it: advice, a quotation, a correction */

    /* Folded into other tokens, and never seen by the grammar. */
    VH_W_FILLER, /* value 1: the room that the speaker is in; 2: "back" */
    VH_W_HAIL,   /* an unknown word after it may be a name */
    VH_W_MARK,   /* value: VH_MARK_* */
    VH_W_UNIT,   /* value: VH_UNIT_* */
    VH_W_PERCENT_OF,
    VH_W_FRACTION, /* value: percent */
    VH_W_MINUS,
    VH_W_POINT,
    VH_W_PLUS_HALF,
    VH_W_HALF_DEGREES, /* value: how many */
    VH_W_ENOUGH,
    VH_W_LIKENESS, /* a second room after it is compared, not addressed; value 1: any room */
    VH_W_OPENS,    /* POWER in a manner, as are the next three */
    VH_W_STOPS,
    VH_W_LOCKS,
    VH_W_ARMS,
} vh_meaning;

_Static_assert(VH_W_FILLER <= 64, "a set of meanings is a uint64_t");

/* A set of meanings. */
typedef uint64_t vh_meanings;
#define VH_IS(name) ((vh_meanings)1 << VH_W_##name)

#define VH_JOINTS (VH_IS(BREAK) | VH_IS(AND) | VH_IS(BUT))
#define VH_ASKING (VH_IS(REQUEST) | VH_IS(ENSURE))
#define VH_DEVICE_WORDS (VH_IS(KIND) | VH_IS(THERMOSTAT) | VH_IS(HEATER))
#define VH_NAMING_WORDS (VH_DEVICE_WORDS | VH_IS(ILLUMINATE)) /* all that name some devices */
#define VH_EVERY_ROOM_WORDS (VH_IS(HOUSE) | VH_IS(ALL) | VH_IS(OTHERS) | VH_IS(EVERYTHING))
#define VH_TARGET_WORDS (VH_IS(ROOM) | VH_DEVICE_WORDS | VH_EVERY_ROOM_WORDS | VH_IS(PRONOUN))
#define VH_DIRECTION_WORDS (VH_IS(CHANGE) | VH_IS(BRIGHTER) | VH_IS(WARMER))
#define VH_COMMAND_WORDS                                                                           \
    (VH_IS(POWER) | VH_IS(ON) | VH_IS(ILLUMINATE) | VH_IS(MUTE) | VH_IS(OPERATION) |               \
     VH_DIRECTION_WORDS)
#define VH_OWN_VERB_WORDS (VH_IS(VERB) | VH_IS(OPERATION) | VH_IS(POWER) | VH_IS(ILLUMINATE))
#define VH_ADJECTIVE_WORDS (VH_IS(SHADE) | VH_IS(THERMAL) | VH_IS(SPEED))
#define VH_VALUE_WORDS                                                                             \
    (VH_IS(MODE) | VH_IS(SETTING) | VH_IS(CHOICE) | VH_IS(WHITE) | VH_IS(LIMIT) | VH_IS(NUMBER))
#define VH_ACTION_WORDS (VH_COMMAND_WORDS | VH_IS(MORE) | VH_ADJECTIVE_WORDS | VH_VALUE_WORDS)
#define VH_FOREIGN_WORDS (VH_IS(UNKNOWN) | VH_IS(OTHER_ROOM) | VH_IS(OTHER_DEVICE) | VH_IS(COLOUR))

enum { VH_POWER_OFF = VH_OFF, VH_POWER_ON = VH_ON, VH_POWER_TOGGLE };

enum { VH_SPEED_LOW = -1, VH_SPEED_MEDIUM, VH_SPEED_HIGH };

/* What a question word asks. The word files give these as numbers. */
enum {
    VH_QUESTION_PLAIN = 0,
    VH_QUESTION_DEGREES = 1,
    VH_QUESTION_WHICH = 2,
    VH_QUESTION_HOW_MANY = 3,
    VH_QUESTION_ANY = 4,
    VH_QUESTION_WHETHER = 5,
    VH_QUESTION_OR_NOT = 6, /* 没, which negates a state that follows it */
    VH_QUESTION_WHY = 7,
};

/* What a word for power is said of. */
typedef enum {
    VH_VERB_PLAIN,
    VH_VERB_OPENS,
    VH_VERB_LOCKS,
    VH_VERB_ARMS,
    VH_VERB_STOPS
} vh_verb_class;

typedef enum {
    VH_OPERATION_PLAY,
    VH_OPERATION_PAUSE,
    VH_OPERATION_RESUME,
    VH_OPERATION_LOUDER,
    VH_OPERATION_CLEAN,
    VH_OPERATION_DOCK,
    VH_OPERATION_SEND, /* a vacuum: out to clean, or back to its dock */
    VH_OPERATION_WATER,
    VH_OPERATION_DAYLIGHT,
    VH_OPERATION_SHADE,
    VH_OPERATION_OFF,
} vh_operation;

/* The part that a word plays in a timer, a rule or a preference. */
enum {
    VH_CUE_NONE,
    VH_CUE_AFTER, /* stands before a time */
    VH_CUE_LATER, /* stands after one */
    VH_CUE_WHEN,  /* opens a condition */
    VH_CUE_THEN,  /* closes one */
    VH_CUE_OVER,
    VH_CUE_UNDER,
    VH_CUE_LIKE,
    VH_CUE_NOTIFY,
    VH_CUE_SCHEDULE, /* stands where said_times.c has taken a phrase out */
    VH_CUE_SENSED,   /* id: what a sensor detects, if the word says */
    VH_CUE_UNSENSED,
};

enum {
    VH_TOPIC_BRIGHTNESS,
    VH_TOPIC_WHITE,
    VH_TOPIC_FAN_SPEED,
    VH_TOPIC_FAN, /* the AC's, where the AC is named; else a device that the home lacks */
    VH_TOPIC_TEMPERATURE,
    VH_TOPIC_HUMIDITY,
    VH_TOPIC_LUX,
    VH_TOPIC_MODE,
    VH_TOPIC_NAMED, /* any other field, by its name in the home */
};

#define VH_TOPIC(name) VH_BIT(VH_TOPIC_##name)
#define VH_FAN_TOPICS (VH_TOPIC(FAN_SPEED) | VH_TOPIC(FAN))
#define VH_LIGHT_TOPICS (VH_TOPIC(BRIGHTNESS) | VH_TOPIC(WHITE))

/* The preposition before a token. */
typedef enum {
    VH_MARK_NONE,
    VH_MARK_TO,
    VH_MARK_BY,
    VH_MARK_AT,
    VH_MARK_IN,
    VH_MARK_FOR,
    VH_MARK_FROM
} vh_mark;

typedef enum {
    VH_UNIT_NONE,
    VH_UNIT_DEGREES,
    VH_UNIT_CELSIUS,
    VH_UNIT_FAHRENHEIT,
    VH_UNIT_KELVIN,
    VH_UNIT_PERCENT,
    VH_UNIT_STEPS,
    VH_UNIT_NAMED, /* the unit of some field in the home */
} vh_unit;

#endif
