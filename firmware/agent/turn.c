#include "agent/turn.h"

static void remember(vh_agent *agent, const char *role, vh_text words)
{
    vh_out history = vh_history_writer(&agent->history);
    vh_emit(&history, ",{'role':'%s','content':'%.*s'}", role, VH_TEXT_ARGS(words));
}

void vh_turn_begin(vh_agent *agent, vh_text request)
{
    if (agent->ran) {
        vh_turn_end(agent, VH_TEXT("(interrupted)"));
    }
    agent->changed = (vh_set){0};
    vh_text_copy(request, agent->request, sizeof agent->request);
    remember(agent, "user", request);
}

void vh_turn_end(vh_agent *agent, vh_text answer)
{
    remember(agent, "assistant", answer);
    vh_history_end_turn(&agent->history);
    agent->ran = false;
    agent->asked_back = false;
}
