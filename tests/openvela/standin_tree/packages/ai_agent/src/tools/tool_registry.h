#pragma once

#include <stddef.h>
#include <sys/types.h>

typedef char *(*tool_provider_fn)(void);
typedef int (*tool_executor_fn)(const char *, const char *, char *, size_t);

void tool_registry_register_provider(const char *name, tool_provider_fn list, tool_executor_fn run);
void tool_registry_invalidate(void);
char *tool_registry_get_tools_json(void);
int tool_registry_execute(const char *name, const char *input, char *output, size_t size);
