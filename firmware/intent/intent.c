#include "intent/intent.h"

#include "intent/admission.h"
#include "intent/reply.h"
#include "intent/requests.h"
#include "intent/sets.h"
#include "tools/args.h"
#include "tools/tools.h"

static const char examples[] = "turn on living room light|bedroom AC to 24|"
                               "打开客厅灯|卧室多少度";

static bool call_tool(vh_home *home, const vh_request *request, vh_out *out)
{
    char buffer[VH_ARGS_SIZE];
    vh_out input = vh_out_buffer(buffer, sizeof buffer);
    vh_args_emit(&input, home->layout, request);
    const char *tool = vh_kinds[request->kind].tool;
    vh_call call = {vh_text_of(tool ? tool : VH_QUERY_TOOL), vh_out_text(&input)};

    vh_emit(out, "{'stage':'tool_selection','tool':'%.*s','input':", VH_TEXT_ARGS(call.tool));
    vh_out_raw(out, call.input);
    vh_emit(out, "}\n");
    bool ok = vh_tools_run(home, &call, out) == VH_TOOL_OK;
    vh_emit(out, "\n");
    return ok || vh_home_missed(home);
}

static bool ask(vh_home *home, const vh_step *step, vh_out *out)
{
    unsigned rooms = step->asked.rooms;
    bool everywhere =
        (!VH_WITH_HOMES || rooms > 1) && rooms == VH_BIT(home->layout->room_count) - 1;
    for (; rooms; rooms = everywhere ? 0 : rooms & (rooms - 1)) {
        vh_request request = {.kind = VH_KIND_SENSORS,
                              .room = everywhere ? VH_ALL_ROOMS : (uint8_t)vh_first(rooms)};
        if (!call_tool(home, &request, out)) {
            return false;
        }
    }
    /* Asking about one device addresses it, too. */
    unsigned device = vh_sole(step->devices & vh_devices_in(home->layout, 0, step->asked.kinds));
    if (step->asked.kinds && device != VH_NO_DEVICE) {
        home->last_device = (uint8_t)device;
    }
    return true;
}

/* In a frame of its own, so that the stack holds parsing or running, never both. */
VH_OUT_OF_LINE static bool run_step(vh_home *home, const vh_plan *plan, const vh_step *step,
                                    vh_out *out)
{
    if (step->kind == VH_KIND_SENSORS) {
        return ask(home, step, out);
    }
    for (uint32_t left = step->devices; left;) {
        vh_request request;
        left = vh_take_request(home, plan, step, left, &request);
        if (!call_tool(home, &request, out)) {
            return false;
        }
    }
    return true;
}

static void print_refusal(vh_out *out, vh_home *home, const vh_plan *plan)
{
    if (plan->verdict == VH_NO_SUCH_ROOM) {
        vh_emit_unknown_room(out, home->layout);
    } else if (vh_plan_asks_back(plan)) {
        vh_emit_refusal(out, "clarification needed");
    } else {
        vh_emit_refusal(out, "unsupported smart home intent");
        vh_emit(out, ",'supported_examples':");
        vh_emit_list(out, examples);
    }
    vh_emit(out, ",'detail':'");
    vh_reply(out, home, plan);
    vh_emit(out, "'}\n");
}

/* The message of a question is its answer; a command's is fixed, and its detail is the state. */
static void print_feedback(vh_out *out, vh_home *home, const vh_plan *plan, unsigned kinds)
{
    vh_emit(out, "{'stage':'result_feedback','message':'");
    if (kinds && !vh_plan_defers(plan)) {
        unsigned kind = vh_sole(kinds);
        vh_emit(out, "%s command applied','detail':'",
                kind < VH_KIND_COUNT ? vh_kinds[kind].name : "home");
    }
    vh_reply(out, home, plan);
    vh_emit(out, "'}\n");
}

