#include "home/policy.h"

/* One field of one device, as one origin would write it. */
typedef struct {
    unsigned index; /* of the device */
    const vh_device *device;
    const vh_field *field;
    unsigned field_index;
    const vh_state *wanted; /* or NULL */
    vh_origin origin;
    vh_bits causes;
} field_write;

void vh_policy_init(vh_policy *policy)
{
    *policy = (vh_policy){.rate = VH_WITH_POLICY ? VH_USUAL_RATE : UINT32_MAX,
                          .wakes = VH_WITH_WAKING ? VH_USUAL_WAKES : 0};
}

bool vh_policy_rule_names_a_guard(const vh_policy_rule *rule, const vh_layout *layout)
{
    if (rule->device != VH_NONE) {
        return vh_device_is_guarded(&layout->devices[rule->device]);
    }
    return rule->kind && rule->kind->safety;
}

const char *vh_policy_directions(const vh_field *field)
{
    return !field->choices && field->role == VH_ROLE_POSITION ? "closed|open" : field->choices;
}

static bool goes_to(const vh_policy_rule *rule, const field_write *write)
{
    const char *directions = vh_policy_directions(write->field);
    int direction = directions ? vh_list_find(directions, rule->to) : -1;
    if (direction < 0) {
        return false;
    }
    int32_t value = write->wanted ? write->wanted->value[write->field_index] : VH_UNKNOWN;
    if (value == VH_UNKNOWN) {
        return rule->ruling != VH_ALLOW;
    }
    if (!write->field->choices) {
        value = value > write->device->ranges[write->field_index].min ? VH_ON : VH_OFF;
    }
    return value == direction;
}

static bool selects(const vh_policy_rule *rule, const field_write *write)
{
    return (!rule->origins || vh_bits_has(rule->origins, write->origin)) &&
           (!rule->causes || (rule->causes & write->causes)) &&
           (!rule->kind || rule->kind == write->device->kind) &&
           (rule->device == VH_NONE || rule->device == write->index) &&
           (!rule->field || vh_text_is(vh_text_of(rule->field), write->field->label.id)) &&
           (!rule->to.len || goes_to(rule, write));
}

/* A general rule can only deny a guarded device. */
static bool applies(const vh_policy_rule *rule, const vh_layout *layout, const field_write *write)
{
    bool may_apply = !vh_device_is_guarded(write->device) || rule->ruling == VH_DENY ||
                     vh_policy_rule_names_a_guard(rule, layout);
    return may_apply && selects(rule, write);
}

/* Whether a confirm gives way to an allow with `to` that names a device or an origin if it does. */
static bool has_exception(const vh_policy *policy, const vh_layout *layout,
                          const vh_policy_rule *confirm, const field_write *write)
{
    if (confirm->to.len || confirm->causes) {
        return false;
    }
    for (const vh_policy_rule *rule = policy->rules; rule < policy->rules + policy->count; rule++) {
        bool is_as_specific = (!confirm->origins || rule->origins) &&
                              (confirm->device == VH_NONE || rule->device != VH_NONE);
        if (rule->ruling == VH_ALLOW && rule->to.len && is_as_specific &&
            applies(rule, layout, write)) {
            return true;
        }
    }
    return false;
}

/* The strictest rule that applies, or NULL. */
static const vh_policy_rule *strictest_rule(const vh_policy *policy, const vh_layout *layout,
                                            const field_write *write)
{
    const vh_policy_rule *strictest = NULL;
    for (const vh_policy_rule *rule = policy->rules; rule < policy->rules + policy->count; rule++) {
        if (applies(rule, layout, write) && (!strictest || rule->ruling >= strictest->ruling) &&
            !(rule->ruling == VH_CONFIRM && has_exception(policy, layout, rule, write))) {
            strictest = rule;
        }
    }
    return strictest;
}

static vh_judgement judge_field(const vh_policy *policy, const vh_layout *layout,
                                const field_write *write)
{
    const vh_policy_rule *rule = VH_WITH_POLICY ? strictest_rule(policy, layout, write) : NULL;
    if (vh_device_is_guarded(write->device) &&
        (!rule || (rule->ruling == VH_ALLOW && !rule->to.len))) {
        return (vh_judgement){VH_DENY, write->index, "it is a safety device", NULL};
    }
    if (rule) {
        return (vh_judgement){rule->ruling, write->index, "a policy rule says so", rule};
    }
    if (policy->strict && !write->field->harmless) {
        return (vh_judgement){VH_CONFIRM, write->index, "the policy is strict", NULL};
    }
    return (vh_judgement){VH_ALLOW, write->index, NULL, NULL};
}

void vh_policy_judge(const vh_policy *policy, const vh_layout *layout,
                     const vh_authority *authority, unsigned device, vh_bits fields,
                     const vh_state *wanted, vh_judgement *judgement)
{
    /* The home file's own automations are kept while it is being defined. */
    if (policy->suspended && !authority->home_line && fields && judgement->ruling != VH_DENY) {
        *judgement = (vh_judgement){VH_DENY, device, policy->suspended, NULL};
    }
    vh_bits origins = vh_origins_judged_as(authority->origins);
    field_write write = {
        .index = device,
        .device = &layout->devices[device],
        .wanted = wanted,
        .causes = origins | vh_origins_judged_as(authority->causes),
    };
    for (unsigned origin = 0; origin < vh_origin_count(); origin++) {
        VH_EACH_FIELD (field, vh_bits_has(origins, origin) ? fields : 0) {
            write.origin = (vh_origin)origin;
            write.field_index = field;
            write.field = &write.device->kind->fields[field];
            vh_judgement one = judge_field(policy, layout, &write);
            if (one.ruling > judgement->ruling) {
                *judgement = one;
            }
        }
    }
}

bool vh_policy_count_write(vh_policy *policy, vh_origin origin, uint32_t second)
{
    if (second >= policy->window_end) {
        policy->window_end = second + 60;
        vh_wipe(policy->spent, sizeof policy->spent);
    }
    return vh_origin_is_user(origin) || policy->spent[origin]++ < policy->rate;
}
