/* An agent whose link plays back given bytes, and whose clock moves only while that link waits. */
#ifndef AGENT_FAKE_LINK_H
#define AGENT_FAKE_LINK_H

#include "agent/agent_commands.h"
#include "base/json.h"
#include "harness/fixture.h"

#define NEXT_CONNECTION '\f' /* separates the replies in a script */
#define KEY "made-up-token"

static fixture rig;
static vh_intent intent;
static vh_agent agent;

static struct {
    vh_text script, reply;
    size_t piece;      /* the most that one send or receive moves */
    uint32_t delay_ms; /* before each piece of a reply */
    uint32_t now_ms;
    bool open;
    size_t sent_len;
    char sent[2 * VH_AGENT_HISTORY_SIZE];
} fake;

static uint32_t fake_now(void *context)
{
    (void)context;
    return fake.now_ms;
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static int fake_open(void *context, const char *host, uint16_t port, uint32_t timeout_ms)
{
    CHECK(context == &fake && host[0] && port && timeout_ms && !fake.open && !rig.locked);
    fake.reply = vh_text_until(&fake.script, NEXT_CONNECTION);
    fake.sent_len = 0;
    fake.open = fake.reply.len;
    return fake.open ? 7 : VH_LINK_REFUSED;
}

static int fake_send(void *context, int handle, const char *bytes, size_t len, uint32_t timeout_ms)
{
    CHECK(context == &fake && handle == 7 && len && timeout_ms && fake.open);
    len = least(len, fake.piece);
    CHECK(fake.sent_len + len < sizeof fake.sent);
    memcpy(fake.sent + fake.sent_len, bytes, len);
    fake.sent_len += len;
    return (int)len;
}

static int fake_receive(void *context, int handle, char *bytes, size_t size, uint32_t timeout_ms)
{
    CHECK(context == &fake && handle == 7 && size && timeout_ms && fake.open);
    fake.now_ms += (uint32_t)least(fake.delay_ms, timeout_ms);
    if (fake.delay_ms > timeout_ms) {
        return VH_LINK_TIMEOUT;
    }
    size = least(least(size, fake.piece), fake.reply.len);
    memcpy(bytes, fake.reply.at, size);
    fake.reply = vh_text_skip(fake.reply, size);
    return (int)size;
}

/* Whatever came before, a request is valid JSON of the stated length. */
static void fake_close(void *context, int handle)
{
    CHECK(context == &fake && handle == 7 && fake.open);
    fake.open = false;
    fake.sent[fake.sent_len] = '\0';
    vh_text body = vh_text_of(strstr(fake.sent, "\r\n\r\n") + 4);
    CHECK(strtoul(strstr(fake.sent, "Length:") + 7, NULL, 10) == body.len);
    CHECK(vh_json_type_of(vh_json_parse(body)) == VH_JSON_OBJECT);
}

static void fake_start(vh_out *out, vh_text script, size_t piece, uint32_t delay_ms)
{
    fake.script = script;
    fake.piece = piece;
    fake.delay_ms = delay_ms;
    fake.now_ms = UINT32_MAX - 1000; /* about to wrap */
    fixture_start(&rig);
    rig.system.home.platform.now_ms = fake_now;
    intent = (vh_intent){0};
    vh_link link = {fake_open, fake_send, fake_receive, fake_close, &fake};
    vh_agent_init(&agent, &rig.system.home, &intent, out, link);
    vh_agent_run(&agent, vh_text_of("set_llm http://localhost stand-in " KEY));
}

#endif
