#include "ports/openvela/ticker.h"

#include <sched.h>
#include <syslog.h>
#include <unistd.h>

#include "ports/openvela/notices.h"
#include "ports/openvela/output.h"
#include "ports/openvela/wakes.h"

#define PRIORITY 40 /* as the agent's cron thread: above its console, below its loop */

/*
 * `velahome bench size` finds 1.4 KB for automation/ on a Cortex-M4. arm64's frames, KASAN's
 * padding and the file system below a save multiply that; the agent's console has as much.
 */
#define STACK_SIZE 16384

static vh_home *ticked;

static int tick_forever(int argc, char *argv[])
{
    (void)argc;
    (void)argv;
    vh_out out = vh_output();
    for (;;) {
        usleep(VH_TICK_MS * 1000);
        vh_output_begin();
        vh_home_tick(ticked, &out);
        vh_output_end();
        vh_notices_send();
        vh_wakes_post(ticked);
    }
    return 0;
}

/* A task, since NuttX would end a pthread with the agent, perhaps while it holds the home. */
void vh_ticker_start(vh_home *home)
{
    if (ticked) {
        return;
    }
    ticked = home;
    if (task_create("velahome_tick", PRIORITY, STACK_SIZE, tick_forever, NULL) < 0) {
        ticked = NULL;
        syslog(LOG_ERR, "[velahome] no task for timers and rules; they fire only after commands\n");
    }
}
