#include "drivers/gateway.h"

#include "drivers/support.h"

#define READ_MS 1000   /* for all but "wait" */
#define WAIT_MS 6000   /* the host waits five seconds at most */
#define PAUSE_FACTOR 4 /* a host that hangs takes a fifth of the time; a refusal costs nothing */

static const vh_part gateway_part;

static uint32_t now_ms(const vh_gateway *gateway)
{
    const vh_platform *platform = &gateway->home->platform;
    return platform->now_ms(platform->context);
}

static void disconnect(vh_gateway *gateway)
{
    if (gateway->connected) {
        gateway->link->close(gateway->link->context, gateway->handle);
    }
    gateway->connected = false;
}

/* Without the host, no device can be reached. */
static void lose_host(vh_gateway *gateway)
{
    disconnect(gateway);
    gateway->revision = 0;
    VH_EACH (device, &gateway->devices) {
        vh_report_unreachable(&gateway->home->status[device].binding);
    }
}

/* Ends an exchange that began at `start_ms`, and has failed. */
static void fail(vh_gateway *gateway, uint32_t start_ms)
{
    lose_host(gateway);
    gateway->failed_ms = now_ms(gateway);
    gateway->pause_ms = (gateway->failed_ms - start_ms) * PAUSE_FACTOR;
}

static bool may_ask(const vh_gateway *gateway)
{
    return gateway->link && gateway->port != 0 &&
           now_ms(gateway) - gateway->failed_ms >= gateway->pause_ms;
}

/* Starts a question in the buffer, with the token. */
static vh_out start_question(vh_gateway *gateway)
{
    gateway->received = 0;
    gateway->consumed = 0;
    vh_out question = vh_out_buffer(gateway->buffer, sizeof gateway->buffer);
    vh_emit(&question, "%s ", gateway->token);
    return question;
}

static bool send_question(vh_gateway *gateway, const vh_out *question)
{
    const vh_link *link = gateway->link;
    if (!gateway->connected) {
        gateway->handle = link->open(link->context, gateway->host, gateway->port, READ_MS);
        gateway->connected = gateway->handle >= 0;
    }
    if (!gateway->connected || question->overflow) {
        return false;
    }
    for (vh_text rest = vh_out_text(question); rest.len > 0;) {
        int count = link->send(link->context, gateway->handle, rest.at, rest.len, READ_MS);
        if (count <= 0) {
            return false;
        }
        rest = vh_text_skip(rest, (size_t)count);
    }
    return true;
}

/* Moves the unread bytes to the start of the buffer, and receives more after them. */
static bool receive_more(vh_gateway *gateway, uint32_t timeout_ms)
{
    size_t unread = gateway->received - gateway->consumed;
    if (unread == sizeof gateway->buffer) {
        return false;
    }
    for (size_t i = 0; i < unread; i++) {
        gateway->buffer[i] = gateway->buffer[gateway->consumed + i];
    }
    const vh_link *link = gateway->link;
    int count = link->receive(link->context, gateway->handle, gateway->buffer + unread,
                              sizeof gateway->buffer - unread, timeout_ms);
    gateway->consumed = 0;
    gateway->received = count > 0 ? unread + (size_t)count : unread;
    return count > 0;
}

/* Receives the next line that is not empty. It is valid until the buffer is used again. */
static bool receive_line(vh_gateway *gateway, uint32_t deadline_ms, vh_text *line)
{
    for (;;) {
        vh_text unread = {gateway->buffer + gateway->consumed,
                          gateway->received - gateway->consumed};
        vh_text rest = unread;
        *line = vh_text_until(&rest, '\n');
        if (line->len < unread.len) {
            gateway->consumed += line->len + 1;
            if (line->len > 0) {
                return true;
            }
            continue;
        }
        uint32_t left_ms = vh_ms_left(deadline_ms, now_ms(gateway));
        if (left_ms == 0 || !receive_more(gateway, left_ms)) {
            return false;
        }
    }
}

/* Reads "field=value ...". What the device lacks, or the firmware cannot hold, stays unknown. */
static vh_state read_state(const vh_binding *binding, vh_text text)
{
    const vh_kind *kind = binding->device->kind;
    vh_state state = vh_state_unknown();
    while (text.len > 0) {
        vh_text word = vh_text_word(&text);
        unsigned field = vh_kind_field(kind, vh_text_until(&word, '='));
        int32_t value;
        if (field != VH_NONE && vh_field_read(&kind->fields[field], word, &value)) {
            state.value[field] = vh_driver_round(binding, field, value);
        }
    }
    return state;
}

