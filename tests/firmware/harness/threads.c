/*
 * Two threads each brighten the kitchen by one, 50 times from zero, and read it between; then the
 * audit is summed up. With any argument the port's lock does nothing, which must show as a race.
 */
#define _POSIX_C_SOURCE 200809L

#include <pthread.h>
#include <sched.h>

#include "harness/fixture.h"
#include "tools/tools.h"

#define STEPS 50

static vh_system shared;
static pthread_barrier_t start;

static void lock(void *mutex)
{
    CHECK(!mutex || pthread_mutex_lock(mutex) == 0);
}

static void unlock(void *mutex)
{
    CHECK(!mutex || pthread_mutex_unlock(mutex) == 0);
    sched_yield();
}

static uint32_t stopped_clock(void *mutex)
{
    (void)mutex;
    return 0;
}

static void call(vh_origin origin, const char *tool, const char *input)
{
    char result[512];
    vh_out out = vh_out_buffer(result, sizeof result);
    vh_call asked = {vh_text_of(tool), vh_text_of(input)};
    CHECK(vh_tools_call(&shared.home, origin, &asked, &out) == VH_TOOL_OK);
    puts(result);
}

static void *brighten(void *origin)
{
    pthread_barrier_wait(&start);
    for (int i = 0; i < STEPS; i++) {
        call(*(vh_origin *)origin, "smart_light_control",
             "{\"room\":\"kitchen\",\"brightness_delta\":1}");
        call(*(vh_origin *)origin, VH_QUERY_TOOL, "{\"room\":\"kitchen\"}");
    }
    return NULL;
}

int main(int argc, char *argv[])
{
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    vh_origin console = VH_FROM_CONSOLE, model = VH_FROM_MODEL;
    vh_platform platform = {.lock = lock,
                            .unlock = unlock,
                            .now_ms = stopped_clock,
                            .context = argc > 1 ? NULL : &mutex};
    (void)argv;
    vh_system_init(&shared, platform);
    call(console, "smart_light_control", "{\"room\":\"kitchen\",\"brightness\":0}");

    pthread_t other;
    CHECK(pthread_barrier_init(&start, NULL, 2) == 0);
    CHECK(pthread_create(&other, NULL, brighten, &model) == 0);
    brighten(&console);
    CHECK(pthread_join(other, NULL) == 0);
    vh_out out = fixture_stdout();
    vh_audit_print(&shared.home.audit, &shared.home.layout, shared.home.audit.last, &out);
    return 0;
}
