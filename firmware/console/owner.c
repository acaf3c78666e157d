#include "console/owner.h"

#include "automation/listing.h"
#include "automation/steps.h"
#include "tools/args.h"

#if VH_WITH_POLICY

/* The steps run as whoever asked for them, and meet the policy as it is now. */
vh_outcome vh_command_confirm(vh_home *home, vh_text arguments, vh_out *out)
{
    vh_item *held = vh_need_item(home, VH_BIT(VH_ITEM_PENDING), arguments, out);
    if (!held) {
        return VH_OUTCOME_REFUSED;
    }
    home->origin = held->author;
    home->voices = held->voices;
    home->approved = true;
    vh_outcome outcome = vh_steps_run_item(home, held, out);
    if (outcome != VH_OUTCOME_DRY_RUN) {
        vh_home_notify(home, held, outcome);
        held->number = 0;
    }
    return outcome;
}

vh_outcome vh_command_reject(vh_home *home, vh_text arguments, vh_out *out)
{
    return vh_remove_item(home, VH_BIT(VH_ITEM_PENDING), arguments, out);
}

static vh_outcome policy(vh_home *home, vh_text arguments, vh_out *out)
{
    const vh_layout *layout = home->layout;
    vh_policy *own = &home->policy;
    const char *fault = arguments.len ? vh_policy_change(own, layout, arguments) : NULL;
    if (fault) {
        return vh_refuse(out, "invalid policy", fault);
    }
    vh_emit(out, VH_OK ",'policy':'%s','rate':%u,'dry_run':%s,'rules':[",
            own->strict ? "strict" : "standard", (unsigned)own->rate, vh_bool(own->dry_run));
    for (unsigned i = 0; i < own->count; i++) {
        vh_emit(out, ",'");
        vh_policy_emit_rule(out, layout, &own->rules[i]);
        vh_out_char(out, '"');
    }
    uint32_t guarded = 0;
    for (unsigned i = 0; i < layout->device_count; i++) {
        guarded |= (uint32_t)vh_device_is_guarded(&layout->devices[i]) << i;
    }
    vh_emit(out, "],'guarded':[");
    vh_layout_emit(out, VH_PATH_ITEM, layout, guarded);
    vh_out_char(out, ']');
    if (own->approver[0]) {
        vh_emit(out, ",'approver':'%s'", own->approver);
    }
    if (own->suspended) {
        vh_emit(out, ",'suspended':'%s'", own->suspended);
    }
    if (!arguments.len) {
        vh_emit_close(out);
        return VH_OUTCOME_READ;
    }
    home->unsaved = true;
    vh_store_close_reply(home, out);
    return own->suspended ? VH_OUTCOME_READ : VH_OUTCOME_DONE;
}

/* Reads "on" or "off" into `on`, which no argument leaves as it is. */
static vh_outcome read_switch(vh_text arguments, bool *on, vh_out *out)
{
    int choice = vh_list_find("off|on", arguments);
    if (choice >= 0) {
        *on = choice;
        return VH_OUTCOME_DONE;
    }
    return arguments.len ? vh_refuse_usage(out, "give on or off") : VH_OUTCOME_READ;
}

static vh_outcome dry_run(vh_home *home, vh_text arguments, vh_out *out)
{
    vh_outcome outcome = read_switch(arguments, &home->policy.dry_run, out);
    if (outcome != VH_OUTCOME_REFUSED) {
        vh_emit(out, VH_OK ",'dry_run':%s}", vh_bool(home->policy.dry_run));
    }
    return outcome;
}

#if VH_WITH_STORAGE
static vh_outcome storage(vh_home *home, vh_text arguments, vh_out *out)
{
    vh_store *store = &home->store;
    bool on = store->on;
    vh_outcome outcome = VH_OUTCOME_DONE;
    if (vh_text_is(arguments, "ok")) {
        vh_store_acknowledge(home);
    } else if ((outcome = read_switch(arguments, &on, out)) == VH_OUTCOME_REFUSED) {
        return outcome;
    }
    if (on && !store->storage.open) {
        return vh_refuse(out, "no storage", "the port started without it");
    }
    if (on && !store->on) {
        vh_store_load(home);
    } else if (store->on && !on) {
        vh_store_catch_up(home);
        vh_store_update(home);
        store->on = false;
    }
    vh_emit(out, VH_OK ",'storage':'%s'", store->on ? "on" : "off");
    if (vh_store_problem(store)) {
        vh_emit(out, ",'problem':'%s'", vh_store_problem(store));
    }
    vh_emit_close(out);
    return outcome;
}
#endif