/* Takes one line of the answer to "changes". */
static void report_change(vh_gateway *gateway, vh_text line)
{
    unsigned device = vh_set_single(vh_layout_find(&gateway->home->layout, vh_text_word(&line)));
    if (device == VH_NONE || !vh_set_has(&gateway->devices, device)) {
        return;
    }
    vh_binding *binding = &gateway->home->status[device].binding;
    if (vh_text_take(&line, "ok")) {
        vh_state state = read_state(binding, line);
        vh_report(binding, &state, binding->device->fields);
    } else {
        vh_report_unreachable(binding);
    }
}

static bool receive_changes(vh_gateway *gateway)
{
    vh_text line;
    /* The host lists a device once, so a longer answer is not the host's. */
    for (unsigned count = 0; count <= VH_MAX_DEVICES; count++) {
        if (!receive_line(gateway, now_ms(gateway) + READ_MS, &line)) {
            return false;
        }
        if (vh_text_take(&line, "end")) {
            /* The sign of a further change may have arrived together with this line. */
            gateway->is_behind |= gateway->consumed < gateway->received;
            return vh_text_number(line, &gateway->revision);
        }
        report_change(gateway, line);
    }
    return false;
}

static void fetch_changes(vh_gateway *gateway)
{
    uint32_t start_ms = now_ms(gateway);
    vh_out question = start_question(gateway);
    vh_emit(&question, "changes %u\n", (unsigned)gateway->revision);
    if (!send_question(gateway, &question) || !receive_changes(gateway)) {
        fail(gateway, start_ms);
    }
}

/* Whether there may be changes to fetch. It does not wait. */
static bool has_news(vh_gateway *gateway)
{
    if (!gateway->connected || gateway->is_behind) {
        gateway->is_behind = false;
        return true;
    }
    char sign;
    int count = gateway->link->receive(gateway->link->context, gateway->handle, &sign, 1, 0);
    if (count == VH_LINK_TIMEOUT) {
        return false;
    }
    if (count <= 0) {
        disconnect(gateway);
    }
    return true;
}

static bool is_in_use(const vh_gateway *gateway)
{
    return !vh_set_is_empty(gateway->devices) && may_ask(gateway);
}

vh_idle_wait vh_gateway_idle_wait(const vh_gateway *gateway)
{
    if (!gateway->connected || !is_in_use(gateway)) {
        return VH_WAIT_FOR_TICK;
    }
    return (vh_idle_wait){gateway->handle, gateway->is_behind ? 0 : VH_TICK_MS};
}

static void begin_transaction(vh_home *home, bool tick)
{
    vh_gateway *gateway = vh_home_part_context(home, &gateway_part);
    if (is_in_use(gateway) && (!tick || has_news(gateway))) {
        fetch_changes(gateway);
    }
}

static void emit_write(vh_out *out, const vh_binding *binding, const vh_state *wanted,
                       vh_bits fields)
{
    const vh_kind *kind = binding->device->kind;
    vh_emit(out, "set {'device':'");
    vh_layout_emit_path(out, &binding->home->layout, binding->index);
    vh_emit(out, "','fields':{");
    vh_state_emit(out, kind, wanted, fields);
    vh_emit(out, "},'steps':{");
    VH_EACH_FIELD (field, fields) {
        if (!kind->fields[field].choices) {
            vh_emit(out, ",'%s':", kind->fields[field].label.id);
            vh_number_emit(out, binding->device->ranges[field].step, 0);
        }
    }
    vh_emit(out, "}}\n");
}

/* Asks a question whose answer is one line. False if the host is lost. */
static bool ask(vh_gateway *gateway, const vh_out *question, uint32_t timeout_ms, vh_text *answer)
{
    uint32_t start_ms = now_ms(gateway);
    if (!send_question(gateway, question) ||
        !receive_line(gateway, now_ms(gateway) + timeout_ms, answer)) {
        fail(gateway, start_ms);
        return false;
    }
    return true;
}

