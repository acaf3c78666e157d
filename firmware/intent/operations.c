#include "intent/operations.h"

#define OPERATIONS (VH_IS(OPERATION) | VH_IS(NEED))

static bool plays(const vh_kind *kind)
{
    return vh_kind_field_with_role(kind, VH_ROLE_PLAYBACK) != VH_NONE;
}

static bool has_state(const vh_kind *kind, const char *choice)
{
    unsigned state = vh_kind_field_with_role(kind, VH_ROLE_STATE);
    return state != VH_NONE && vh_field_choice(&kind->fields[state], choice) >= 0;
}

static bool cleans(const vh_kind *kind)
{
    return has_state(kind, "cleaning");
}

static bool arms(const vh_kind *kind)
{
    return has_state(kind, "armed");
}

static bool contains(const char *names, vh_text part)
{
    for (vh_text rest = vh_text_of(names ? names : ""); rest.len >= part.len;
         rest = vh_text_skip(rest, 1)) {
        size_t same = 0;
        while (same < part.len && rest.at[same] == part.at[same]) {
            same++;
        }
        if (same == part.len) {
            return true;
        }
    }
    return false;
}

/* Only its name tells a sprinkler from the gas valve. */
static bool waters(const vh_device *device)
{
    for (vh_text rest = VH_TEXT("sprinkler|irrigation|watering|灌|浇|洒水|喷淋"); rest.len;) {
        vh_text part = vh_text_until(&rest, '|');
        if (contains(device->label.id, part) || contains(device->label.names[VH_ENGLISH], part) ||
            contains(device->label.names[VH_CHINESE], part)) {
            return vh_kind_writable(device->kind) != 0;
        }
    }
    return false;
}

static vh_set sprinklers(const vh_layout *layout)
{
    vh_set devices = {0};
    for (unsigned i = 0; i < layout->device_count; i++) {
        if (waters(&layout->devices[i])) {
            vh_set_add(&devices, i);
        }
    }
    return devices;
}

static bool has_operation(const vh_clause *clause, vh_operation operation)
{
    for (const vh_token *token = clause->first; token < clause->end; token++) {
        if (vh_token_is(token, OPERATIONS) && token->value == (int32_t)operation) {
            return true;
        }
    }
    return false;
}

/* 恢复 resumes, but with a value it only sets: 恢复到26度. */
static bool only_sets(const vh_clause *clause)
{
    return (clause->has & (VH_VALUE_WORDS | VH_ADJECTIVE_WORDS)) != 0;
}

vh_set vh_devices_for_operations(const vh_sentence *sentence, const vh_clause *clause)
{
    const vh_layout *layout = sentence->layout;
    if (vh_layout_is_default(layout)) {
        return (vh_set){0};
    }
    const vh_token *power = vh_clause_find(clause, VH_W_POWER);
    if (power && power->verb_class == VH_VERB_ARMS) {
        return vh_devices_where(layout, arms);
    }
    const vh_token *operation = vh_clause_find(clause, VH_W_OPERATION);
    if (operation && vh_id_is(operation->id, "vacuum")) {
        return vh_devices_where(layout, cleans); /* 别扫了 */
    }
    if (has_operation(clause, VH_OPERATION_CLEAN) || has_operation(clause, VH_OPERATION_DOCK)) {
        return vh_devices_where(layout, cleans);
    }
    if (has_operation(clause, VH_OPERATION_WATER)) {
        return sprinklers(layout);
    }
    if (has_operation(clause, VH_OPERATION_DAYLIGHT) || has_operation(clause, VH_OPERATION_SHADE)) {
        return vh_devices_where(layout, vh_is_cover);
    }
    bool is_about_media = has_operation(clause, VH_OPERATION_PLAY) ||
                          has_operation(clause, VH_OPERATION_PAUSE) ||
                          has_operation(clause, VH_OPERATION_LOUDER) ||
                          (has_operation(clause, VH_OPERATION_RESUME) && !only_sets(clause));
    return is_about_media ? vh_devices_where(layout, plays) : (vh_set){0};
}

