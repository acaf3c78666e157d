#include "home/store.h"

#include "home/save.h"

#define COUNTDOWN_SAVE (600 * VH_TICKS_PER_SECOND)

static const char cannot_save[] = "cannot save; a restart would lose changes";
static const char needs_newer[] =
    "the save needs newer or larger firmware, or a driver; it is kept, and every "
    "write is denied until a home is defined";
static const char all_lost[] =
    "the save is damaged or missing, and its policy with it; every write "
    "is denied until you give --home or `home_define default`";
static const char *const notices[VH_NOTICE_COUNT] = {
    [VH_NOTICE_COPY_LOST] = "one of the two copies of the save was damaged or missing; the other "
                            "holds all that was reported as saved. Dismiss this with `storage ok`",
    [VH_NOTICE_NEWEST_MAY_BE_LOST] =
        "a save was damaged or missing, so an older and looser policy may be in force; check "
        "`policy`, then dismiss this with `storage ok`",
};

static bool has_own_settings(const vh_home *home)
{
    const vh_policy *policy = &home->policy;
    return !vh_layout_is_default(&home->layout) || policy->strict || policy->count ||
           policy->approver[0] || policy->rate != VH_USUAL_RATE || vh_policy_has_own_wakes(policy);
}

static void save(vh_home *home)
{
    vh_store *store = &home->store;
    unsigned first = store->whole_slot == 0 ? 1 : 0, second = store->whole_slot;
    store->generation++;
    store->failed = !vh_save_write(home, first, store->generation);
    if (!store->failed) {
        store->whole_slot = (uint8_t)first;
        store->failed = !vh_save_write(home, second, store->generation);
        store->settings = vh_save_settings_checksum(home);
        store->holds_settings = has_own_settings(home);
        store->unusable = NULL;
    }
    store->told = store->told && !store->failed;
    home->unsaved = false;
}

void vh_store_catch_up(vh_home *home)
{
    home->unsaved |= home->store.failed;
    VH_EACH_ITEM (item, &home->items, VH_SAVED_TYPES) {
        home->unsaved |= (item->due && !item->head[0]) || item->expires;
    }
}

void vh_store_update(vh_home *home)
{
    vh_store *store = &home->store;
    if (!store->on || store->postponed || home->policy.suspended) {
        return;
    }
    if (home->clock - store->saved_at >= COUNTDOWN_SAVE) {
        store->saved_at = home->clock;
        vh_store_catch_up(home);
    }
    if (home->unsaved) {
        save(home);
    }
}

const char *vh_store_problem(const vh_store *store)
{
    return store->failed ? cannot_save : store->unusable ? store->unusable : notices[store->notice];
}

void vh_store_announce(vh_home *home, vh_out *out)
{
    vh_store_update(home);
    const char *problem = vh_store_problem(&home->store);
    if (problem && !home->store.told && out != &vh_nowhere) {
        home->store.told = true;
        vh_emit(out, "{'event':'storage','error':'%s'}\n", problem);
    }
}

void vh_store_acknowledge(vh_home *home)
{
    home->unsaved |= home->store.notice != VH_NOTICE_NONE;
    home->store.notice = VH_NOTICE_NONE;
    vh_store_update(home);
}

void vh_store_back_up_replaced(vh_home *home, vh_out *out)
{
    vh_store *store = &home->store;
    if (!store->on || !store->holds_settings ||
        (!store->unusable && store->settings == vh_save_settings_checksum(home))) {
        return;
    }
    unsigned number = store->storage.back_up(store->storage.context);
    vh_emit(out, ",'replaced':'this takes the place of a saved home and policy that differ; ");
    if (number) {
        vh_emit(out, "they are kept in backup-%u in the storage folder'", number);
    } else {
        vh_emit(out, "a backup of them could not be made'");
    }
}

void vh_store_close_reply(vh_home *home, vh_out *out)
{
    const vh_store *store = &home->store;
    bool is_due = home->unsaved;
    vh_store_update(home);
    if (is_due && store->unusable && (store->on || store->unusable == needs_newer)) {
        vh_emit(out, ",'saved':false,'warning':'%s'", vh_store_problem(store));
    } else if (is_due && store->on && store->failed && !home->policy.suspended) {
        vh_emit(out, ",'saved':false,'warning':'%s'", cannot_save);
    }
    vh_emit_close(out);
}

/* What to tell of the slot beside the one that holds `newest`. */
static vh_store_notice notice_about(vh_save_info other, vh_save_info newest)
{
    bool was_never_written = other.state == VH_SAVE_NONE && newest.generation == 1;
    if (other.state == VH_SAVE_WHOLE || was_never_written) {
        return VH_NOTICE_NONE;
    }
    return newest.version == 1 ? VH_NOTICE_NEWEST_MAY_BE_LOST : VH_NOTICE_COPY_LOST;
}

static void load_newest(vh_home *home, vh_save_info newest, vh_save_info other)
{
    vh_store *store = &home->store;
    vh_items_clear(&home->items, VH_ITEM_SCENE);
    vh_home_use_default(home);
    store->on = vh_save_load(home, store->whole_slot);
    store->unusable = store->on ? NULL : needs_newer;
    store->settings = vh_save_settings_checksum(home);
    store->holds_settings = has_own_settings(home);
    vh_store_notice notice = notice_about(other, newest);
    store->notice = notice > store->notice ? notice : store->notice;
    /* Saving again mends the other copy. A sound pair of version 1 stays as it is. */
    home->unsaved = notice || (newest.version > 1 && other.generation != newest.generation);
}

void vh_store_load(vh_home *home)
{
    vh_store *store = &home->store;
    vh_save_info slots[VH_SLOTS] = {vh_save_inspect(home, 0), vh_save_inspect(home, 1)};
    unsigned newest = slots[1].generation >= slots[0].generation ? 1 : 0, other = 1 - newest;
    store->on = true;
    store->failed = store->told = false;
    store->holds_settings = slots[0].state != VH_SAVE_NONE || slots[1].state != VH_SAVE_NONE;
    store->notice = VH_NOTICE_NONE;
    store->whole_slot = (uint8_t)newest;
    store->generation = slots[newest].generation;
    store->saved_at = home->clock;
    store->unusable = NULL;
    if (store->generation) {
        load_newest(home, slots[newest], slots[other]);
    } else if (store->holds_settings) {
        store->unusable = all_lost;
    }
    if (store->unusable) { /* rather than run without its policy */
        home->policy.suspended = store->on ? "the saved policy is damaged or missing"
                                           : "the home is not fully defined or loaded";
    }
}

bool vh_store_has_failed(const vh_store *store)
{
    return store->on && store->failed;
}

static const vh_part saving = {
    .name = "saving",
    .end = vh_store_update,
    .announce = vh_store_announce,
};

void vh_store_attach(vh_home *home, vh_storage storage)
{
    vh_transaction transaction = vh_begin(home, VH_FROM_CONSOLE);
    vh_home_add_part(home, &saving, NULL);
    home->store.storage = storage;
    vh_store_load(home);
    vh_end(&transaction);
}
