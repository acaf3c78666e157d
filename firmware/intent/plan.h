/* What a sentence asks for: some steps, or a reason to do nothing. Parsing changes no device. */
#ifndef VH_INTENT_PLAN_H
#define VH_INTENT_PLAN_H

#include "home/condition.h"
#include "intent/said_times.h"
#include "intent/words.h"

#define VH_PLAN_STEPS 8

typedef enum {
    VH_UNDERSTOOD, /* zero, so that any other verdict is true */
    /* Refusals. */
    VH_NOT_UNDERSTOOD,
    VH_UNKNOWN_WORD,
    VH_WORD_LEFT_OVER,
    VH_NO_SUCH_ROOM,
    VH_NO_SUCH_DEVICE,
    VH_NO_SUCH_SETTING,
    VH_NO_COLOURS,
    VH_NO_SCHEDULES,
    VH_NO_CALENDAR,
    VH_NO_CLOCK,
    VH_NO_LOCATION,
    VH_HAS_PASSED,
    VH_NOT_A_COMMAND,
    VH_NEGATED,
    VH_OUT_OF_RANGE,
    VH_CONTRADICTORY,
    VH_TOO_LONG,
    VH_NO_HISTORY,
    /* Questions back. */
    VH_WHICH_ROOM,
    VH_WHICH_DEVICE,
    VH_WHICH_ONE,
    VH_WHICH_ACTION,
    VH_WARMER_OR_COOLER,
    /* What the gate and the automations make of a sentence that is understood. */
    VH_DENIED,
    VH_HELD,
    VH_DRY_RUN,
    VH_KEPT,
    /* A request for examples. */
    VH_HELP,
    VH_VERDICT_COUNT,
} vh_verdict;

/* How a sentence gives the value of a field. Each device settles it by its own state and range. */
typedef enum {
    VH_SET_TO,      /* the value itself */
    VH_MOVE_BY,     /* an amount to add; power toggles, and a speed moves by whole choices */
    VH_MOVE_TO_END, /* of the range: 1 for the top, -1 for the bottom */
} vh_setting_type;

typedef struct {
    vh_setting_type type;
    int32_t value;
} vh_setting;

typedef enum {
    VH_FORM_REPORT, /* the state as it is, with no "yes" or "no" */
    VH_FORM_WHETHER,
    VH_FORM_ALL,
    VH_FORM_WHICH,
    VH_FORM_ANY,
    VH_FORM_COUNT,
    VH_FORM_HIGHEST,
    VH_FORM_LOWEST,
} vh_form;

typedef enum {
    VH_ASKS_NO_STATE,
    VH_ASKS_ON,
    VH_ASKS_OPEN,
    VH_ASKS_ON_OR_OPEN,
    VH_ASKS_DETECTED,
    VH_ASKS_CHOICE,
} vh_state_type;

typedef struct {
    vh_state_type type;
    vh_key choice; /* with VH_ASKS_CHOICE, its id or its name */
    bool holds;    /* false for the opposite: off, closed, not playing */
} vh_asked_state;

typedef struct {
    vh_form form;
    vh_asked_state state;
    vh_set rooms;     /* to read */
    vh_set named;     /* the devices that it names */
    bool is_overview; /* it names a room, and neither a device nor a field */
    vh_bits topics;   /* a set of VH_TOPIC_* */
    vh_key field;     /* a field by its name in the home; or 0 */
} vh_question;

/* A change to some devices of one kind, or a question about some of any kind. */
typedef struct {
    vh_set devices;
    const vh_kind *kind; /* NULL for a question */
    vh_bits fields;      /* those to change */
    union {
        vh_setting settings[VH_MAX_FIELDS];
        vh_question question;
    };
} vh_plan_step;

typedef enum {
    VH_KEEP_NOTHING,
    VH_KEEP_TIMER,
    VH_KEEP_REPEATING,
    VH_KEEP_SCHEDULED, /* a timer by the calendar */
    VH_KEEP_A_WHILE,   /* the steps run now, and are put back later */
    VH_KEEP_RULE,
    VH_KEEP_PREFERENCE
} vh_deferral_type;

/* How the steps are kept, in place of running now. */
typedef struct {
    vh_deferral_type keep;
    uint32_t seconds;       /* of a timer */
    vh_said_time schedule;  /* with VH_KEEP_SCHEDULED */
    int64_t moment;         /* at which that comes, unless it repeats */
    vh_condition condition; /* of a rule */
    uint32_t holds;         /* seconds for which the condition must hold; or 0 */
    uint32_t lasts;         /* seconds after which the devices are put back; or 0 */
} vh_deferral;

typedef struct {
    vh_verdict verdict;
    vh_language language;
    vh_unit scale;       /* in which temperatures are asked for; or VH_UNIT_NONE */
    bool is_fragment;    /* a few words that could answer a question: "the kitchen", "warmer" */
    bool names_a_device; /* that the home has */

    /* What a refusal or a question back is about. */
    char word[28];          /* the word at fault, if one is */
    vh_set candidates;      /* with VH_WHICH_ROOM and VH_WHICH_ONE, the devices that fit */
    unsigned device, field; /* with VH_OUT_OF_RANGE */

    vh_deferral deferral;
    char last_step[VH_WITH_POLICY ? VH_HEAD_SIZE : 1]; /* to keep: "scene …", "notify …" or empty */
    vh_plan_step *end;                                 /* of the steps */
    vh_plan_step steps[VH_PLAN_STEPS];
} vh_plan;

static inline bool vh_plan_asks_back(const vh_plan *plan)
{
    return plan->verdict >= VH_WHICH_ROOM && plan->verdict <= VH_WARMER_OR_COOLER;
}

static inline bool vh_plan_defers(const vh_plan *plan)
{
    return VH_WITH_POLICY && plan->deferral.keep != VH_KEEP_NOTHING;
}

/*
 * `last_device` is what a pronoun means, and `here` is the speaker's room; each may be VH_NONE.
 * Call it with the home locked, since it may renew the home's index of names.
 */
void vh_plan_parse(vh_plan *plan, vh_home *home, unsigned last_device, unsigned here, vh_text text);

/* The same within a conversation, in which "them" means these devices. `them` may be NULL. */
void vh_plan_parse_after(vh_plan *plan, vh_home *home, unsigned last_device, unsigned here,
                         const vh_set *them, vh_text text);

#endif
