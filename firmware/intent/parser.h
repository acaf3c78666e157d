/* Private to the last pass: one sentence being planned. */
#ifndef VH_INTENT_PARSER_H
#define VH_INTENT_PARSER_H

#include "home/home.h"
#include "intent/clauses.h"
#include "intent/plan.h"

/* The words of a rule's condition. A token that is missing has no text. */
typedef struct {
    vh_mentions named;
    const char *senses; /* a '|' list of what the sensor may detect; or NULL */
    vh_token topic, state;
    char relation;
} vh_trigger;

typedef struct {
    vh_plan *plan;
    const vh_layout *layout;
    const vh_device_status *status; /* of each device */
    unsigned last_device;           /* or VH_NONE */
    const vh_set *them;             /* what a plural pronoun means; or NULL */
    const vh_token *faulty_word;    /* that a refusal names; or NULL */

    vh_set spared;      /* devices that a clause told us to leave */
    vh_set named_rooms; /* by the commands so far */
    bool has_command;

    vh_deferral deferral;
    bool notifies;
    vh_set watched_rooms; /* by a rule's condition; they serve a command that names none */
    vh_trigger trigger;
    bool deferral_trails; /* a part of it stood after other words, and may not govern them all */

    /* Each pass fills these in itself. */
    vh_sentence *sentence;
    vh_clauses *clauses;
    bool shows_tokens; /* the caller reads these two afterwards */
} parser;

/* As vh_plan_parse_after(). With `shows_tokens`, it leaves the tokens and the clauses of its plan.
 */
void vh_plan_read(vh_plan *plan, vh_home *home, unsigned last_device, unsigned here,
                  const vh_set *them, vh_text text, vh_sentence *sentence, vh_clauses *clauses,
                  bool shows_tokens);

/* Makes the sentence's tokens. False if it is too long. */
bool vh_read_tokens(parser *p, vh_text text);

/* Fills in the plan from the tokens, or as too long. */
void vh_make_plan(parser *p, bool fits);

/* Appends an empty step, or returns NULL if the plan is full. */
vh_plan_step *vh_new_step(parser *p, const vh_kind *kind, vh_set devices);

/* Plans what `action` asks of the devices that `clause` addresses. The two are often the same. */
vh_verdict vh_plan_command(parser *p, const vh_clause *clause, const vh_clause *action);

vh_verdict vh_plan_question(parser *p, const vh_clause *clause);

#endif
