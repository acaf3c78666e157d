/* Second pass: tokens are cut into clauses, and each clause is told apart by its mood. */
#ifndef VH_INTENT_CLAUSES_H
#define VH_INTENT_CLAUSES_H

#include "intent/tokens.h"

#define VH_MAX_CLAUSES 8

typedef enum {
    VH_MOOD_COMMAND,  /* holds an action */
    VH_MOOD_FRAGMENT, /* names things, and no action */
    VH_MOOD_QUESTION,
    VH_MOOD_COMPLAINT, /* "too cold in here" */
    VH_MOOD_ASIDE,     /* a statement or a reason: context at most */
    VH_MOOD_HANDS_OFF, /* a negation, or "leave it" */
} vh_mood;

/* The rooms and the devices that some words name. */
typedef struct {
    vh_set rooms, devices;
} vh_mentions;

typedef struct {
    vh_meanings has;
    const vh_token *first, *end;
    vh_meaning
        joint; /* what joined it to the one before: BREAK, AND, BUT, or UNKNOWN for nothing */
    vh_mood mood;
    vh_language language;
    vh_bits topics; /* a set of VH_TOPIC_* */
    vh_mentions named;
} vh_clause;

typedef struct {
    vh_clause *end;
    bool has_exception;
    vh_mentions except; /* what follows "except" */
    vh_clause at[VH_MAX_CLAUSES];
} vh_clauses;

/* Returns false if there are too many. Takes out each "except ...". */
bool vh_split_clauses(vh_sentence *sentence, vh_clauses *clauses);

/* Adds what a token names, if anything. */
void vh_mentions_add(vh_mentions *mentions, const vh_token *token);

/* The devices named, in the rooms named. Where only one of the two is named, any of the other. */
vh_set vh_mentions_devices(const vh_layout *layout, const vh_mentions *mentions);

/* The first token with that meaning, or NULL. */
const vh_token *vh_clause_find(const vh_clause *clause, vh_meaning meaning);

static inline bool vh_has_room(const vh_clause *clause)
{
    return (clause->has & VH_IS(ROOM)) != 0;
}

static inline bool vh_has_device(const vh_clause *clause)
{
    return (clause->has & VH_NAMING_WORDS) != 0;
}

/* Whether it is a command, or may share one. */
static inline bool vh_may_command(const vh_clause *clause)
{
    return clause->mood == VH_MOOD_COMMAND || clause->mood == VH_MOOD_FRAGMENT;
}

#endif
