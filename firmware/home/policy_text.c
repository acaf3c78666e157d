#include "home/policy_text.h"

static const char rulings[] = "allow|confirm|deny";

typedef enum { BY_KIND, BY_FIELD, BY_DEVICE, BY_ORIGIN, BY_CAUSE, BY_DIRECTION } selector;
static const char selectors[] = "kind|field|device|origin|cause|to";
static const char safe_directions[] = "closed|locked|armed|off";

static const char *field_named(const vh_layout *layout, vh_text id)
{
    for (unsigned i = 0; i < layout->kind_count; i++) {
        unsigned field = vh_kind_field(layout->kinds[i], id);
        if (field != VH_NONE) {
            return layout->kinds[i]->fields[field].label.id;
        }
    }
    return NULL;
}

/* A kind's own spelling of a value of `to`, for that field or with NULL any; else empty. */
static vh_text direction_of(const vh_kind *kind, const char *field, vh_text name)
{
    VH_EACH_FIELD (i, vh_kind_writable(kind)) {
        const char *directions = vh_policy_directions(&kind->fields[i]);
        int index = directions ? vh_list_find(directions, name) : -1;
        if (index >= 0 && (!field || vh_kind_field(kind, vh_text_of(field)) == i)) {
            return vh_list_item(directions, (unsigned)index);
        }
    }
    return VH_TEXT("");
}

/* Empty if one of them is unknown. */
static vh_bits read_origins(vh_text list)
{
    vh_bits origins = 0;
    while (list.len) {
        int origin = vh_origin_find(vh_text_until(&list, ','));
        if (origin < 0) {
            return 0;
        }
        origins |= VH_BIT(origin);
    }
    return origins;
}

static const char *read_selector(vh_policy_rule *rule, const vh_layout *layout, selector which,
                                 vh_text value)
{
    switch (which) {
    case BY_KIND:
        rule->kind = vh_layout_kind(layout, value);
        return rule->kind ? NULL : "no such kind";
    case BY_FIELD:
        rule->field = field_named(layout, value);
        return rule->field ? NULL : "no such field";
    case BY_DEVICE:
        rule->device = vh_set_single(vh_layout_find(layout, value));
        return rule->device != VH_NONE && !layout->devices[rule->device].kind->flat
                   ? NULL
                   : "name one device, as room.device";
    case BY_ORIGIN:
        rule->origins = read_origins(value);
        return rule->origins ? NULL : "no such origin";
    case BY_CAUSE:
        rule->causes = read_origins(value);
        return rule->causes ? NULL : "no such origin";
    case BY_DIRECTION:
        for (unsigned i = 0; i < layout->kind_count && !rule->to.len; i++) {
            rule->to = direction_of(layout->kinds[i], NULL, value);
        }
        return rule->to.len ? NULL : "give to= a choice that can be set, such as closed or off";
    }
    return NULL;
}

static const char *read_selectors(vh_policy_rule *rule, const vh_layout *layout, vh_text rest)
{
    vh_bits given = 0;
    while (rest.len) {
        vh_text value = vh_text_word(&rest);
        int which = vh_list_find(selectors, vh_text_until(&value, '='));
        if (which < 0 || vh_bits_has(given, (unsigned)which)) {
            return "give kind=, field=, device=, origin=, cause=, to= once each";
        }
        given |= VH_BIT(which);
        const char *fault = read_selector(rule, layout, (selector)which, value);
        if (fault) {
            return fault;
        }
    }
    return NULL;
}

/* Whether a kind has a field that can be set: that one, or with NULL any. */
static bool can_set(const vh_kind *kind, const char *field)
{
    unsigned index = vh_kind_field(kind, vh_text_of(field));
    vh_bits writable = vh_kind_writable(kind);
    return field ? index != VH_NONE && vh_bits_has(writable, index) : writable != 0;
}

/* Whether some write could meet all that a rule selects. */
static const char *check_can_match(const vh_policy_rule *rule, const vh_layout *layout)
{
    const vh_kind *own = rule->device == VH_NONE ? rule->kind : layout->devices[rule->device].kind;
    if (rule->kind && rule->kind != own) {
        return "that device is of another kind, so the rule would never match";
    }
    for (unsigned i = 0; i < layout->kind_count; i++) {
        const vh_kind *kind = layout->kinds[i];
        if ((!own || own == kind) && can_set(kind, rule->field) &&
            (!rule->to.len || direction_of(kind, rule->field, rule->to).len)) {
            return NULL;
        }
    }
    if (rule->to.len) {
        return "it cannot be set to that, so the rule would never match";
    }
    return "no such field can be set there, so the rule would never match";
}

