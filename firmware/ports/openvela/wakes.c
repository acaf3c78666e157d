#include "ports/openvela/wakes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h> /* OK */

#include "core/message_bus.h"
#include "ports/openvela/output.h"

#define CHANNEL "system"
#define CHAT "wake" /* a chat id is wake-<item>-<origins>-<causes> */

static vh_wake current; /* its id is empty for any other message */

static void post(const vh_wake *wake)
{
    agent_msg_t message = {.channel = CHANNEL, .content = strdup(wake->request)};
    snprintf(message.chat_id, sizeof message.chat_id, CHAT "-%s-%u-%u", wake->id,
             (unsigned)wake->authority.origins, (unsigned)wake->authority.causes);
    if (message.content && message_bus_push_inbound(&message) == OK) {
        return;
    }
    free(message.content);
    vh_out out = vh_output();
    vh_output_begin();
    vh_wake_emit_failure(&out, wake->id, VH_ERROR_MODEL_UNREACHABLE,
                         "the agent is busy, or is not running");
    vh_output_end();
}

void vh_wakes_post(vh_home *home)
{
    vh_out out = vh_output();
    for (bool has_one = VH_WITH_WAKING; has_one;) {
        vh_wake wake;
        vh_output_begin();
        const vh_transaction transaction = vh_begin_tick(home);
        has_one = vh_waking_take(home, &wake);
        bool starts = has_one && vh_waking_start(home, &wake, &out);
        vh_end(&transaction);
        vh_output_end();
        if (starts) {
            post(&wake);
        }
    }
}

void vh_wakes_note_message(const char *channel, const char *chat_id)
{
    vh_text rest = vh_text_of(chat_id);
    bool is_ours = strcmp(channel, CHANNEL) == 0 && vh_text_is(vh_text_until(&rest, '-'), CHAT);
    vh_text id = vh_text_until(&rest, '-');
    uint32_t origins, causes;
    current.id[0] = '\0';
    if (is_ours && vh_text_number(vh_text_until(&rest, '-'), &origins) &&
        vh_text_number(rest, &causes)) {
        vh_text_copy(id, current.id, sizeof current.id);
        current.authority = (vh_authority){.origin = VH_FROM_MODEL,
                                           .origins = VH_BIT(VH_FROM_MODEL) | origins,
                                           .causes = causes,
                                           .woken = true};
    }
}

const vh_wake *vh_wakes_current(void)
{
    return current.id[0] ? &current : NULL;
}
