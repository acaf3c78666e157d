#pragma once

typedef struct {
    char channel[16];
    char chat_id[64];
    char *content; /* the bus frees it if it takes the message */
} agent_msg_t;

int message_bus_push_inbound(const agent_msg_t *message);
int message_bus_push_outbound(const agent_msg_t *message);
