/*
 * What the stand-in's own files share. The environment chooses among upstream's behaviours:
 *   STANDIN_NETWORK=slow|none  the address comes late, or never
 *   STANDIN_ANSWER_FIRST=1     the answer to `ask` precedes its receipt
 *   STANDIN_SYSLOG=1           the system log shares the console
 */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>

#include "agent_config.h"
#include "core/message_bus.h"

#define CONFIG_FILE AGENT_DATA_DIR "/config.json"
#define SESSION_FILE AGENT_DATA_DIR "/session.jsonl"
#define OUTBOX_FILE "outbox.jsonl"

extern pthread_mutex_t g_stdout_lock;

/* A piece of JSON text; empty where there is none. */
typedef struct {
    const char *at;
    int len;
} slice;

#define SLICE(s) (s).len, (s).at

slice slice_of(const char *text);
slice json_item(slice array, int index);
slice json_member(slice object, const char *key);
void json_decode(slice string, char *out, size_t size);
void json_quote(FILE *out, const char *text);

bool network_is_up(void);
void nsh_commands_run(void);
int nsh_commands_init(void);
void mcp_tool_registry_init(void);
void tool_write_file(const char *input, char *output, size_t size);
void skill_loader_init(void);
void skill_loader_summary(FILE *out);

void agent_loop_start(void);
void agent_loop_stop(void);
bool agent_loop_post(const agent_msg_t *message);
void agent_loop_wait(void);

/* Prints where requests will go, or that the URL is no good. */
void llm_configure(const char *url, const char *model, const char *key);
/* The model's message, valid until the next call; empty on any failure. */
slice llm_chat(const char *messages);
