/*
 * The interface of a driver. docs/drivers.md shows how to write one.
 *
 * The home never reads a device. The driver reports the device's state when it is opened and
 * whenever that state changes, and the home keeps the latest report.
 *
 * The home is locked while any of these operations runs. A driver may report only from inside an
 * operation, and never from an interrupt handler or from a thread of its own.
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
    void *shared;  /* the pointer given to vh_home_add_driver(), the same for all its devices */
    void *context; /* for the driver's own use with this device; it starts as NULL */
} vh_binding;

typedef enum {
    VH_WRITE_DONE,        /* the driver has reported the state that resulted */
    VH_WRITE_UNDER_WAY,   /* the device has accepted it, and the driver will report later */
    VH_WRITE_REFUSED,     /* the device will not do it */
    VH_WRITE_UNREACHABLE, /* no answer came; also report the state, or vh_report_unreachable() */
    VH_WRITE_SENT,        /* the driver's `wait` will give the answer */
} vh_write_status;

typedef struct {
    vh_write_status status;
    const char *reason; /* why the write was refused, in a few words; the home copies it */
} vh_write_result;

typedef struct vh_driver {
    const char *name; /* a home file chooses the driver by this id */
    bool simulated;   /* if true, `home_reset` resets its devices, and a failed call is undone */

    /*
     * Prepares a device, and reports its state. Returns NULL on success, or else a sentence that
     * says what is wrong with its options. A device is unreachable until its first report.
     */
    const char *(*open)(vh_binding *binding);

    /*
     * Sets the `fields` of the device to their values in `wanted`. The values are valid, and the
     * policy has allowed them. Leave it NULL if the driver's devices have only read-only fields.
     */
    vh_write_result (*write)(vh_binding *binding, const vh_state *wanted, vh_bits fields);

    /* Optional. Called before each command, and five times a second, to report what has changed. */
    void (*poll)(vh_binding *binding);

    /*
     * Optional. Releases what `open` has taken, when the home is defined again. It is not called if
     * `open` has failed.
     */
    void (*close)(vh_binding *binding);

    /*
     * Optional. Returns the result of a write that returned VH_WRITE_SENT, and may wait for it. The
     * home first writes to all the devices of a call, so count the time-out from the write.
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
