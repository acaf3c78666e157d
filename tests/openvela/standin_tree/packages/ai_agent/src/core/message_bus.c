/* Messages for the console are printed. Those for any other channel go to a file. */
#include "core/message_bus.h"

#include <stdlib.h>
#include <string.h>
#include <sys/types.h>

#include "standin.h"

int message_bus_push_inbound(const agent_msg_t *message)
{
    return agent_loop_post(message) ? OK : ERROR;
}

int message_bus_push_outbound(const agent_msg_t *message)
{
    pthread_mutex_lock(&g_stdout_lock);
    if (strcmp(message->channel, "cli") == 0) {
        printf("\n[Agent]: %s\nvela> ", message->content);
        if (getenv("STANDIN_SYSLOG")) {
            printf("[   12.345678] [ 9] [  INFO] [ap] [agent] [Agent]: %s\n", message->content);
        }
        fflush(stdout);
    } else {
        FILE *outbox = fopen(OUTBOX_FILE, "a");
        fprintf(outbox, "[\"%s %s\",", message->channel, message->chat_id);
        json_quote(outbox, message->content);
        fputs("]\n", outbox);
        fclose(outbox);
    }
    pthread_mutex_unlock(&g_stdout_lock);
    free(message->content);
    return OK;
}
