#include "agent/http.h"

#include "agent/reasoning.h"

#define UNTIL_CLOSE UINT32_MAX
#define MAX_LINE 64 /* enough of a line to know the status and the framing */

typedef struct {
    const vh_link *link;
    const vh_platform *clock;
    vh_idle_task idle_task;
    vh_out *body;
    vh_reasoning_filter filter;
    uint32_t deadline;
    int handle;
    int failure; /* the first one; after it, nothing is sent or received */
    int at, len; /* the unread part of `ahead` */
    char ahead[256];
    char line[MAX_LINE];
} exchange;

static void fail(exchange *x, int failure)
{
    if (failure < 0 && !x->failure) {
        x->failure = failure;
    }
}

static void expect(exchange *x, bool well_formed)
{
    fail(x, well_formed ? 0 : VH_HTTP_MALFORMED);
}

/* 0 if the exchange is over. A peer that never pauses meets the deadline here. */
static uint32_t time_left(exchange *x)
{
    uint32_t left = vh_ms_left(x->deadline, x->clock->now_ms(x->clock->context));
    fail(x, left ? 0 : VH_LINK_TIMEOUT);
    return x->failure ? 0 : left;
}

static void flush(exchange *x)
{
    uint32_t left;
    for (size_t done = 0; done < x->body->len && (left = time_left(x)) != 0;) {
        int sent = x->link->send(x->link->context, x->handle, x->body->buffer + done,
                                 x->body->len - done, left);
        fail(x, sent);
        done += sent > 0 ? (size_t)sent : 0;
    }
    vh_out_rewind(x->body, 0);
}

static void stage(void *context, const char *bytes, size_t len)
{
    exchange *x = context;
    for (size_t i = 0; i < len; i++) {
        if (x->body->len + 1 == x->body->size) {
            flush(x);
        }
        vh_out_raw(x->body, (vh_text){bytes + i, 1});
    }
}

static void send_request(exchange *x, const vh_http_request *request)
{
    vh_out measure = vh_out_counter(), out = vh_out_sink(stage, x);
    request->write_body(request->context, &measure);
    const vh_url *url = request->url;
    vh_emit(&out,
            "POST %s HTTP/1.1\r\nHost: %s:%u\r\nConnection: close\r\n"
            "Content-Type: application/json\r\nContent-Length: %u\r\n",
            url->path, url->host, (unsigned)url->port, (unsigned)measure.len);
    if (request->token[0]) {
        vh_emit(&out, "Authorization: Bearer %s\r\n", request->token);
    }
    vh_emit(&out, "\r\n");
    request->write_body(request->context, &out);
    flush(x);
}

static void do_other_work(exchange *x)
{
    uint32_t start = x->clock->now_ms(x->clock->context);
    fail(x, x->idle_task.run(x->idle_task.context) ? 0 : VH_LINK_BROKEN);
    x->deadline += x->clock->now_ms(x->clock->context) - start;
}

/* Fills `ahead`, and returns as the link's receive does. */
static int receive(exchange *x)
{
    for (uint32_t left; (left = time_left(x)) != 0;) {
        bool pauses = x->idle_task.run && left > VH_HTTP_PAUSE_MS;
        int count = x->link->receive(x->link->context, x->handle, x->ahead, sizeof x->ahead,
                                     pauses ? VH_HTTP_PAUSE_MS : left);
        if (pauses) {
            do_other_work(x);
        }
        if (!pauses || count != VH_LINK_TIMEOUT) {
            return count;
        }
    }
    return x->failure;
}

/* False after a failure. The peer's closing is one, unless `may_end`. */
static bool read_byte(exchange *x, char *byte, bool may_end)
{
    if (x->at == x->len) {
        x->at = 0;
        x->len = receive(x);
        fail(x, x->len || may_end ? x->len : VH_LINK_BROKEN);
    }
    if (x->failure || x->len == 0) {
        return false;
    }
    *byte = x->ahead[x->at++];
    return true;
}

