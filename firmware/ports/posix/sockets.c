#define _POSIX_C_SOURCE 200809L

#include "ports/posix/sockets.h"

#ifdef __NuttX__
#include <nuttx/config.h>
#endif

#if !defined(__NuttX__) || (defined(CONFIG_NET_IPv4) && defined(CONFIG_NET_TCP) &&                 \
                            defined(CONFIG_NET_SOCKOPTS) && defined(CONFIG_LIBC_NETDB))

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#define EMULATOR_HOST 0x0A000202u /* 10.0.2.2 */
#define LOOPBACK 0x7F000001u

static int failure_of(int error)
{
    switch (error) {
    case ETIMEDOUT:
        return VH_LINK_TIMEOUT;
    case ECONNREFUSED:
        return VH_LINK_REFUSED;
    case ENETDOWN:
    case ENETUNREACH:
    case EHOSTUNREACH:
    case EADDRNOTAVAIL:
    case ENODEV:
        return VH_LINK_NO_NETWORK;
    default:
        return VH_LINK_BROKEN;
    }
}

/* 0 once the socket is ready. No signal has a handler here, so none interrupts the wait. */
static int wait_for(int fd, short event, uint32_t timeout_ms)
{
    struct pollfd watched = {.fd = fd, .events = event};
    int ready = poll(&watched, 1, (int)timeout_ms);
    return ready > 0 ? 0 : failure_of(ready ? errno : ETIMEDOUT);
}

static bool resolve(const char *host, uint16_t port, struct sockaddr_in *address)
{
    struct addrinfo *found, hints = {.ai_family = AF_INET, .ai_socktype = SOCK_STREAM};
    if (getaddrinfo(host, NULL, &hints, &found) != 0) {
        return false;
    }
    *address = *(const struct sockaddr_in *)(const void *)found->ai_addr;
    freeaddrinfo(found);
    address->sin_port = htons(port);
#ifndef __NuttX__
    /* Inside an emulator that address means the host. On the host it would be a stranger. */
    if (address->sin_addr.s_addr == htonl(EMULATOR_HOST)) {
        address->sin_addr.s_addr = htonl(LOOPBACK);
    }
#endif
    return true;
}

static int dial(int fd, const struct sockaddr_in *address, uint32_t timeout_ms)
{
    if (fcntl(fd, F_SETFL, O_NONBLOCK) < 0 ||
        (connect(fd, (const struct sockaddr *)address, sizeof *address) < 0 &&
         errno != EINPROGRESS)) {
        return failure_of(errno);
    }
    int error = 0, failure = wait_for(fd, POLLOUT, timeout_ms);
    socklen_t size = sizeof error;
    if (getsockopt(fd, SOL_SOCKET, SO_ERROR, &error, &size) < 0) {
        error = errno;
    }
    return error ? failure_of(error) : failure;
}

static int link_open(void *context, const char *host, uint16_t port, uint32_t timeout_ms)
{
    (void)context;
    struct sockaddr_in address;
    if (!resolve(host, port, &address)) {
        return VH_LINK_BAD_HOST;
    }
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    if (fd < 0) {
        return VH_LINK_NO_NETWORK;
    }
    int failure = dial(fd, &address, timeout_ms);
    if (failure) {
        close(fd);
    }
    return failure ? failure : fd;
}

static int count_or_failure(ssize_t count)
{
    return count < 0 ? failure_of(errno) : (int)count;
}

static int link_send(void *context, int fd, const char *bytes, size_t len, uint32_t timeout_ms)
{
    (void)context;
    int failure = wait_for(fd, POLLOUT, timeout_ms);
    return failure ? failure : count_or_failure(send(fd, bytes, len, MSG_NOSIGNAL));
}

static int link_receive(void *context, int fd, char *bytes, size_t size, uint32_t timeout_ms)
{
    (void)context;
    int failure = wait_for(fd, POLLIN, timeout_ms);
    return failure ? failure : count_or_failure(recv(fd, bytes, size, 0));
}

static void link_close(void *context, int fd)
{
    (void)context;
    close(fd);
}

vh_link posix_link(void)
{
    return (vh_link){link_open, link_send, link_receive, link_close, NULL};
}

#else /* NuttX without a network: nothing opens, so nothing is sent, received or closed. */

static int link_open(void *context, const char *host, uint16_t port, uint32_t timeout_ms)
{
    (void)context;
    (void)host;
    (void)port;
    (void)timeout_ms;
    return VH_LINK_NO_NETWORK;
}

vh_link posix_link(void)
{
    return (vh_link){.open = link_open};
}

#endif
