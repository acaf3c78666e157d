#include "home/policy.h"

#if VH_WITH_POLICY

#define EVERY_ORIGIN (VH_BIT(VH_ORIGIN_COUNT) - 1)

/* What a change starts with. The rulings come first. */
static const char words[] = "allow|confirm|deny|standard|strict|clear|rate|approver";

void vh_policy_init(vh_policy *policy)
{
    *policy = (vh_policy){.rate = VH_USUAL_RATE};
}

/* Whether a rule is about a guarded device in particular, and so may lower it to confirm. */
static bool names_a_guard(const vh_policy_rule *rule, const vh_layout *layout)
{
    return rule->device == VH_NO_DEVICE ? vh_is_safety_kind(rule->kind)
                                        : vh_device_is_guarded(&layout->devices[rule->device]);
}

static vh_judgement judge_field(const vh_policy *policy, const vh_layout *layout, unsigned origin,
                                unsigned causes, unsigned device, unsigned field)
{
    const vh_device *which = &layout->devices[device];
    vh_text name = vh_text_of(vh_kinds[which->kind].fields[field].name);
    bool guarded = vh_device_is_guarded(which);
    vh_judgement result = {.device = (uint8_t)device, .reason = "a policy rule says so"};
    for (const vh_policy_rule *rule = policy->rules; rule < policy->rules + policy->count; rule++) {
        if ((rule->origins & VH_BIT(origin)) && (!rule->causes || (rule->causes & causes)) &&
            (rule->kind == VH_ANY_KIND || rule->kind == which->kind) &&
            (rule->device == VH_NO_DEVICE || rule->device == device) &&
            (!rule->field || vh_text_is(name, rule->field)) &&
            (!guarded || rule->ruling == VH_DENY || names_a_guard(rule, layout)) &&
            rule->ruling >= result.ruling) {
            result.ruling = rule->ruling;
            result.rule = rule;
        }
    }
    bool is_harmless = (which->kind == VH_KIND_LIGHT || which->kind == VH_KIND_SWITCH) &&
                       field <= VH_LIGHT_BRIGHTNESS;
    if (policy->suspended) {
        result = (vh_judgement){VH_DENY, result.device, policy->suspended, NULL};
    } else if (guarded && result.ruling == VH_ALLOW) {
        result.ruling = VH_DENY;
        result.reason = "it is a safety device";
    } else if (!result.rule && policy->strict && !is_harmless) {
        result.ruling = VH_CONFIRM;
        result.reason = "the policy is strict";
    }
    return result;
}

/* A channel has the least trust: whatever binds a sentence or any agent binds it too. */
static unsigned judged_as(unsigned origins)
{
    return origins & VH_BIT(VH_FROM_CHANNEL) ? origins | VH_AUTHOR_ORIGINS : origins;
}

void vh_policy_judge(const vh_policy *policy, const vh_layout *layout, unsigned voices,
                     unsigned causes, unsigned device, unsigned fields, vh_judgement *judgement)
{
    causes = judged_as(causes | voices);
    for (voices = judged_as(voices); voices; voices &= voices - 1) {
        for (unsigned rest = fields; rest; rest &= rest - 1) {
            vh_judgement one =
                judge_field(policy, layout, vh_first(voices), causes, device, vh_first(rest));
            if (one.ruling > judgement->ruling) {
                *judgement = one;
            }
        }
    }
}

bool vh_policy_spend(vh_policy *policy, vh_origin origin, uint32_t second)
{
    if (second >= policy->window_end) {
        policy->window_end = second + 60;
        vh_wipe(policy->spent, sizeof policy->spent);
    }
    return (VH_BIT(origin) & VH_USER_ORIGINS) || policy->spent[origin]++ < policy->rate;
}

static const char *field_named(vh_text name)
{
    for (unsigned kind = 0; kind < VH_KIND_COUNT; kind++) {
        int index = vh_field_find(kind, name);
        if (index >= 0) {
            return vh_kinds[kind].fields[index].name;
        }
    }
    return NULL;
}

static unsigned read_origins(vh_text list)
{
    unsigned origins = 0;
    while (list.len) {
        int origin = vh_list_find(vh_origins, vh_text_until(&list, ','));
        if (origin < 0) {
            return 0;
        }
        origins |= VH_BIT(origin);
    }
    return origins;
}

static const char *read_selector(vh_policy_rule *rule, const vh_layout *layout, vh_text value,
                                 unsigned *given)
{
    uint32_t devices;
    int selector = vh_list_find("kind|field|device|origin|cause", vh_text_until(&value, '='));
    unsigned before = *given;
    *given |= VH_BIT(selector + 1);
    switch (*given == before ? -1 : selector) {
    case 0:
        rule->kind = (uint8_t)vh_kind_find(value);
        return rule->kind < VH_KIND_COUNT ? NULL : "no such kind";
    case 1:
        rule->field = field_named(value);
        return rule->field ? NULL : "no such field";
    case 2:
        devices = vh_layout_find(layout, value);
        rule->device = devices ? (uint8_t)vh_first(devices) : VH_NO_DEVICE;
        return vh_is_single(devices) && layout->devices[rule->device].kind != VH_KIND_SENSORS
                   ? NULL
                   : "name one device, as room.device";
    case 3:
        rule->origins = (uint8_t)read_origins(value);
        return rule->origins ? NULL : "no such origin";
    case 4:
        rule->causes = (uint8_t)read_origins(value);
        return rule->causes ? NULL : "no such origin";
    default:
        return "give kind=, field=, device=, origin=, cause= once each";
    }
}