/* The start of the next line, trimmed; empty after a failure. */
static vh_text read_line(exchange *x)
{
    size_t len = 0;
    for (char byte; read_byte(x, &byte, false) && byte != '\n';) {
        if (len < MAX_LINE) {
            x->line[len++] = byte;
        }
    }
    return vh_text_trim((vh_text){x->line, x->failure ? 0 : len});
}

static void read_body(exchange *x, uint32_t count)
{
    for (char byte; count && read_byte(x, &byte, count == UNTIL_CLOSE);) {
        if (x->body->len || !vh_is_blank(byte)) {
            vh_reasoning_filter_put(&x->filter, x->body, byte);
        }
        fail(x, x->body->overflow ? VH_HTTP_TOO_LARGE : 0);
        if (count != UNTIL_CLOSE) {
            count--;
        }
    }
}

static uint32_t read_chunk_size(exchange *x)
{
    vh_text line = read_line(x);
    vh_text digits = vh_text_trim(vh_text_until(&line, ';'));
    uint32_t size = 0;
    expect(x, digits.len);
    for (size_t i = 0; i < digits.len; i++) {
        int digit = vh_hex_digit(digits.at[i]);
        expect(x, digit >= 0 && size >> 24 == 0);
        size = size << 4 | (uint32_t)digit;
    }
    return x->failure ? 0 : size;
}

static void read_chunks(exchange *x)
{
    for (uint32_t size; (size = read_chunk_size(x)) != 0;) {
        read_body(x, size);
        expect(x, !read_line(x).len);
    }
}

static uint32_t read_status(exchange *x)
{
    vh_text line = read_line(x);
    uint32_t status = 0;
    bool ok = vh_list_prefix("HTTP/1.", vh_text_word(&line)) &&
              vh_text_number(vh_text_word(&line), &status) && status >= 100 && status < 600;
    expect(x, ok);
    return status;
}

/* Reads one reply, which may be an interim one, and returns its status. */
static uint32_t read_reply(exchange *x)
{
    uint32_t status = read_status(x), length = UNTIL_CLOSE;
    bool chunked = false;
    for (vh_text line; (line = read_line(x)).len;) {
        vh_text name = vh_text_until(&line, ':');
        if (vh_text_is(name, "content-length")) {
            expect(x, vh_text_number(vh_text_trim(line), &length));
        }
        if (vh_text_is(name, "transfer-encoding")) {
            chunked = true;
        }
    }
    if (status < 200 || status == 204) {
        return status;
    }
    if (chunked) {
        read_chunks(x);
    } else {
        read_body(x, length);
    }
    return status;
}

int vh_http_exchange(const vh_link *link, const vh_platform *clock, const vh_http_request *request,
                     vh_out *body)
{
    exchange x = {.link = link, .clock = clock, .idle_task = request->idle_task, .body = body};
    x.deadline = clock->now_ms(clock->context) + request->timeout_ms;
    x.handle =
        link->open(link->context, request->url->host, request->url->port, request->timeout_ms);
    if (x.handle < 0) {
        return x.handle;
    }
    send_request(&x, request);
    if (x.failure == VH_LINK_BROKEN) {
        x.failure = 0; /* a server may refuse a request, and say why, before it has all of it */
    }
    uint32_t status;
    do {
        status = read_reply(&x);
    } while (status < 200 && !x.failure);
    link->close(link->context, x.handle);
    return x.failure ? x.failure : (int)status;
}

const char *vh_http_failure(int failure)
{
    switch (failure) {
    case VH_LINK_TIMEOUT:
        return "timed out";
    case VH_LINK_REFUSED:
        return "connection refused";
    case VH_LINK_NO_NETWORK:
        return "guest has no network";
    case VH_LINK_BAD_HOST:
        return "host unknown or not allowed";
    case VH_HTTP_MALFORMED:
        return "not valid HTTP";
    case VH_HTTP_TOO_LARGE:
        return "reply too large";
    default:
        return "connection closed early";
    }
}
