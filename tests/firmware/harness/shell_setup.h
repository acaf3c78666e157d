/* The one place where a harness starts a shell. */
#ifndef HARNESS_SHELL_SETUP_H
#define HARNESS_SHELL_SETUP_H

#include "console/shell.h"
#include "harness/fixture.h"

static inline int no_network(void *context, const char *host, uint16_t port, uint32_t timeout_ms)
{
    (void)context;
    (void)host;
    (void)port;
    (void)timeout_ms;
    return VH_LINK_NO_NETWORK;
}

/* Its link opens nothing, so no input makes a harness dial out. */
static inline void shell_setup(vh_shell *shell, fixture *f, vh_out out, bool echo)
{
    fixture_start(f);
    vh_shell_start(shell, &f->system.home, "test", out, (vh_link){.open = no_network}, echo);
}

#endif
