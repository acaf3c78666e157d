/*
 * Messages from voice, WeChat, Feishu, MQTT and the agent's other channels.
 *
 * The offline language sees each one before the model does, under the origin "channel". An address
 * is a channel's name and a chat id, with a space between them.
 */
#ifndef VH_PORTS_OPENVELA_CHANNELS_H
#define VH_PORTS_OPENVELA_CHANNELS_H

#include "console/console.h"

/* The reply, for the caller to free; or NULL if the message is left to the agent. */
char *vh_channels_receive(vh_home *home, const char *channel, const char *chat_id, vh_text text);

/* The console's `say`. Call it with the turn on the output. */
void vh_channels_say(vh_console *console, vh_text sentence);

/* Call the rest with the home locked. */

/* Derives a transaction that is also that of the sender who is now being answered, if any. */
vh_transaction vh_channels_for_sender(const vh_transaction *transaction);

/* The address at which the owner is reached; empty if they have named none. */
const char *vh_channels_owner(const vh_home *home);

bool vh_channels_is_owner(const vh_home *home, const char *address);

#endif