bool vh_names_place_to_clean(const vh_sentence *sentence, const vh_clause *clause)
{
    return !vh_layout_is_default(sentence->layout) && (clause->has & VH_IS(OPERATION)) &&
           (has_operation(clause, VH_OPERATION_CLEAN) ||
            has_operation(clause, VH_OPERATION_SEND)) &&
           vh_set_count(vh_devices_where(sentence->layout, cleans)) == 1;
}

/* In "stop cleaning" and "pause playback", the operation only names what is to end. */
static bool is_halted(const reader *r)
{
    const vh_token *power = vh_clause_find(r->clause, VH_W_POWER);
    return (power && power->value == VH_POWER_OFF) || has_operation(r->clause, VH_OPERATION_PAUSE);
}

static void play(reader *r)
{
    vh_reader_set(r, r->playback, VH_SET_TO, VH_ON);
    if (device_has(r, r->power)) {
        vh_reader_set(r, r->power, VH_SET_TO, VH_ON);
    }
}

static void resume(reader *r)
{
    unsigned mute = vh_kind_field_with_role(r->kind, VH_ROLE_MUTE);
    if (only_sets(r->clause)) {
        use(r, r->word);
    } else if (mute != VH_NONE && r->topic_field == r->level) {
        vh_reader_set(r, mute, VH_SET_TO, VH_OFF); /* 恢复声音 */
    } else if (cleans(r->kind)) {
        vh_reader_choose(r, r->state, "cleaning");
    } else {
        play(r);
    }
}

static void send(reader *r)
{
    const vh_token *house = vh_clause_find(r->clause, VH_W_HOUSE);
    bool goes_home = has_operation(r->clause, VH_OPERATION_DOCK) || r->sentence->says_back ||
                     (house && vh_text_is(house->text, "home"));
    vh_reader_choose(r, r->state, goes_home ? "returning" : "cleaning");
}

/* The operations that "stop" and "pause" can end. */
static void read_activity(reader *r, vh_operation operation)
{
    bool suits = operation == VH_OPERATION_PLAY    ? plays(r->kind)
                 : operation == VH_OPERATION_CLEAN ? cleans(r->kind)
                                                   : waters(r->sample);
    if (!suits) {
        vh_reader_refuse(r, VH_NO_SUCH_SETTING);
    } else if (is_halted(r) || (operation == VH_OPERATION_PLAY && has(r, VH_IS(CHANGE)) &&
                                !device_has(r, r->playback))) {
        use(r, r->word); /* a player that cannot pause may still "play the next song" */
    } else if (operation == VH_OPERATION_PLAY) {
        play(r);
    } else if (r->power != VH_NONE && operation == VH_OPERATION_WATER) {
        vh_reader_set(r, r->power, VH_SET_TO, VH_ON);
    } else {
        vh_reader_choose(r, r->state, operation == VH_OPERATION_CLEAN ? "cleaning" : "open");
    }
}

void vh_read_operation(reader *r, const vh_token *token)
{
    vh_operation operation = (vh_operation)token->value;
    switch (operation) {
    case VH_OPERATION_PLAY:
    case VH_OPERATION_CLEAN:
    case VH_OPERATION_WATER:
        read_activity(r, operation);
        break;
    case VH_OPERATION_PAUSE:
        vh_reader_choose(r, r->playback != VH_NONE ? r->playback : r->state, "paused");
        break;
    case VH_OPERATION_RESUME:
        resume(r);
        break;
    case VH_OPERATION_LOUDER:
        if (!plays(r->kind)) {
            vh_reader_refuse(r, VH_NO_SUCH_SETTING);
        }
        vh_reader_point(r, 1, r->level);
        break;
    case VH_OPERATION_DOCK:
        vh_reader_choose(r, r->state, "returning");
        break;
    case VH_OPERATION_SEND:
        send(r);
        break;
    case VH_OPERATION_DAYLIGHT:
    case VH_OPERATION_SHADE:
        vh_reader_set(r, vh_is_cover(r->kind) ? r->position : VH_NONE, VH_MOVE_TO_END,
                      operation == VH_OPERATION_DAYLIGHT ? 1 : -1);
        break;
    case VH_OPERATION_OFF:
        vh_reader_set(r, r->power, VH_SET_TO, VH_OFF);
        break;
    }
}
