/* Offline language: a sentence becomes tool calls, which succeed or fail together. */
#ifndef VH_INTENT_INTENT_H
#define VH_INTENT_INTENT_H

#include "home/home.h"

#define VH_MAX_SENTENCE 254     /* bytes */
#define VH_MAX_OPEN_QUESTION 96 /* bytes; a longer sentence must be said again whole */

/* The last sentence of a conversation, which a follow-up leans on. */
typedef struct {
    char sentence[VH_MAX_OPEN_QUESTION]; /* empty if there is none, or if it was too long */
    uint32_t seq;                        /* the audit's position after it: any call since ends it */
    vh_set them;                         /* the devices that it was about */
    bool asked;                          /* it held only questions */
    bool moved;                          /* it raised or lowered something */
    bool is_simple;                      /* it made one step */
} vh_exchange;

/* One conversation. Start it zeroed. */
typedef struct {
    /* A sentence that got a question back, so that "the kitchen" can complete it. */
    char open[VH_MAX_OPEN_QUESTION];
    uint32_t open_seq; /* the audit's position then: any call since ends the exchange */

    vh_exchange last;

    char here[VH_MAX_ID + 1]; /* the id of the speaker's room; empty if that is not known */
} vh_intent;

/* The line with which `say` tells who answers: "offline" or "model". */
#define VH_ROUTE(to) "{'stage':'route','to':'" to "'}\n"

/* What the offline language would make of a sentence. */
typedef enum {
    VH_INTENT_FOREIGN,  /* it does not understand it, and a model might */
    VH_INTENT_FRAGMENT, /* a few words that might as well answer somebody else's question */
    VH_INTENT_OWN,      /* it carries it out, asks back, or knows why nothing must happen */
} vh_intent_claim;

/* Reads a sentence, and changes and prints nothing. */
vh_intent_claim vh_intent_try(const vh_intent *intent, const vh_transaction *transaction,
                              vh_text sentence);

/*
 * Parses and runs a sentence, printing one JSON object a line: each stage, and each call's result.
 * Unless `reply` is NULL, also writes there the sentence for the user, escaped for a JSON string.
 * Returns whether the sentence was carried out, or kept as a timer, a rule or a preference.
 */
bool vh_intent_apply(vh_intent *intent, const vh_transaction *transaction, vh_text sentence,
                     vh_out *out, vh_out *reply);

/* The same for the user at the console, in a transaction of its own. */
bool vh_intent_run(vh_intent *intent, vh_home *home, vh_text sentence, vh_out *out, vh_out *reply);

#endif
