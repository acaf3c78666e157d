/* A stand-in for NuttX and its shell. Programs are functions, so their statics outlive them. */
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>

int ai_agent_main(int argc, char *argv[]);

static void *run_task(void *entry)
{
    ((int (*)(int, char *[]))entry)(0, NULL);
    return NULL;
}

/* A task outlives the program that made it. Each is announced, so that a test can count them. */
int task_create(const char *name, int priority, int stack_size, int (*entry)(int, char *[]),
                char *const argv[])
{
    pthread_t thread;
    printf("[    0.020000] [ 0] [  INFO] [ap] new task %s\n", name);
    return pthread_create(&thread, NULL, run_task, (void *)entry) == 0 ? 1 : -1;
}

int main(void)
{
    char line[80];
    puts("[    0.010000] [ 0] [  INFO] [ap] This is a stand-in for openvela, not openvela.");
    for (;;) {
        fputs("goldfish-armv8a-ap> \033[K", stdout);
        fflush(stdout);
        if (!fgets(line, sizeof line, stdin) || strcmp(line, "poweroff\n") == 0) {
            return 0;
        }
        line[strcspn(line, "\n")] = '\0';
#ifdef CONFIG_EXAMPLES_AI_AGENT_VELA
        if (strcmp(line, "ai_agent") == 0) {
            ai_agent_main(0, NULL);
            continue;
        }
#endif
        if (line[0]) {
            printf("nsh: %s: command not found\n", line);
        }
    }
}
