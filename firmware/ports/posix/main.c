/*
 * velahome as a program on a POSIX system.
 * Its one argument, which is optional, is the folder in which it saves.
 */
#define _POSIX_C_SOURCE 200809L

#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <termios.h>
#include <unistd.h>

#include "console/shell_loop.h"
#include "console/system.h"
#include "ports/posix/files.h"
#include "ports/posix/platform.h"
#include "ports/posix/sockets.h"

#ifdef __NuttX__
#include <nuttx/config.h>

#include "ports/nuttx/drivers.h"
#define PORT "nuttx"
#define EDITS_LINE true
#else
#define PORT "posix"
/* The host sets this, since a terminal's own echo can fall into the middle of a notice. */
#define EDITS_LINE (getenv("VELAHOME_EDIT_LINE") != NULL)
#endif

#ifndef CONFIG_VELAHOME_STORAGE_PATH
#define CONFIG_VELAHOME_STORAGE_PATH ""
#endif

static void write_out(void *stream, const char *bytes, size_t len)
{
    fwrite(bytes, 1, len, stream);
}

/*
 * While NuttX's driver edits a line, poll() returns at the first byte and read() at the last, so
 * one stray key would stop every timer. Ctrl-C is off, as it would leave the terminal like this.
 */
static bool take_terminal(struct termios *usual)
{
    if (tcgetattr(STDIN_FILENO, usual) != 0) {
        return false;
    }
    struct termios raw = *usual;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG);
    return tcsetattr(STDIN_FILENO, TCSANOW, &raw) == 0;
}

/* Returns false when it is time for a tick. The link's handles are file descriptors. */
static bool await_input(vh_idle_wait wait)
{
    struct pollfd watched[] = {{.fd = STDIN_FILENO, .events = POLLIN},
                               {.fd = wait.handle, .events = POLLIN}};
    return poll(watched, VH_COUNT(watched), (int)wait.timeout_ms) < 0 || watched[0].revents != 0;
}

/* What has been read from the terminal, and not yet taken. */
static struct {
    ssize_t at, len;
    char bytes[VH_MAX_LINE + 1];
} unread;

static int read_input(void *system, uint32_t wait_ms)
{
    if (unread.at >= unread.len) {
        fflush(stdout);
        if (!await_input(vh_system_input_wait(system, wait_ms))) {
            return VH_INPUT_NONE;
        }
        unread.at = 0;
        unread.len = read(STDIN_FILENO, unread.bytes, sizeof unread.bytes);
    }
    if (unread.len <= 0) {
        return VH_INPUT_ENDED;
    }
    uint8_t byte = (uint8_t)unread.bytes[unread.at];
    unread.bytes[unread.at++] = '\0'; /* a line may hold a key */
    return byte;
}

int main(int argc, char *argv[])
{
    /* On NuttX statics outlive the program, so every start initialises each of them. */
    static pthread_mutex_t mutex;
    static vh_system system;
    static vh_shell shell;
    static vh_shell_loop loop;
    const char *folder = argc > 1 ? argv[1] : CONFIG_VELAHOME_STORAGE_PATH;
    if (argc > (VH_WITH_STORAGE ? 2 : 1) || folder[0] == '-') {
        puts(VH_WITH_STORAGE ? "usage: velahome [folder to save in]"
                             : "usage: velahome (it was built without storage)");
        return 2;
    }

#ifndef __NuttX__
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size is a failed save, and no reason to die */
#endif
    pthread_mutex_init(&mutex, NULL);
    vh_system_init(&system, vh_posix_platform(&mutex));
    vh_system_set_link(&system, posix_link());
#ifdef __NuttX__
    vh_nuttx_add_drivers(&system.home);
    system.home.calendar.board = vh_posix_wall_clock;
#endif
    if (VH_WITH_STORAGE && folder[0]) {
        vh_system_set_storage(&system, vh_file_storage(folder));
    }
    struct termios usual = {0};
    bool editing = EDITS_LINE && take_terminal(&usual);
    vh_shell_start(&shell, &system.home, PORT, vh_out_sink(write_out, stdout), posix_link(),
                   editing);
    unread.len = 0;
    vh_shell_loop_run(&loop, &shell, read_input, &system);
    fflush(stdout);
    if (editing) {
        tcsetattr(STDIN_FILENO, TCSANOW, &usual);
    }
    pthread_mutex_destroy(&mutex);
    return 0;
}
