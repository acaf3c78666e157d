/*
 * How the home reaches a device. The home never reads one: a driver reports the device's state when
 * it is opened and whenever that changes, and the home keeps the latest report.
 *
 * Every operation is called with the home's lock held, and only then may a driver report.
 */
#ifndef VH_HOME_DRIVER_H
#define VH_HOME_DRIVER_H

#include "home/device.h"

struct vh_home;

/* One device and its driver. */
typedef struct {
    struct vh_home *home;
    unsigned index; /* of the device in the home */
    const vh_device *device;
    const struct vh_driver *driver;
    void *shared;  /* what the driver was added with: the same for all of its devices */
    void *context; /* for the driver's own use with this device; it starts as NULL */
} vh_binding;

typedef enum {
    VH_WRITE_DONE,        /* the driver has reported the state that resulted */
    VH_WRITE_UNDER_WAY,   /* the device has accepted it, and the driver will report later */
    VH_WRITE_REFUSED,     /* the device will not do it */
    VH_WRITE_UNREACHABLE, /* it may have arrived: report the state, or that it is unreachable */
    VH_WRITE_SENT,        /* the driver's `wait` will give the answer */
} vh_write_status;

typedef struct {
    vh_write_status status;
    const char *reason; /* of a refusal, in a few words; the home copies it */
} vh_write_result;

typedef struct vh_driver {
    const char *name; /* an id, by which a home file chooses it */
    bool simulated;   /* its devices are reset by `home_reset`, and put back when a call fails */

    /*
     * Takes on a device, and reports its state. Returns NULL, or a sentence that says what is wrong
     * with the device's options. A device is unreachable until its first report.
     */
    const char *(*open)(vh_binding *binding);

    /* Asks for those `fields` of `wanted`, which are valid and allowed. NULL if nothing is set. */
    vh_write_result (*write)(vh_binding *binding, const vh_state *wanted, vh_bits fields);

    /* Optional. Called before each command, and five times a second, to report what has changed. */
    void (*poll)(vh_binding *binding);

    /* Optional. Called when the home is defined anew. */
    void (*close)(vh_binding *binding);

    /*
     * Optional. Gives the answer to a write that was SENT, and may wait for it. The home sends to
     * all the devices of a call first, so the time to wait should count from the write.
     */
    vh_write_result (*wait)(vh_binding *binding, const vh_state *wanted, vh_bits fields);
} vh_driver;

/* Reports those `fields` of `state`. A value may be VH_UNKNOWN, or outside the range. */
void vh_report(vh_binding *binding, const vh_state *state, vh_bits fields);

/* These report one field by its id. They return false if the device has no such field or choice. */
bool vh_report_number(vh_binding *binding, const char *field, int32_t thousandths);
bool vh_report_choice(vh_binding *binding, const char *field, const char *choice);

/* Reports that the device does not answer. What it has reported so far is forgotten. */
void vh_report_unreachable(vh_binding *binding);

#endif