#if VH_WITH_HOMES
static vh_outcome define(vh_home *home, vh_text arguments, vh_out *out)
{
    const char *fault = vh_define(home, arguments);
    if (fault) {
        return vh_refuse(out, "invalid home", fault);
    }
    vh_emit(out, VH_OK ",'rooms':%u,'devices':%u", home->layout->room_count,
            home->layout->device_count);
#if VH_WITH_STORAGE
    if (!home->policy.suspended) {
        vh_store_back_up_replaced(home, out);
    }
#endif
    vh_store_close_reply(home, out);
    return home->policy.suspended ? VH_OUTCOME_READ : VH_OUTCOME_RESET;
}
#endif

static void emit_label(vh_out *out, const char *id, const vh_label *label)
{
    vh_emit(out, ",{'id':'%s','en':", id);
    vh_emit_list(out, VH_WITH_HOMES || label ? label->names[VH_ENGLISH] : NULL);
    vh_emit(out, ",'zh':");
    vh_emit_list(out, VH_WITH_HOMES || label ? label->names[VH_CHINESE] : NULL);
}

static vh_outcome show_layout(vh_home *home, vh_text arguments, vh_out *out)
{
    const vh_layout *layout = home->layout;
    (void)arguments;
    vh_emit(out, VH_OK ",'rooms':[");
    for (unsigned room = 0; room < layout->room_count; room++) {
        emit_label(out, layout->rooms[room].id, &layout->rooms[room]);
        vh_emit(out, ",'devices':[");
        for (uint32_t rest = vh_layout_devices(layout, room, VH_ANY_KIND); rest; rest &= rest - 1) {
            const vh_device *device = &layout->devices[vh_first(rest)];
            const vh_kind *kind = &vh_kinds[device->kind];
            emit_label(out, vh_device_id(device), VH_DEVICE_MEMBER(device, label, NULL));
            vh_emit(out, ",'kind':'%s','tool':'%s'}", kind->name, kind->tool);
        }
        vh_emit_close_list(out);
    }
    vh_emit_close_list(out);
    return VH_OUTCOME_READ;
}

#if VH_WITH_REMOTE

/* "<host> <port> <token>". It counts as a read, since the audit must not keep the token. */
static vh_outcome set_gateway(vh_home *home, vh_text arguments, vh_out *out)
{
    vh_remote *remote = &home->remote;
    if (remote->connected) {
        remote->link->close(remote->link->context, remote->handle);
    }
    remote->connected = false;
    remote->pause_ms = 0;
    vh_text_copy(vh_text_word(&arguments), remote->host, sizeof remote->host);
    bool ok = vh_text_number(vh_text_word(&arguments), &remote->port);
    vh_text_copy(arguments, remote->token, sizeof remote->token);
    vh_emit(out, "{'ok':%s}", vh_bool(ok));
    return VH_OUTCOME_READ;
}

#endif

const vh_command vh_owner_commands[] = {
    {"confirm", "<id>|Run a pending action", vh_command_confirm},
    {"reject", "<id>|Drop it", vh_command_reject},
#if VH_WITH_MEMORY && VH_WITH_RULES
    {"accept", "<id>|Make a suggestion a rule", vh_command_accept},
#endif
    {"policy", "[strict ...]|Show or change the policy", policy},
    {"dry_run", "[on/off]|Only judge writes", dry_run},
#if VH_WITH_STORAGE
    {"storage", "[on/off/ok]|Load and save, stop, or dismiss a notice", storage},
#endif
#if VH_WITH_HOMES
    {"home_define", "<line>|Define another home", define},
#endif
#if VH_WITH_REMOTE
    {"home_gateway", NULL, set_gateway},
    {"set_gateway", NULL,
     set_gateway}, /* not on openvela, whose agent has a command of that name */
#endif
    {"home_layout", "|Show rooms and devices", show_layout},
    {0},
};

#endif