static const char *check_may_allow(vh_policy_rule *rule, const vh_layout *layout)
{
    if (rule->causes) {
        return "cause= goes with confirm or deny, never allow";
    }
    if (rule->to.len && vh_policy_rule_names_a_guard(rule, layout)) {
        return vh_list_find(safe_directions, rule->to) >= 0
                   ? NULL
                   : "a safety device is allowed only to closed, locked, armed or off";
    }
    if (rule->device != VH_NONE && layout->devices[rule->device].guard == VH_GUARD_ENTRANCE) {
        rule->ruling = VH_CONFIRM; /* the most that it can have; its name is only a hint */
        return NULL;
    }
    return vh_policy_rule_names_a_guard(rule, layout)
               ? "a safety device takes confirm, never allow, except with to=closed, locked, armed or off"
               : NULL;
}

static bool selects_alike(const vh_policy_rule *a, const vh_policy_rule *b)
{
    return a->origins == b->origins && a->causes == b->causes && a->kind == b->kind &&
           a->device == b->device && a->field == b->field && a->to.at == b->to.at;
}

/* A rule replaces one that selects in the same way. */
static const char *keep_rule(vh_policy *policy, const vh_policy_rule *rule)
{
    for (unsigned i = 0; i < policy->count; i++) {
        if (selects_alike(&policy->rules[i], rule)) {
            policy->rules[i] = *rule;
            return NULL;
        }
    }
    if (policy->count + 1 > VH_MAX_POLICY_RULES) {
        return "the policy is full; `home_describe` gives its limit, and `policy clear` empties it";
    }
    policy->rules[policy->count++] = *rule;
    return NULL;
}

static const char *add_rule(vh_policy *policy, const vh_layout *layout, vh_ruling ruling,
                            vh_text arguments, bool must_match)
{
    vh_policy_rule rule = {.ruling = ruling, .device = VH_NONE};
    const char *fault = read_selectors(&rule, layout, arguments);
    if (!fault && ruling == VH_ALLOW) {
        fault = check_may_allow(&rule, layout);
    }
    if (!fault && must_match) {
        fault = check_can_match(&rule, layout);
    }
    return fault ? fault : keep_rule(policy, &rule);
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
    vh_text word = vh_text_word(&arguments);
    int ruling = vh_list_find(rulings, word);
    if (ruling >= 0) {
        return add_rule(policy, layout, (vh_ruling)ruling, arguments, must_match);
    }
    if (vh_text_is(word, "approver")) {
        return set_approver(policy, arguments);
    }
    if (vh_list_find("standard|strict", word) >= 0 && !arguments.len) {
        policy->strict = vh_text_is(word, "strict");
        return NULL;
    }
    if (vh_text_is(word, "clear") && !arguments.len) {
        policy->count = 0;
        return NULL;
    }
    if (vh_text_is(word, "rate") && vh_text_number(arguments, &policy->rate)) {
        return NULL;
    }
    if (VH_WITH_WAKING && vh_text_is(word, "wakes") && vh_text_number(arguments, &policy->wakes)) {
        return NULL;
    }
    return "give standard, strict, clear, rate <a minute>, wakes <a day>, approver, allow, confirm or deny";
}

const char *vh_policy_change(vh_policy *policy, const vh_layout *layout, vh_text arguments)
{
    return change(policy, layout, arguments, true);
}

const char *vh_policy_restore(vh_policy *policy, const vh_layout *layout, vh_text arguments)
{
    return change(policy, layout, arguments, false);
}

static void emit_origins(vh_out *out, const char *opening, vh_bits origins)
{
    const char *separator = opening;
    for (unsigned origin = 0; origin < vh_origin_count(); origin++) {
        if (vh_bits_has(origins, origin)) {
            vh_emit(out, "%s%s", separator, vh_origin_name((vh_origin)origin));
            separator = ",";
        }
    }
}

void vh_policy_emit_rule(vh_out *out, const vh_layout *layout, const vh_policy_rule *rule)
{
    vh_emit_item(out, "%.*s", rulings, rule->ruling);
    if (rule->kind) {
        vh_emit(out, " kind=%s", rule->kind->label.id);
    }
    if (rule->field) {
        vh_emit(out, " field=%s", rule->field);
    }
    if (rule->device != VH_NONE) {
        vh_emit(out, " device=");
        vh_layout_emit_path(out, layout, rule->device);
    }
    if (rule->to.len) {
        vh_emit(out, " to=%.*s", VH_TEXT_ARGS(rule->to));
    }
    emit_origins(out, " origin=", rule->origins);
    emit_origins(out, " cause=", rule->causes);
}
