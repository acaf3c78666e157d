/* What a sentence asks for: some steps, or a reason to do nothing. Parsing changes no state. */
#ifndef VH_INTENT_PLAN_H
#define VH_INTENT_PLAN_H

#include "home/home.h"
#include "intent/words.h"

#define VH_MAX_STEPS 8

typedef enum {
    VH_UNDERSTOOD, /* zero, so that any other verdict is true */
    /* Refusals. */
    VH_NOT_UNDERSTOOD,
    VH_UNKNOWN_WORD,
    VH_NO_SUCH_ROOM,
    VH_NO_SUCH_DEVICE,
    VH_NO_COLOURS,
    VH_NO_SCHEDULES,
    VH_NOT_A_COMMAND,
    VH_NEGATED,
    VH_OUT_OF_RANGE,
    VH_CONTRADICTORY,
    VH_TOO_LONG,
    /* Questions back. */
    VH_WHICH_ROOM,
    VH_WHICH_DEVICE,
    VH_WHICH_ACTION,
    VH_WARMER_OR_COOLER,
    /* What the gate and the automations make of a sentence that is understood. */
    VH_DENIED,
    VH_HELD,
    VH_DRY_RUN,
    VH_KEPT,
    /* Only in a home other than the default one. */
    VH_NO_SUCH_SETTING,
    VH_WHICH_ONE,
} vh_verdict;

/*
 * A change to some devices of one kind, or a question about some. A relative value may also be
 * given for a field that has no delta argument: power toggles, and other fields move by that much.
 */
typedef struct {
    uint32_t devices;
    uint8_t kind; /* VH_KIND_SENSORS for a question */
    uint8_t fields;
    uint8_t relative;
    union {
        int16_t value[VH_MAX_FIELDS];
        struct {
            uint16_t kinds; /* the devices asked about */
            uint8_t topics; /* and the set of VH_TOPIC_* */
            uint8_t rooms;
        } asked;
    };
} vh_step;

enum { VH_KEEP_NOTHING, VH_KEEP_TIMER, VH_KEEP_REPEATING, VH_KEEP_RULE, VH_KEEP_PREFERENCE };

/* How the steps are kept, in place of running now. */
typedef struct {
    uint8_t keep;
    uint8_t field; /* of the sensors that a rule watches */
    char relation;
    uint8_t room;
    int32_t value; /* a timer's seconds, or a rule's threshold */
} vh_deferral;

typedef struct {
    uint8_t verdict;
    uint8_t language;
    bool is_fragment;      /* a few words that could answer a question: "the kitchen", "warmer" */
    bool names_a_device;   /* of a kind that the home has */
    const vh_field *field; /* with VH_OUT_OF_RANGE */
    uint32_t choices;      /* with VH_WHICH_ONE, the devices that fit */
    vh_deferral deferral;
    vh_step *end;  /* of the steps */
    char word[28]; /* the word at fault, if one is */
    vh_step steps[VH_MAX_STEPS];
} vh_plan;

static inline bool vh_plan_asks_back(const vh_plan *plan)
{
    return plan->verdict >= VH_WHICH_ROOM &&
           !(VH_WITH_HOMES && plan->verdict == VH_NO_SUCH_SETTING);
}

static inline bool vh_plan_defers(const vh_plan *plan)
{
    return VH_DEFERS && plan->deferral.keep != VH_KEEP_NOTHING;
}

/* `last_device` is what a pronoun means, or VH_NO_DEVICE. */
void vh_plan_parse(vh_plan *plan, const vh_layout *layout, unsigned last_device, vh_text text);

#endif
