/*
 * The driver "remote", for real devices that the host reaches. It keeps one connection to the
 * host's gateway, and asks three questions there. Each is a line that starts with a token.
 *
 *   <token> changes <revision>
 *       <room.device> ok field=value ...   for each device that has changed since that revision,
 *       <room.device> no                   or for all of them if it is 0
 *       end <revision>
 *
 *   <token> set {"device":"<room.device>","fields":{...},"steps":{...}}
 *       sent                               at once, so that all devices work at the same time
 *
 *   <token> wait <room.device>             for the latest write to it; the time counts from "set"
 *       <revision> ok                      the device has reported those fields, or it is late
 *       <revision> no                      it cannot be reached
 *       <revision> no <reason>             its back end has refused
 *
 * After "end", the host sends one empty line when the next change occurs, so an idle home asks
 * nothing. Any failure ends the connection, so a late answer is never taken for the next one.
 */
#ifndef VH_DRIVERS_GATEWAY_H
#define VH_DRIVERS_GATEWAY_H

#include "base/link.h"
#include "home/home.h"

#define VH_GATEWAY_LINE 768 /* bytes of a line in either direction, with its newline */

typedef struct {
    vh_home *home;
    vh_set devices;    /* those that have this driver */
    uint32_t revision; /* of the latest changes that were received */
    bool is_behind;    /* the next tick must ask for changes */

    char host[64];
    uint16_t port;  /* 0 until there is a gateway */
    char token[40]; /* never saved or audited */

    const vh_link *link;
    bool connected;
    int handle;
    uint32_t failed_ms, pause_ms; /* nothing is asked for that long after a failure */

    char buffer[VH_GATEWAY_LINE];
    size_t received, consumed; /* bytes in the buffer, and how many of those have been read */
    char reason[128];          /* of the latest refusal */
} vh_gateway;

/* An idle port ticks after `timeout_ms`, or as soon as that handle of the link is readable. */
typedef struct {
    int handle; /* -1 for none */
    uint32_t timeout_ms;
} vh_idle_wait;

#define VH_WAIT_FOR_TICK ((vh_idle_wait){-1, VH_TICK_MS})

/* How to wait so that a device's report is acted on at once. Ask again after each tick. */
vh_idle_wait vh_gateway_idle_wait(const vh_gateway *gateway);

/* Adds the driver, and the commands `home_gateway` and `set_gateway`, to a home. */
void vh_gateway_add(vh_gateway *gateway, vh_home *home);

/* Gives it the way to the host, which must outlast it. An earlier link's connection is forgotten.
 */
void vh_gateway_set_link(vh_gateway *gateway, const vh_link *link);

#endif
