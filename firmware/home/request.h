/* A validated change to some devices of one kind. */
#ifndef VH_HOME_REQUEST_H
#define VH_HOME_REQUEST_H

#include "home/layout.h"

typedef struct {
    const vh_kind *kind;
    vh_set devices; /* never empty. Each takes those of the fields that it has. */

    /* Where the call said that they are. Only answers and steps use these. */
    unsigned room;  /* or VH_ALL_ROOMS */
    unsigned floor; /* beside VH_ALL_ROOMS; or VH_NONE */

    vh_bits fields;   /* those to change */
    vh_bits relative; /* those of them whose value is an amount to add */
    int32_t value[VH_MAX_FIELDS];
} vh_request;

/*
 * Changes `state`, the present state of a device, into the one that a request asks of it: on its
 * own step and within its own range. Adds the fields that were held to the range to `clamped`.
 * False if an amount is to be added to a value that the device has not reported.
 */
bool vh_request_apply(const vh_request *request, const vh_device *device, vh_state *state,
                      vh_bits *clamped);

/* The fields of a device that the request writes, with those that follow them. */
vh_bits vh_request_fields(const vh_request *request, const vh_device *device);

#endif
