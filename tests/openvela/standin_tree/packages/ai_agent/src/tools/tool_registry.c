/* Registering neither drops a duplicate nor refreshes the cached list. */
#include "tools/tool_registry.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "standin.h"

static struct {
    const char *name;
    tool_provider_fn list;
    tool_executor_fn run;
} providers[4];
static int count;
static char *cached;
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER; /* held while providers list */

void tool_registry_register_provider(const char *name, tool_provider_fn list, tool_executor_fn run)
{
    if (count < 4) {
        providers[count].name = name;
        providers[count].list = list;
        providers[count++].run = run;
    }
}

void tool_registry_invalidate(void)
{
    pthread_mutex_lock(&mutex);
    free(cached);
    cached = NULL;
    pthread_mutex_unlock(&mutex);
}

static void rebuild(void)
{
    size_t size;
    FILE *out = open_memstream(&cached, &size);
    const char *comma = "";
    fputc('[', out);
    for (int i = 0; i < count; i++) {
        char *list = providers[i].list();
        slice tool;
        for (int n = 0; list && (tool = json_item(slice_of(list), n)).len; n++, comma = ",") {
            fprintf(out, "%s%.*s", comma, SLICE(tool));
        }
        free(list);
    }
    fputc(']', out);
    fclose(out);
}

char *tool_registry_get_tools_json(void)
{
    pthread_mutex_lock(&mutex);
    if (!cached) {
        rebuild();
    }
    char *copy = strdup(cached);
    pthread_mutex_unlock(&mutex);
    return copy;
}

int tool_registry_execute(const char *name, const char *input, char *output, size_t size)
{
    if (strcmp(name, "write_file") == 0) {
        tool_write_file(input, output, size);
        return OK;
    }
    for (int i = 0; i < count; i++) {
        if (providers[i].run(name, input, output, size) == OK) {
            return OK;
        }
    }
    snprintf(output, size, "Error: unknown tool '%s'", name);
    return ERROR;
}
