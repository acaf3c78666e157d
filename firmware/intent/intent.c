#include "intent/intent.h"

#include "intent/admission.h"
#include "intent/follow_ups.h"
#include "intent/help.h"
#include "intent/meta_command.h"
#include "intent/reply.h"
#include "intent/requests.h"
#include "tools/args.h"
#include "tools/tools.h"

#define SELECTION "{'stage':'tool_selection','tool':'%s','input':"

static const char examples[] = "turn on living room light|bedroom AC to 24|"
                               "打开客厅灯|卧室多少度";

static bool query(const vh_transaction *transaction, unsigned room, vh_out *out)
{
    char buffer[sizeof "{'room':''}" + VH_MAX_ID];
    vh_out input = vh_out_buffer(buffer, sizeof buffer);
    vh_emit(&input, "{'room':'%s'}", vh_layout_room_id(&transaction->home->layout, room));
    vh_call call = {VH_TEXT(VH_QUERY_TOOL), vh_out_text(&input)};
    vh_emit(out, SELECTION, VH_QUERY_TOOL);
    vh_out_raw(out, call.input);
    vh_emit(out, "}\n");
    bool ok = vh_tools_run(transaction, &call, out) == VH_TOOL_OK;
    vh_emit_newline(out);
    return ok;
}

static bool ask(const vh_transaction *transaction, const vh_question *question, vh_out *out)
{
    vh_home *home = transaction->home;
    unsigned count = vh_set_count(question->rooms);
    if (count > 1 && count == home->layout.room_count) {
        if (!query(transaction, VH_ALL_ROOMS, out)) {
            return false;
        }
    } else {
        VH_EACH (room, &question->rooms) {
            if (!query(transaction, room, out)) {
                return false;
            }
        }
    }
    unsigned device = vh_set_single(question->named);
    if (device != VH_NONE) {
        home->last_device = device; /* asking about one device addresses it, too */
    }
    return true;
}

/* Returns whether to go on. A real device that does not answer is left behind. */
static bool change(const vh_transaction *transaction, const vh_plan *plan, const vh_plan_step *step,
                   vh_out *out)
{
    const vh_home *home = transaction->home;
    for (vh_set left = step->devices; !vh_set_is_empty(left);) {
        vh_request request;
        vh_take_request(transaction, plan, step, &left, &request);
        vh_emit(out, SELECTION, step->kind->tool);
        vh_args_emit(out, &home->layout, &request);
        vh_emit(out, "}\n");
        bool ok = vh_tools_write(transaction, &request, out) == VH_TOOL_OK;
        vh_emit_newline(out);
        if (!ok && vh_set_is_empty(home->missed)) {
            return false;
        }
    }
    return true;
}

static void print_refusal(vh_out *out, const vh_home *home, const vh_plan *plan)
{
    if (plan->verdict == VH_NO_SUCH_ROOM) {
        vh_emit_unknown_room(out, &home->layout);
    } else if (vh_plan_asks_back(plan)) {
        vh_refusal_open(out, VH_ERROR_CLARIFICATION_NEEDED);
    } else {
        vh_refusal_open_without_code(out, VH_ERROR_UNSUPPORTED_INTENT);
        vh_emit(out, ",'supported_examples':");
        if (vh_layout_is_default(&home->layout)) {
            vh_emit_list(out, examples);
        } else {
            vh_emit_examples(out, &home->layout);
        }
        vh_refusal_add_code(out, VH_ERROR_UNSUPPORTED_INTENT);
    }
    vh_emit(out, ",'detail':'");
    vh_reply(out, home, plan);
    vh_emit(out, "'}\n");
}

/* The id of the one kind that a plan changes, "home" for several, or NULL for none. */
static const char *changed_kind(const vh_plan *plan)
{
    const vh_kind *kind = NULL;
    for (const vh_plan_step *step = plan->steps; step < plan->end; step++) {
        if (step->kind && kind && step->kind != kind) {
            return "home";
        }
        kind = step->kind ? step->kind : kind;
    }
    return kind ? kind->label.id : NULL;
}

/* The message of a question is its answer; a command's is fixed, and its detail is the state. */
static void print_feedback(vh_out *out, const vh_home *home, const vh_plan *plan)
{
    const char *kind = changed_kind(plan);
    vh_emit(out, "{'stage':'result_feedback','message':'");
    if (kind && !vh_plan_defers(plan)) {
        vh_emit(out, "%s command applied','detail':'", kind);
    }
    vh_reply(out, home, plan);
    vh_emit(out, "'}\n");
}

static bool carry_out(const vh_transaction *speaker, vh_plan *plan, vh_out *out)
{
    vh_home *home = speaker->home;
    vh_transaction transaction = vh_with_origins(speaker, vh_preference_authors(speaker, plan));
    plan->verdict = vh_admit(&transaction, plan, out);
    bool ok = plan->verdict == VH_UNDERSTOOD || plan->verdict == VH_KEPT;
    vh_set addressed = {0};
    for (const vh_plan_step *step = plan->steps; step < plan->end; step++) {
        if (ok && !vh_plan_defers(plan)) {
            ok = step->kind ? change(&transaction, plan, step, out)
                            : ask(&transaction, &step->question, out);
        }
        if (step->kind) {
            addressed = vh_set_union(addressed, step->devices);
        }
    }
    if (!vh_set_is_empty(addressed)) {
        home->last_device = vh_set_single(addressed); /* after several, "it" is none of them */
    }
    if (!ok || !vh_set_is_empty(home->missed)) {
        return false;
    }
    print_feedback(out, home, plan);
    return true;
}

