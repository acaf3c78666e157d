/* An HTTP/1.1 client that posts JSON: one connection and one deadline for each exchange. */
#ifndef VH_AGENT_HTTP_H
#define VH_AGENT_HTTP_H

#include "agent/url.h"
#include "base/link.h"
#include "base/out.h"
#include "base/platform.h"

/* These continue the link's failures. */
enum {
    VH_HTTP_MALFORMED = VH_LINK_BAD_HOST - 1,
    VH_HTTP_TOO_LARGE = VH_LINK_BAD_HOST - 2,
};

#define VH_HTTP_PAUSE_MS 20 /* the longest wait for a reply between two calls of `idle_task` */

/* Other work, which goes on while a reply is awaited. The time that it takes is not counted. */
typedef struct {
    bool (*run)(void *context); /* false gives up the exchange; NULL if there is no such work */
    void *context;
} vh_idle_task;

typedef struct {
    const vh_url *url; /* with a path */
    const char *token; /* a bearer token that passes vh_is_header_safe(); empty for none */
    /* Called twice, to measure the body and to send it, so that no buffer has to hold it. */
    void (*write_body)(const void *context, vh_out *out);
    const void *context;
    uint32_t timeout_ms; /* for everything from connecting to the reply's last byte */
    vh_idle_task idle_task;
} vh_http_request;

/*
 * Returns the reply's status, or a negative failure. `body` is an empty buffer of at least two
 * bytes: it stages the request, then takes the reply's body. White space before that body is
 * dropped, as gateways send any amount of it to keep a connection alive. So is long reasoning:
 * see agent/reasoning.h.
 */
int vh_http_exchange(const vh_link *link, const vh_platform *clock, const vh_http_request *request,
                     vh_out *body);

/* A few words for a negative result. */
const char *vh_http_failure(int failure);

#endif
