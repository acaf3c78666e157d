#include "intent/implied.h"

#include "intent/operations.h"

#define THERMOSTAT_TOPICS (VH_TOPIC(TEMPERATURE) | VH_FAN_TOPICS | VH_TOPIC(MODE))

/* The devices that have the field or the choice which a token names. */
static vh_set devices_with(const vh_sentence *sentence, const vh_token *token)
{
    if (token->meaning == VH_W_CHOICE) {
        return vh_names_devices(sentence->names, token->key, VH_NAME_CHOICE);
    }
    if (token->meaning == VH_W_SPEED && !token->id) { /* 静音 is also a fan's lowest speed */
        return vh_names_devices(sentence->names, token->key, VH_NAME_FIELD);
    }
    bool names_a_field =
        token->meaning == VH_W_TOPIC
            ? token->value == VH_TOPIC_NAMED
            : token->id && vh_token_is(token, VH_IS(CHANGE) | VH_IS(MUTE) | VH_IS(SPEED));
    return names_a_field ? vh_names_devices(sentence->names, token->key, VH_NAME_FIELD)
                         : (vh_set){0};
}

vh_set vh_implied_by_names(const vh_sentence *sentence, const vh_clause *clause)
{
    vh_set all = vh_devices_for_operations(sentence, clause);
    bool found = !vh_set_is_empty(all);
    for (const vh_token *token = clause->first; token < clause->end; token++) {
        vh_set devices = token->key ? devices_with(sentence, token) : (vh_set){0};
        if (token->key && !vh_set_is_empty(devices)) {
            all = found ? vh_set_intersection(all, devices) : devices;
            found = true;
        }
    }
    return all;
}

bool vh_clause_locks(const vh_clause *clause)
{
    const vh_token *verb = vh_clause_find(clause, VH_W_POWER);
    return verb && verb->verb_class == VH_VERB_LOCKS;
}

/* The set of the units of its numbers. */
static vh_bits units_of(const vh_clause *clause)
{
    vh_bits units = 0;
    for (const vh_token *token = clause->first; token < clause->end; token++) {
        if (token->meaning == VH_W_NUMBER) {
            units |= VH_BIT(vh_may_be_kelvin(token) ? VH_UNIT_KELVIN : token->unit);
        }
    }
    return units;
}

/* The test for the kinds that its action words suit, or NULL. */
static vh_kind_test *suited_kinds(const vh_clause *clause)
{
    const vh_bits degrees =
        VH_BIT(VH_UNIT_DEGREES) | VH_BIT(VH_UNIT_CELSIUS) | VH_BIT(VH_UNIT_FAHRENHEIT);
    vh_bits units = units_of(clause);
    if ((clause->topics & VH_LIGHT_TOPICS) || (clause->has & VH_IS(WHITE)) ||
        vh_bits_has(units, VH_UNIT_KELVIN)) {
        return vh_is_lamp; /* "warmer" and "temperature" fit a light too */
    }
    bool suits_lamp =
        (clause->has & (VH_IS(BRIGHTER) | VH_IS(SHADE))) || vh_bits_has(units, VH_UNIT_PERCENT);
    bool suits_thermostat = (clause->topics & THERMOSTAT_TOPICS) || (units & degrees) ||
                            (clause->has & (VH_IS(WARMER) | VH_IS(THERMAL) | VH_IS(MODE)));
    if (suits_lamp != suits_thermostat) {
        return suits_lamp ? vh_is_lamp : vh_is_thermostat;
    }
    return vh_clause_locks(clause) ? vh_is_lock : NULL;
}

vh_set vh_implied_devices(const vh_sentence *sentence, const vh_clause *clause)
{
    vh_set named = vh_implied_by_names(sentence, clause);
    vh_kind_test *test = vh_set_is_empty(named) ? suited_kinds(clause) : NULL;
    return test ? vh_devices_where(sentence->layout, test) : named;
}
