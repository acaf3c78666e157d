/* On NuttX a descriptor means nothing outside its task, so each task dials the peer for itself. */
#include "ports/openvela/link.h"

#include <unistd.h>

#include "ports/posix/sockets.h"

typedef struct {
    int socket;
    unsigned opening; /* the one that it was dialled for */
} line;

static pid_t agent;
static line agents_line = {VH_LINK_BROKEN, 0}, tickers_line = {VH_LINK_BROKEN, 0};
static unsigned openings;
static const char *peer_host;
static uint16_t peer_port;

static line *own_line(void)
{
    return getpid() == agent ? &agents_line : &tickers_line;
}

static void hang_up(line *own)
{
    if (own->socket >= 0) {
        posix_link().close(NULL, own->socket);
    }
    own->socket = VH_LINK_BROKEN;
}

/* When one task opens the link anew, the other's socket may lead to a peer that is gone. */
static int dial(uint32_t timeout_ms)
{
    line *own = own_line();
    if (own->socket < 0 || own->opening != openings) {
        hang_up(own);
        *own = (line){posix_link().open(NULL, peer_host, peer_port, timeout_ms), openings};
    }
    return own->socket;
}

static int link_open(void *context, const char *host, uint16_t port, uint32_t timeout_ms)
{
    (void)context;
    peer_host = host;
    peer_port = port;
    openings++;
    return dial(timeout_ms);
}

static int link_send(void *context, int handle, const char *bytes, size_t len, uint32_t timeout_ms)
{
    handle = dial(timeout_ms);
    return handle < 0 ? handle : posix_link().send(context, handle, bytes, len, timeout_ms);
}

static int link_receive(void *context, int handle, char *bytes, size_t size, uint32_t timeout_ms)
{
    (void)handle;
    const line *own = own_line();
    if (own->socket < 0 || own->opening != openings) {
        return VH_LINK_BROKEN; /* only the other task has dialled the peer so far */
    }
    return posix_link().receive(context, own->socket, bytes, size, timeout_ms);
}

static void link_close(void *context, int handle)
{
    (void)context;
    (void)handle;
    hang_up(own_line());
}

const vh_link *vh_shared_link(void)
{
    static const vh_link link = {link_open, link_send, link_receive, link_close, NULL};
    agent = getpid();
    own_line()->socket = VH_LINK_BROKEN; /* an earlier agent's was closed when it ended */
    return &link;
}
