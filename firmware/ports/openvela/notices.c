#include "ports/openvela/notices.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h> /* OK */
#include <syslog.h>

#include "core/message_bus.h"
#include "ports/openvela/channels.h"

#define QUEUE_LENGTH 16

static vh_home *watched;
static pthread_mutex_t queue_lock = PTHREAD_MUTEX_INITIALIZER;
static agent_msg_t queue[QUEUE_LENGTH];
static unsigned queued;

/* `address` starts with a channel and a chat id. Each message is in both languages. */
static void enqueue(const char *address, const char *english, const char *chinese,
                    const char *detail)
{
    vh_text rest = vh_text_of(address);
    size_t size = strlen(english) + strlen(chinese) + strlen(detail) + sizeof "\n\n";
    agent_msg_t message = {.content = malloc(size)};
    vh_text_copy(vh_text_word(&rest), message.channel, sizeof message.channel);
    vh_text_copy(vh_text_word(&rest), message.chat_id, sizeof message.chat_id);
    pthread_mutex_lock(&queue_lock);
    if (message.content && queued < QUEUE_LENGTH) {
        snprintf(message.content, size, "%s\n%s\n%s", english, chinese, detail);
        queue[queued++] = message;
    } else {
        free(message.content);
        syslog(LOG_WARNING, "[velahome] dropped a notice for %s\n", message.channel);
    }
    pthread_mutex_unlock(&queue_lock);
}

void vh_notices_tell_owner(const char *english, const char *chinese, const char *detail)
{
    const char *owner = vh_channels_owner(watched);
    if (owner[0]) {
        enqueue(owner, english, chinese, detail);
    }
}

static void tell_of_hold(const vh_item *held)
{
    char english[96], chinese[96];
    vh_item_id id = vh_item_id_of(held);
    snprintf(english, sizeof english, "This waits for you. Reply \"confirm %s\" or \"reject %s\".",
             id.text, id.text);
    snprintf(chinese, sizeof chinese, "此操作等待你确认。请回复“确认 %s”或“拒绝 %s”。", id.text,
             id.text);
    vh_notices_tell_owner(english, chinese, held->steps);

    /* Whoever asks now gets an answer anyway. The author of a timer or a rule does not. */
    bool is_later = held->author == VH_FROM_TIMER || held->author == VH_FROM_RULE;
    if (is_later && held->asker[0] && !vh_channels_is_owner(watched, held->asker)) {
        enqueue(held->asker, "This waits for the owner's approval.", "此操作等待主人确认。",
                held->steps);
    }
}

static void listen_to_home(const vh_item *item, vh_outcome outcome)
{
    if (outcome == VH_OUTCOME_HELD) {
        tell_of_hold(item);
    } else if (item->asker[0] && outcome == VH_OUTCOME_DONE) {
        enqueue(item->asker, "Done:", "已执行：", item->steps);
    } else if (item->asker[0]) {
        enqueue(item->asker, "This was not carried out:", "未执行：", item->steps);
    }
}

void vh_notices_attach(vh_home *home)
{
    watched = home;
    home->listener = listen_to_home;
}

static bool dequeue(agent_msg_t *message)
{
    pthread_mutex_lock(&queue_lock);
    bool has_one = queued > 0;
    if (has_one) {
        *message = queue[0];
        queued--;
        memmove(queue, queue + 1, queued * sizeof *queue);
    }
    pthread_mutex_unlock(&queue_lock);
    return has_one;
}

void vh_notices_send(void)
{
    for (agent_msg_t message; dequeue(&message);) {
        if (message_bus_push_outbound(&message) != OK) {
            free(message.content);
        }
    }
}