static vh_write_result write_device(vh_binding *binding, const vh_state *wanted, vh_bits fields)
{
    vh_gateway *gateway = binding->shared;
    vh_out question = start_question(gateway);
    emit_write(&question, binding, wanted, fields);
    vh_text answer;
    bool is_sent = may_ask(gateway) && ask(gateway, &question, READ_MS, &answer);
    return (vh_write_result){is_sent ? VH_WRITE_SENT : VH_WRITE_UNREACHABLE, NULL};
}

static vh_write_result wait_for_device(vh_binding *binding, const vh_state *wanted, vh_bits fields)
{
    vh_gateway *gateway = binding->shared;
    vh_out question = start_question(gateway);
    vh_emit(&question, "wait ");
    vh_layout_emit_path(&question, &binding->home->layout, binding->index);
    vh_emit(&question, "\n");
    vh_text answer;
    if (!gateway->connected || !ask(gateway, &question, WAIT_MS, &answer)) {
        return (vh_write_result){VH_WRITE_UNREACHABLE, NULL};
    }
    uint32_t revision;
    bool is_current =
        vh_text_number(vh_text_word(&answer), &revision) && revision == gateway->revision;
    bool accepted = vh_text_is(vh_text_word(&answer), "ok");
    vh_text_copy(answer, gateway->reason, sizeof gateway->reason);
    gateway->is_behind = true; /* only after "changes" does the host give a sign */
    if (!is_current) {
        fetch_changes(gateway);
    }

    if (!accepted && gateway->reason[0] != '\0') {
        return (vh_write_result){VH_WRITE_REFUSED, gateway->reason};
    }
    const vh_state *state = vh_home_state(binding->home, binding->index);
    if (!accepted || !state) {
        return (vh_write_result){VH_WRITE_UNREACHABLE, NULL};
    }
    bool confirmed = (vh_state_diff(state, wanted) & fields) == 0;
    return (vh_write_result){confirmed ? VH_WRITE_DONE : VH_WRITE_UNDER_WAY, NULL};
}

/* The device's state comes with those of all the others, when the next transaction begins. */
static const char *open_device(vh_binding *binding)
{
    vh_gateway *gateway = binding->shared;
    vh_set_add(&gateway->devices, binding->index);
    gateway->revision = 0;
    gateway->is_behind = true;
    return NULL;
}

static void close_device(vh_binding *binding)
{
    vh_gateway *gateway = binding->shared;
    vh_set_remove(&gateway->devices, binding->index);
}

static vh_outcome set_gateway(const vh_transaction *transaction, vh_text arguments, vh_out *out)
{
    vh_gateway *gateway = vh_home_part_context(transaction->home, &gateway_part);
    vh_text host = vh_text_word(&arguments);
    uint32_t port;
    bool has_port = vh_text_number(vh_text_word(&arguments), &port) && port <= UINT16_MAX;
    if (!has_port || host.len >= sizeof gateway->host || arguments.len >= sizeof gateway->token) {
        vh_refuse_usage(out, "home_gateway <host> <port> <token>");
        return VH_OUTCOME_READ; /* like every other outcome here, so that no token is audited */
    }
    lose_host(gateway);
    gateway->pause_ms = 0;
    gateway->port = (uint16_t)port;
    vh_text_copy(host, gateway->host, sizeof gateway->host);
    vh_text_copy(arguments, gateway->token, sizeof gateway->token);
    vh_emit(out, VH_OK "}");
    return VH_OUTCOME_READ;
}

static const vh_command commands[] = {
    {.name = "home_gateway", .run = set_gateway},
    /* Not on openvela, whose agent has a command of this name. */
    {.name = "set_gateway", .run = set_gateway},
    {.name = NULL},
};

static const vh_part gateway_part = {
    .name = "remote",
    .commands = commands,
    .begin = begin_transaction,
};

static const vh_driver gateway_driver = {
    .name = "remote",
    .open = open_device,
    .write = write_device,
    .close = close_device,
    .wait = wait_for_device,
};

void vh_gateway_add(vh_gateway *gateway, vh_home *home)
{
    *gateway = (vh_gateway){.home = home};
    vh_home_add_driver(home, &gateway_driver, gateway);
    vh_home_add_part(home, &gateway_part, gateway);
}

void vh_gateway_set_link(vh_gateway *gateway, const vh_link *link)
{
    gateway->link = link;
    gateway->connected = false;
}
