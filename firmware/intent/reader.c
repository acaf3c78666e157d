#include "intent/reader.h"

void vh_reader_refuse(reader *r, vh_verdict verdict)
{
    if (r->verdict == VH_UNDERSTOOD) {
        r->verdict = verdict;
    }
}

void vh_reader_set(reader *r, unsigned field, vh_setting_type type, int32_t value)
{
    if (field == VH_NONE || field_at(r, field)->read_only) {
        vh_reader_refuse(r, VH_NOT_UNDERSTOOD);
        return;
    }
    use(r, r->word);
    vh_setting *setting = &r->step->settings[field];
    if (is_set(r, field)) {
        bool moves = type == VH_MOVE_BY, moved = setting->type == VH_MOVE_BY;
        if (moves && !moved) {
            return; /* "dim it, to 20": the level says it all */
        }
        if (type == setting->type && setting->value != value) {
            vh_reader_refuse(r, VH_CONTRADICTORY);
        }
        if (type == VH_MOVE_TO_END && setting->type == VH_SET_TO) {
            return; /* "all the way down to 10" */
        }
    }
    r->step->fields |= VH_BIT(field);
    *setting = (vh_setting){type, value};
}

void vh_reader_choose(reader *r, unsigned field, const char *id)
{
    int choice = field == VH_NONE ? -1 : vh_field_choice(field_at(r, field), id);
    vh_reader_set(r, choice < 0 ? VH_NONE : field, VH_SET_TO, choice);
}

void vh_reader_point(reader *r, int direction, unsigned field)
{
    if (r->direction && r->direction != direction) {
        vh_reader_refuse(r, VH_CONTRADICTORY);
    }
    use(r, r->word);
    r->direction = direction;
    if (field != VH_NONE) {
        r->moved = field;
    }
}

unsigned vh_reader_moved_field(const reader *r)
{
    if (r->moved != VH_NONE) {
        return r->moved;
    }
    return r->topic_field != VH_NONE ? r->topic_field : r->level;
}

unsigned vh_reader_warmth_field(const reader *r)
{
    return r->thermostat != VH_NONE ? r->thermostat : r->white;
}

unsigned vh_reader_named_field(const reader *r, const vh_token *token)
{
    const vh_name *name = vh_names_find(r->names, token->key, VH_NAME_FIELD, r->kind);
    return name ? name->index : VH_NONE;
}
