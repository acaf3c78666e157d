#include "agent/offline.h"

#include "agent/chat.h"
#include "agent/turn.h"
#include "base/json.h"

#define MAX_TOLD 4 /* calls of one sentence; its reply names the rest */

static void tell_of_call(vh_agent *agent, const vh_audit_entry *entry)
{
    vh_out history = vh_history_writer(&agent->history);
    vh_out result = vh_out_buffer(agent->result, sizeof agent->result);
    unsigned id = ++agent->calls;
    vh_emit(&result, VH_OK);
    if (entry->has_states) {
        const vh_device *device = &agent->home->layout.devices[entry->device];
        vh_state_emit(&result, device->kind, &entry->after, device->fields);
    }
    vh_emit_close(&result);
    vh_emit(&history,
            ",{'role':'assistant','content':'','tool_calls':[{'id':'" VH_OWN_CALL_ID
            "%u','type':'function','function':{'name':'%.*s','arguments':'%s'}}]}",
            id, entry->tool_len, entry->text, entry->text + entry->tool_len);
    vh_emit(&history, ",{'role':'tool','tool_call_id':'" VH_OWN_CALL_ID "%u','content':'%s'}", id,
            result.buffer);
}

/* Adds the calls that the audit has gained after entry `since`. */
static void tell_of_calls(vh_agent *agent, uint32_t since)
{
    const vh_audit *audit = &agent->home->audit;
    uint32_t lost = vh_audit_lost(audit), told = 0, call = 0;
    for (uint32_t seq = since > lost ? since : lost; seq < audit->last && told < MAX_TOLD; seq++) {
        const vh_audit_entry *entry = vh_audit_entry_at(audit, seq + 1);
        bool has_succeeded =
            vh_outcome_is_written(entry->outcome) || entry->outcome == VH_OUTCOME_READ;
        if (entry->call != call && has_succeeded && !entry->cut) {
            tell_of_call(agent, entry);
            told++;
        }
        call = entry->call;
    }
}

vh_text vh_offline_run(vh_agent *agent, vh_text sentence)
{
    vh_home *home = agent->home;
    /* The reply comes escaped, so quotes make it a JSON string. The last byte is kept for one. */
    vh_out reply = vh_out_buffer(agent->reply, sizeof agent->reply - 1);
    vh_emit(&reply, " '");
    vh_transaction transaction = vh_begin(home, VH_FROM_LANGUAGE);
    uint32_t since = home->audit.last;
    vh_intent_apply(agent->intent, &transaction, sentence, agent->out, &reply);
    agent->reply[reply.len] = '"';
    vh_text words = vh_chat_decode(agent, (vh_json){agent->reply + 1, reply.len});
    if (home->audit.last != since) {
        vh_turn_begin(agent, sentence);
        tell_of_calls(agent, since);
        vh_turn_end(agent, words);
    }
    vh_end(&transaction);
    return words;
}
