/* Starting and stopping the saves. */
#include "console/owner.h"
#include "console/switch.h"

static void stop_saving(vh_home *home)
{
    vh_store_catch_up(home);
    vh_store_update(home);
    home->store.on = false;
}

static vh_outcome storage(const vh_transaction *transaction, vh_text arguments, vh_out *out)
{
    vh_home *home = transaction->home;
    const vh_store *store = &home->store;
    bool on = store->on;
    vh_outcome outcome = VH_OUTCOME_DONE;
    if (vh_text_is(arguments, "ok")) {
        vh_store_acknowledge(home);
    } else {
        outcome = vh_read_switch(arguments, &on, out);
    }
    if (outcome == VH_OUTCOME_REFUSED) {
        return outcome;
    }
    if (on && !store->storage.open) {
        return vh_refuse(out, VH_ERROR_NO_STORAGE, "the port started without it");
    }
    if (on && !store->on) {
        vh_store_load(home);
    } else if (!on && store->on) {
        stop_saving(home);
    }
    vh_emit(out, VH_OK ",'storage':'%s'", store->on ? "on" : "off");
    if (vh_store_problem(store)) {
        vh_emit(out, ",'problem':'%s'", vh_store_problem(store));
    }
    vh_emit_close(out);
    return outcome;
}

static const vh_command commands[] = {
    {.name = "storage",
     .arguments = "[on/off/ok]",
     .purpose = "Load and save, stop, or dismiss a notice",
     .run = storage},
    {0},
};

const vh_part vh_storage_part = {.name = "storage", .commands = commands};