/* Whether some write could meet all that a rule selects. */
static const char *check_can_match(const vh_policy_rule *rule, const vh_layout *layout)
{
    unsigned own = rule->device == VH_NO_DEVICE ? rule->kind : layout->devices[rule->device].kind;
    if (rule->kind != VH_ANY_KIND && rule->kind != own) {
        return "that device is of another kind, so the rule would never match";
    }
    for (unsigned kind = 0; kind < VH_KIND_COUNT; kind++) {
        if ((own == VH_ANY_KIND || own == kind) && vh_kinds[kind].tool &&
            (!rule->field || vh_field_find(kind, vh_text_of(rule->field)) >= 0)) {
            return NULL;
        }
    }
    return "no such field can be set there, so the rule would never match";
}

static const char *read_rule(vh_policy_rule *rule, const vh_layout *layout, vh_text rest)
{
    for (unsigned given = 0; rest.len;) {
        const char *fault = read_selector(rule, layout, vh_text_word(&rest), &given);
        if (fault) {
            return fault;
        }
    }
    if (rule->ruling != VH_ALLOW) {
        return NULL;
    }
    if (rule->causes) {
        return "cause= goes with confirm or deny, never allow";
    }
    if (rule->device != VH_NO_DEVICE && vh_device_may_be_entrance(&layout->devices[rule->device])) {
        rule->ruling = VH_CONFIRM; /* the most that it can have; its name is only a hint */
        return NULL;
    }
    return names_a_guard(rule, layout) ? "a safety device takes confirm, never allow" : NULL;
}

static bool selects_alike(const vh_policy_rule *a, const vh_policy_rule *b)
{
    return a->origins == b->origins && a->causes == b->causes && a->kind == b->kind &&
           a->device == b->device && a->field == b->field;
}

/* A rule replaces one that selects in the same way. */
static const char *add_rule(vh_policy *policy, const vh_policy_rule *rule)
{
    vh_policy_rule *slot = policy->rules, *end = slot + policy->count;
    while (slot < end && !selects_alike(slot, rule)) {
        slot++;
    }
    if (slot == policy->rules + VH_MAX_POLICY_RULES) {
        return "full at 16 rules; use `policy clear`";
    }
    *slot = *rule;
    policy->count += slot == end;
    return NULL;
}

static const char *set_approver(vh_policy *policy, vh_text arguments)
{
    char given[VH_ASKER_SIZE] = "";
    if (!vh_text_is(arguments, "none")) {
        vh_text channel = vh_text_word(&arguments), chat = vh_text_word(&arguments);
        vh_out out = vh_out_buffer(given, sizeof given);
        vh_emit(&out, "%.*s %.*s", VH_TEXT_ARGS(channel), VH_TEXT_ARGS(chat));
        if (!chat.len || arguments.len || out.overflow || out.len != channel.len + 1 + chat.len) {
            return "give approver <channel> <chat id>, or approver none";
        }
    }
    vh_text_copy(vh_text_of(given), policy->approver, sizeof policy->approver);
    return NULL;
}

static const char *change(vh_policy *policy, const vh_layout *layout, vh_text arguments,
                          bool must_match)
{
    enum { STANDARD = VH_DENY + 1, STRICT, CLEAR, RATE, APPROVER };
    int word = vh_list_find(words, vh_text_word(&arguments));
    if (word >= VH_ALLOW && word <= VH_DENY) {
        vh_policy_rule rule = {(uint8_t)word, EVERY_ORIGIN, .kind = VH_ANY_KIND,
                               .device = VH_NO_DEVICE};
        const char *fault = read_rule(&rule, layout, arguments);
        fault = !fault && must_match ? check_can_match(&rule, layout) : fault;
        return fault ? fault : add_rule(policy, &rule);
    }
    if (word == APPROVER) {
        return set_approver(policy, arguments);
    }
    if ((word == STANDARD || word == STRICT) && !arguments.len) {
        policy->strict = word == STRICT;
    } else if (word == CLEAR && !arguments.len) {
        policy->count = 0;
    } else if (word != RATE || !vh_text_number(arguments, &policy->rate)) {
        return "give standard, strict, clear, rate <a minute>, approver, allow, confirm or deny";
    }
    return NULL;
}

const char *vh_policy_change(vh_policy *policy, const vh_layout *layout, vh_text arguments)
{
    return change(policy, layout, arguments, true);
}

const char *vh_policy_restore(vh_policy *policy, const vh_layout *layout, vh_text arguments)
{
    return change(policy, layout, arguments, false);
}

static void emit_origins(vh_out *out, const char *selector, unsigned origins)
{
    for (unsigned rest = origins; rest; rest &= rest - 1) {
        vh_emit(out, rest == origins ? " %s=" : "%s", rest == origins ? selector : ",");
        vh_emit_item(out, "%.*s", vh_origins, vh_first(rest));
    }
}

void vh_policy_emit_rule(vh_out *out, const vh_layout *layout, const vh_policy_rule *rule)
{
    vh_emit_item(out, "%.*s", words, rule->ruling);
    if (rule->kind != VH_ANY_KIND) {
        vh_emit(out, " kind=%s", vh_kinds[rule->kind].name);
    }
    if (rule->field) {
        vh_emit(out, " field=%s", rule->field);
    }
    if (rule->device != VH_NO_DEVICE) {
        vh_layout_emit(out, " device=" VH_PATH, layout, VH_BIT(rule->device));
    }
    emit_origins(out, "origin", rule->origins == EVERY_ORIGIN ? 0 : rule->origins);
    emit_origins(out, "cause", rule->causes);
}

#endif
