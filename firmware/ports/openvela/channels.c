#include "ports/openvela/channels.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h> /* OK */

#include "base/json.h"
#include "core/message_bus.h"
#include "ports/openvela/wakes.h"

#define REPLY_SIZE 2048

/* The agent answers one message at a time. The home's lock guards these. */
static char sender[VH_ASKER_SIZE];       /* of that message; empty for the console and the system */
static char owner_latest[VH_ASKER_SIZE]; /* the owner's address, as their latest message gave it */
static vh_intent conversation;           /* with `sender` */

/* WeChat adds '|' and a token to a chat id. The token changes, and a reply needs the latest. */
static bool is_same_chat(const char *a, const char *b)
{
    size_t len = strcspn(a, "|");
    return len && len == strcspn(b, "|") && strncmp(a, b, len) == 0;
}

bool vh_channels_is_owner(const vh_home *home, const char *address)
{
    return is_same_chat(home->policy.approver, address);
}

const char *vh_channels_owner(const vh_home *home)
{
    return vh_channels_is_owner(home, owner_latest) ? owner_latest : home->policy.approver;
}

vh_transaction vh_channels_for_sender(const vh_transaction *transaction)
{
    if (vh_wakes_current()) {
        return vh_begin_next(transaction->home, vh_wakes_current()->authority);
    }
    if (!sender[0]) {
        return *transaction;
    }
    vh_transaction on_channel = vh_with_origins(transaction, VH_BIT(VH_FROM_CHANNEL));
    return vh_for_asker(&on_channel, sender);
}

/* Takes "confirm p1" and "reject p1", in either language. Returns whether the text was one. */
static bool decide(vh_home *home, vh_text text, vh_out *reply)
{
    size_t yes = vh_list_prefix("confirm|approve|确认|確認|批准", text);
    size_t no = vh_list_prefix("reject|拒绝|拒絕", text);
    vh_text id = vh_text_trim(vh_text_skip(text, yes + no));
    uint32_t number;
    const vh_command *command = vh_home_command(home, vh_text_of(yes ? "confirm" : "reject"));
    if ((!yes && !no) || !command || !vh_list_prefix("p", id) ||
        !vh_text_number(vh_text_skip(id, 1), &number)) {
        return false;
    }
    vh_outcome outcome = VH_OUTCOME_DENIED;
    if (vh_channels_is_owner(home, sender)) {
        /* In this one thing, that chat speaks for the user. */
        vh_transaction as_user = vh_begin_next(home, vh_authority_of(VH_FROM_CONSOLE));
        vh_out unseen = vh_out_counter();
        outcome = command->run(&as_user, id, &unseen);
        vh_emit(reply, "%s",
                outcome != VH_OUTCOME_DONE
                    ? "That was not carried out. It may have expired.\n未执行，可能已过期。"
                : yes ? "Approved.\n已确认。"
                      : "Rejected.\n已拒绝。");
    } else {
        vh_emit(reply, "%s", "Only the owner can decide that.\n只有主人可以决定。");
    }
    vh_transaction as_channel = vh_begin_next(home, vh_authority_of(VH_FROM_CHANNEL));
    vh_audit_call(&as_channel, &(vh_call){vh_text_of(command->name), id}, outcome);
    return true;
}

static void note_sender(const vh_home *home, const char *channel, const char *chat_id)
{
    char address[VH_ASKER_SIZE] = "";
    if (strcmp(channel, "cli") != 0 && strcmp(channel, "system") != 0) {
        snprintf(address, sizeof address, "%s %s", channel, chat_id);
    }
    if (!is_same_chat(sender, address)) {
        conversation = (vh_intent){0}; /* nobody answers a question that was put to another */
    }
    memcpy(sender, address, sizeof sender);
    if (vh_channels_is_owner(home, sender)) {
        memcpy(owner_latest, sender, sizeof owner_latest);
    }
}

/* Writes the reply, escaped for a JSON string. False if the message is not for the home. */
static bool answer(const vh_transaction *transaction, vh_text text, vh_out *reply)
{
    if (decide(transaction->home, text, reply)) {
        return true;
    }
    if (vh_intent_try(&conversation, transaction, text) == VH_INTENT_FOREIGN) {
        return false;
    }
    vh_out unseen = vh_out_counter();
    vh_transaction for_sender = vh_channels_for_sender(transaction);
    vh_intent_apply(&conversation, &for_sender, text, &unseen, reply);
    return true;
}

char *vh_channels_receive(vh_home *home, const char *channel, const char *chat_id, vh_text text)
{
    char *words = malloc(REPLY_SIZE);
    vh_transaction transaction = vh_begin(home, VH_FROM_CHANNEL);
    note_sender(home, channel, chat_id);
    vh_wakes_note_message(channel, chat_id);
    if (words && sender[0]) {
        vh_out reply = vh_out_buffer(words, REPLY_SIZE - 1);
        vh_emit(&reply, " '");
        if (answer(&transaction, vh_text_trim(text), &reply)) {
            words[reply.len] = '"';
            vh_json quoted = {words + 1, reply.len};
            vh_json_unquote(&quoted, words, REPLY_SIZE); /* no character grows by decoding */
            vh_end(&transaction);
            return words;
        }
    }
    vh_end(&transaction);
    free(words);
    return NULL;
}

/* Posts the sentence as `ask` does, but whole: that command keeps only seven words. */
static void ask_model(vh_out *out, vh_text sentence)
{
    agent_msg_t message = {.channel = "cli", .chat_id = "console"};
    message.content = strndup(sentence.at, sentence.len);
    vh_emit(out, VH_ROUTE("model") "Sent to agent: %.*s\n", VH_TEXT_ARGS(sentence));
    if (!message.content || message_bus_push_inbound(&message) != OK) {
        free(message.content);
        vh_emit(out, "[Agent]: Sorry, I encountered an error.\n");
    }
}

void vh_channels_say(vh_console *console, vh_text sentence)
{
    static char words[REPLY_SIZE];
    vh_out reply = vh_out_buffer(words, sizeof words);
    vh_transaction transaction = vh_begin(console->home, VH_FROM_LANGUAGE);
    bool is_ours = vh_intent_try(&console->intent, &transaction, sentence) != VH_INTENT_FOREIGN;
    if (is_ours) {
        vh_emit(&console->out, VH_ROUTE("offline"));
        vh_intent_apply(&console->intent, &transaction, sentence, &console->out, &reply);
    }
    vh_end(&transaction);
    if (!is_ours) {
        ask_model(&console->out, sentence);
        return;
    }
    vh_home_tick(console->home, &console->out);
    vh_emit(&console->out, "[Agent]: ");
    vh_out_raw(&console->out, vh_out_text(&reply));
    vh_emit_newline(&console->out);
}
