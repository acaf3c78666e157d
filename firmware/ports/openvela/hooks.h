/* The calls that `velahome patch` inserts into the openvela AI Agent. */
#ifndef VH_PORTS_OPENVELA_HOOKS_H
#define VH_PORTS_OPENVELA_HOOKS_H

/* At each start of the agent, after its registry is ready and before its threads run. */
void velahome_openvela_init(void);

/*
 * From the agent's console thread, with each line before it is split into words. A line that has
 * been dealt with comes back empty, so that the agent only prints its prompt.
 */
void velahome_openvela_line(char *line);

/*
 * From the agent's loop, with each message before its keyword shortcuts and its model see it.
 * Returns the reply, for the agent to send and free; or NULL to leave the message to the agent.
 */
char *velahome_openvela_message(const char *channel, const char *chat_id, const char *text);

#endif