/* The last exchange, unless something else has happened since. */
static const vh_exchange *last_exchange(const vh_intent *intent, const vh_home *home)
{
    return VH_WITH_HOMES && intent->last.seq == home->audit.last ? &intent->last : NULL;
}

/* The whole sentence that a follow-up stands for, which is kept in `whole`; else the sentence. */
static vh_text expand(const vh_intent *intent, vh_home *home, vh_text sentence, vh_out whole)
{
    const vh_exchange *last = last_exchange(intent, home);
    bool follows = last && vh_follow_up_expand(last, home, sentence, &whole);
    return follows ? vh_out_text(&whole) : sentence;
}

/* Parses a sentence, or the one that got a question back with this one as the answer. */
static void parse(vh_intent *intent, vh_home *home, vh_text sentence, vh_plan *plan)
{
    unsigned here =
        *intent->here ? vh_layout_room(&home->layout, vh_text_of(intent->here)) : VH_NONE;
    const vh_exchange *last = last_exchange(intent, home);
    const vh_set *them = last && !vh_set_is_empty(last->them) ? &last->them : NULL;
    vh_plan_parse_after(plan, home, home->last_device, here, them, sentence);
    if (VH_WITH_HOMES && vh_asks_for_help(sentence)) {
        plan->verdict = VH_HELP;
        plan->is_fragment = false;
        plan->end = plan->steps;
    }
    vh_out both = {.buffer = intent->open, .size = sizeof intent->open};
    both.len = intent->open_seq == home->audit.last ? vh_text_of(intent->open).len : 0;
    if (both.len && plan->is_fragment) {
        vh_emit(&both, " ");
        vh_out_raw(&both, sentence);
        if (!both.overflow) {
            vh_plan_parse(plan, home, VH_NONE, here, vh_out_text(&both));
        }
    } else {
        vh_out_rewind(&both, 0);
        vh_out_raw(&both, sentence);
    }
    if (VH_WITH_HOMES) { /* `both` holds the words that the plan was made from */
        vh_text_copy(both.overflow ? VH_TEXT("") : vh_out_text(&both), intent->last.sentence,
                     sizeof intent->last.sentence);
    }
    if (plan->verdict == VH_WHICH_DEVICE) {
        vh_emit(&both, ","); /* "24 the AC" would count air conditioners */
    }
    if (!vh_plan_asks_back(plan) || both.overflow) {
        vh_out_rewind(&both, 0);
    }
    intent->open_seq = home->audit.last;
}

vh_intent_claim vh_intent_try(const vh_intent *intent, const vh_transaction *transaction,
                              vh_text sentence)
{
    vh_intent trial = *intent;
    VH_LARGE_LOCAL vh_plan plan;
    char whole[VH_MAX_OPEN_QUESTION];
    sentence = expand(intent, transaction->home, sentence, vh_out_buffer(whole, sizeof whole));
    parse(&trial, transaction->home, sentence, &plan);
    vh_meta_command meta;
    if (VH_WITH_POLICY && vh_meta_read(&meta, transaction->home, sentence, &plan)) {
        return VH_INTENT_OWN;
    }
    switch (plan.verdict) {
    case VH_HELP:
    case VH_UNDERSTOOD:
        return plan.is_fragment ? VH_INTENT_FRAGMENT : VH_INTENT_OWN;
    case VH_NOT_UNDERSTOOD:
    case VH_UNKNOWN_WORD:
    case VH_WORD_LEFT_OVER:
    case VH_NOT_A_COMMAND:
    case VH_TOO_LONG:
    case VH_NO_HISTORY:
        return VH_INTENT_FOREIGN;
    default:
        /* "Turn on the garage light" must not reach a model that would pick another room. */
        if (!plan.names_a_device) {
            return VH_INTENT_FOREIGN;
        }
        return plan.is_fragment ? VH_INTENT_FRAGMENT : VH_INTENT_OWN;
    }
}

bool vh_intent_apply(vh_intent *intent, const vh_transaction *transaction, vh_text sentence,
                     vh_out *out, vh_out *reply)
{
    vh_home *home = transaction->home;
    VH_LARGE_LOCAL vh_plan plan;
    vh_emit(out, "{'stage':'intent_understanding','text':'%.*s'}\n", VH_TEXT_ARGS(sentence));
    char whole[VH_MAX_OPEN_QUESTION];
    sentence = expand(intent, home, sentence, vh_out_buffer(whole, sizeof whole));
    parse(intent, home, sentence, &plan);
    vh_meta_command meta;
    if (VH_WITH_POLICY && vh_meta_read(&meta, home, sentence, &plan)) {
        intent->open[0] = '\0';
        return vh_meta_run(&meta, transaction, out, reply);
    }
    bool ok = plan.verdict == VH_UNDERSTOOD;
    if (ok) {
        ok = carry_out(transaction, &plan, out);
    } else if (plan.verdict == VH_HELP) {
        print_feedback(out, home, &plan);
        ok = true;
    } else {
        print_refusal(out, home, &plan);
    }
    if (VH_WITH_HOMES && ok && plan.verdict == VH_UNDERSTOOD) {
        vh_follow_up_remember(&intent->last, home, &plan);
    } else {
        intent->last = (vh_exchange){0};
    }
    if (reply) {
        vh_reply(reply, home, &plan);
    }
    return ok;
}

bool vh_intent_run(vh_intent *intent, vh_home *home, vh_text sentence, vh_out *out, vh_out *reply)
{
    vh_transaction transaction = vh_begin(home, VH_FROM_LANGUAGE);
    bool ok = vh_intent_apply(intent, &transaction, sentence, out, reply);
    vh_end(&transaction);
    return ok;
}
