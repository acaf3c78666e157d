/*
 * A stand-in for devices that fail. A script has one letter for each coming write to a device, and
 * its last letter repeats.
 *
 *   y  works                                n  cannot be reached
 *   i  is accepted and ignored              p  only its first field is applied
 *   r  is refused, with a reason            u  is under way until scripted_finish()
 *   l  works, but its answer is lost        s  works, and then the device falls silent
 *   x  works, its answer is lost, and the device falls silent
 *
 * The driver "scripted" counts as a simulator, and "scripted_real" as real devices.
 */
#ifndef HARNESS_SCRIPTED_H
#define HARNESS_SCRIPTED_H

#include "harness/fixture.h"

#define SCRIPT_SIZE 16
#define SCRIPTED_REASON "the \"lid\" is open"

typedef struct {
    vh_binding *binding; /* NULL unless the device is open */
    vh_state truth;      /* what it holds, whatever the home believes */
    vh_state wanted;
    vh_bits under_way; /* the fields of `wanted` that it has yet to take on */
    unsigned writes;
    char script[SCRIPT_SIZE];
} scripted_device;

typedef struct {
    fixture *owner;
    scripted_device devices[VH_MAX_DEVICES];
} scripted;

static inline void scripted_report(scripted_device *device)
{
    vh_report(device->binding, &device->truth, device->binding->device->fields);
}

static inline void scripted_apply(scripted_device *device, const vh_state *state, vh_bits fields)
{
    VH_EACH_FIELD (field, fields) {
        device->truth.value[field] = state->value[field];
    }
}

static inline void scripted_finish(scripted_device *device)
{
    scripted_apply(device, &device->wanted, device->under_way);
    device->under_way = 0;
    scripted_report(device);
}

static inline const char *scripted_open(vh_binding *binding)
{
    scripted *all = binding->shared;
    scripted_device *device = &all->devices[binding->index];
    if (binding->device->options && binding->device->options[0]) {
        return "The scripted driver takes no options.";
    }
    *device = (scripted_device){.binding = binding, .truth = binding->device->boot, .script = "y"};
    binding->context = device;
    scripted_report(device);
    return NULL;
}

static inline void scripted_close(vh_binding *binding)
{
    scripted_device *device = binding->context;
    CHECK(device->binding == binding);
    device->binding = NULL;
}

static inline vh_write_result scripted_write(vh_binding *binding, const vh_state *wanted,
                                             vh_bits fields)
{
    const scripted *all = binding->shared;
    scripted_device *device = binding->context;
    CHECK(all->owner->locked && fields && !(fields & ~binding->device->fields));
    device->writes++;
    char step = device->script[0];
    if (device->script[1]) {
        memmove(device->script, device->script + 1, strlen(device->script));
    }
    if (step == 'n' || step == 'r') {
        return step == 'n' ? (vh_write_result){VH_WRITE_UNREACHABLE, NULL}
                           : (vh_write_result){VH_WRITE_REFUSED, SCRIPTED_REASON};
    }
    if (step == 'u') {
        device->wanted = *wanted;
        device->under_way = fields;
        return (vh_write_result){VH_WRITE_UNDER_WAY, NULL};
    }
    if (step != 'i') {
        device->under_way &= ~fields;
        scripted_apply(device, wanted, step == 'p' ? VH_BIT(__builtin_ctz(fields)) : fields);
    }
    if (step == 's' || step == 'x') {
        vh_report_unreachable(binding);
    } else {
        scripted_report(device);
    }
    bool is_lost = step == 'l' || step == 'x';
    return (vh_write_result){is_lost ? VH_WRITE_UNREACHABLE : VH_WRITE_DONE, NULL};
}

static const vh_driver scripted_driver = {.name = "scripted",
                                          .simulated = true,
                                          .open = scripted_open,
                                          .write = scripted_write,
                                          .close = scripted_close};
static const vh_driver scripted_real_driver = {.name = "scripted_real",
                                               .open = scripted_open,
                                               .write = scripted_write,
                                               .close = scripted_close};

/* Adds both drivers to a home that has just been started. */
static inline void scripted_add(scripted *all, fixture *owner)
{
    memset(all, 0, sizeof *all);
    all->owner = owner;
    CHECK(vh_home_add_driver(&owner->system.home, &scripted_driver, all));
    CHECK(vh_home_add_driver(&owner->system.home, &scripted_real_driver, all));
}

/* The scripted device at that path. A simulated one is first taken over, in the state it has. */
static inline scripted_device *scripted_at(scripted *all, vh_text path)
{
    vh_home *home = &all->owner->system.home;
    unsigned index = fixture_device(all->owner, path);
    scripted_device *device = &all->devices[index];
    if (!device->binding) {
        vh_transaction transaction = vh_begin(home, VH_FROM_CONSOLE);
        home->layout.devices[index].driver = &scripted_driver;
        CHECK(!vh_home_open_device(home, index));
        device->truth = home->sim.state[index];
        scripted_report(device);
        vh_end(&transaction);
    }
    return device;
}

#endif