static bool carry_out(vh_home *home, vh_plan *plan, vh_out *out)
{
    uint32_t devices = 0;
    unsigned kinds = 0;
    if (VH_WITH_POLICY) {
        plan->verdict = (uint8_t)vh_admit(home, plan, out);
    }
    bool ok = !VH_WITH_POLICY || plan->verdict == VH_UNDERSTOOD || plan->verdict == VH_KEPT;
    for (const vh_step *step = plan->steps; step < plan->end; step++) {
        ok = ok && (vh_plan_defers(plan) || run_step(home, plan, step, out));
        if (step->kind != VH_KIND_SENSORS) {
            devices |= step->devices;
            kinds |= VH_BIT(step->kind);
        }
    }
    if (devices) { /* after several devices, "it" is none of them */
        home->last_device = (uint8_t)vh_sole(devices);
    }
    ok = ok && !vh_home_missed(home);
    if (ok) {
        print_feedback(out, home, plan, kinds);
    }
    return ok;
}

/* Parses a sentence, or the one that got a question back with this one as the answer. */
static void parse(vh_intent *intent, const vh_home *home, vh_text sentence, vh_plan *plan)
{
    vh_plan_parse(plan, home->layout, home->last_device, sentence);
    vh_out both = {.buffer = intent->open, .size = sizeof intent->open};
    both.len = intent->open_seq == home->audit.last ? vh_text_of(intent->open).len : 0;
    if (both.len && plan->is_fragment) {
        vh_emit(&both, " ");
        vh_out_raw(&both, sentence);
        if (!both.overflow) {
            vh_plan_parse(plan, home->layout, VH_NO_DEVICE, vh_out_text(&both));
        }
    } else {
        vh_out_rewind(&both, 0);
        vh_out_raw(&both, sentence);
    }
    if (plan->verdict == VH_WHICH_DEVICE) {
        vh_emit(&both, ","); /* "24 the AC" would count air conditioners */
    }
    if (!vh_plan_asks_back(plan) || both.overflow) {
        vh_out_rewind(&both, 0);
    }
    intent->open_seq = home->audit.last;
}

vh_intent_claim vh_intent_try(const vh_intent *intent, const vh_home *home, vh_text sentence)
{
    vh_intent trial = *intent;
    vh_plan plan;
    parse(&trial, home, sentence, &plan);
    switch (plan.verdict) {
    case VH_UNDERSTOOD:
        return plan.is_fragment ? VH_INTENT_FRAGMENT : VH_INTENT_OWN;
    case VH_NOT_UNDERSTOOD:
    case VH_UNKNOWN_WORD:
    case VH_NOT_A_COMMAND:
    case VH_TOO_LONG:
        return VH_INTENT_FOREIGN;
    default:
        /* "Turn on the garage light" must not reach a model that would pick another room. */
        return !plan.names_a_device ? VH_INTENT_FOREIGN
               : plan.is_fragment   ? VH_INTENT_FRAGMENT
                                    : VH_INTENT_OWN;
    }
}

bool vh_intent_apply(vh_intent *intent, vh_home *home, vh_text sentence, vh_out *out, vh_out *reply)
{
    vh_plan plan;
    vh_emit(out, "{'stage':'intent_understanding','text':'%.*s'}\n", VH_TEXT_ARGS(sentence));
    parse(intent, home, sentence, &plan);
    bool ok = plan.verdict == VH_UNDERSTOOD;
    if (ok) {
        ok = carry_out(home, &plan, out);
    } else {
        print_refusal(out, home, &plan);
    }
    if (reply) {
        vh_reply(reply, home, &plan);
    }
    return ok;
}

bool vh_intent_run(vh_intent *intent, vh_home *home, vh_text sentence, vh_out *out, vh_out *reply)
{
    vh_home_begin(home, VH_FROM_LANGUAGE);
    bool ok = vh_intent_apply(intent, home, sentence, out, reply);
    vh_home_end(home);
    return ok;
}
