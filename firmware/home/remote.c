#include "home/remote.h"

#include "home/home.h"

#if VH_WITH_REMOTE

#define READ_MS 1024   /* for all but a write */
#define WRITE_MS 6144  /* the gateway waits five seconds at most */
#define PAUSE_FACTOR 4 /* a host that hangs takes a fifth of the time; a refusal costs nothing */
#define PATIENCE (120 * VH_TICKS_PER_SECOND) /* after this, a match is somebody else's doing */

/* Sends the question in `line`, and puts the answer in its place. Returns its length, or 0. */
static size_t exchange(vh_remote *remote, char *line, size_t len, uint32_t timeout_ms)
{
    const vh_link *link = remote->link;
    if (!remote->connected) {
        remote->handle = link->open(link->context, remote->host, (uint16_t)remote->port, READ_MS);
        if (remote->handle < 0) {
            return 0;
        }
    }
    /* The last line has been answered, so a link that takes only a part of this one has failed. */
    remote->connected = link->send(link->context, remote->handle, line, len, READ_MS) == (int)len;
    for (size_t at = 0; remote->connected;) {
        int count = link->receive(link->context, remote->handle, line + at, VH_REMOTE_LINE - at,
                                  timeout_ms);
        at += (size_t)count;
        if (count > 0 && line[at - 1] == '\n') {
            return at;
        }
        remote->connected = count > 0 && at < VH_REMOTE_LINE;
    }
    link->close(link->context, remote->handle);
    return 0;
}

bool vh_remote_ask(vh_home *home, unsigned device, vh_state *state, unsigned fields)
{
    vh_remote *remote = &home->remote;
    unsigned kind = home->layout->devices[device].kind;
    uint32_t start = home->platform.now_ms(home->platform.context);
    if (!remote->port || start - remote->failed_ms < remote->pause_ms) {
        return false;
    }
    char line[VH_REMOTE_LINE];
    vh_out out = vh_out_buffer(line, sizeof line);
    vh_emit(&out, "%s ", remote->token);
    vh_layout_emit(&out, VH_PATH, home->layout, VH_BIT(device));
    vh_emit(&out, " {");
    vh_state_emit(&out, kind, state, fields);
    vh_emit(&out, "}\n");
    vh_text answer = {line, exchange(remote, line, out.len, fields ? WRITE_MS : READ_MS)};
    if (!answer.len) {
        remote->failed_ms = home->platform.now_ms(home->platform.context);
        remote->pause_ms = (remote->failed_ms - start) * PAUSE_FACTOR;
    }
    bool ok = vh_text_is(vh_text_word(&answer), "ok");
    *state = (vh_state){{VH_UNKNOWN, VH_UNKNOWN, VH_UNKNOWN, VH_UNKNOWN}};
    while (answer.len) { /* singly, as a real value may lie outside what can be asked for */
        vh_state_read(kind, vh_text_word(&answer), state, NULL);
    }
    return ok;
}

void vh_remote_tick(vh_home *home, vh_out *out)
{
    for (unsigned device = 0; device < VH_MAX_DEVICES; device++) {
        vh_awaited *awaited = &home->remote.awaited.of[device];
        vh_state state;
        if (home->clock - awaited->since > PATIENCE) {
            awaited->fields = 0;
        }
        if (awaited->fields && vh_home_read(home, device, &state) &&
            !(vh_state_diff(&awaited->want, &state) & awaited->fields)) {
            static const vh_call late = {{"late", 4}, {"{}", 2}};
            awaited->fields = 0;
            home->recent_causes |= (uint8_t)VH_BIT(awaited->origin);
            home->audit.calls++;
            vh_audit_entry *entry = vh_audit_add(&home->audit, awaited->origin, &late);
            entry->outcome = VH_OUTCOME_CONFIRMED;
            entry->device = (uint8_t)device;
            entry->has_states = true;
            entry->before = home->before[device];
            entry->after = state;
            vh_emit(out, "{'event':'confirmed'");
            vh_layout_emit_place(out, home->layout, device);
            vh_emit(out, "}\n");
        }
    }
}

#endif
