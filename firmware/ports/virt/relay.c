#include "ports/virt/relay.h"

#include "ports/virt/board.h"
#include "ports/virt/virtio.h"

#define MAX_PAYLOAD 4096
#define GRACE_MS 3000    /* the relay keeps each time-out; this is for a relay that is gone */
#define STORAGE_MS 30000 /* for the host's disk */
#define START 0xC0
#define ESCAPE 0xDB
#define FLIP 0x20

enum {
    HELLO,
    OPEN,
    DATA,
    READ,
    CLOSE,
    STORAGE,
    SLOT_OPEN,
    SLOT_READ,
    SLOT_WRITE,
    SLOT_CLOSE,
    BACK_UP,
    WATCH
};

/* Both are little-endian, as the machine is. */
typedef struct {
    uint8_t kind, tag;
    uint16_t subject; /* the port to OPEN, a slot, or a connection */
    uint16_t len;     /* of the payload */
    uint16_t room;    /* for the answer's payload */
    uint32_t timeout_ms;
} request;

typedef struct {
    uint8_t kind, tag;
    int16_t result;
} answer;

/* Waits for the answer to `asked`, passing over late ones and what a reset left of one. */
static int await_answer(const request *asked, char *payload, uint32_t deadline)
{
    answer head = {0};
    size_t at = 0;
    bool in_frame = false;
    for (int byte, flip = 0; (byte = virtio_read(deadline)) >= 0;
         flip = byte == ESCAPE ? FLIP : 0) {
        if (byte == START) {
            in_frame = true;
            at = 0;
        }
        if (!in_frame || byte == START || byte == ESCAPE) {
            continue;
        }
        *(at < sizeof head ? (char *)&head + at : payload + (at - sizeof head)) =
            (char)(byte ^ flip);
        if (++at < sizeof head) {
            continue;
        }
        size_t len = (head.kind == READ || head.kind == SLOT_READ) && head.result > 0
                         ? (size_t)head.result
                         : 0;
        in_frame = head.kind == asked->kind && head.tag == asked->tag && len <= asked->room;
        if (in_frame && at == sizeof head + len) {
            return head.result;
        }
    }
    return VH_LINK_NO_NETWORK;
}

/* Gives the request its tag, and sends it. */
static bool ask(request *asked, const char *sent, uint32_t deadline)
{
    static uint8_t tag;
    asked->tag = ++tag;
    vh_text head = {(const char *)asked, sizeof *asked};
    return virtio_write(head, (vh_text){sent, asked->len}, deadline);
}

static int call(request asked, const char *sent, char *received)
{
    uint32_t deadline = board_now_ms() + asked.timeout_ms + GRACE_MS;
    if (!ask(&asked, sent, deadline)) {
        return VH_LINK_NO_NETWORK;
    }
    return await_answer(&asked, received, deadline);
}

void relay_watch(int handle, uint32_t timeout_ms)
{
    request asked = {.kind = WATCH, .subject = (uint16_t)handle, .timeout_ms = timeout_ms};
    uint32_t deadline = board_now_ms() + timeout_ms + GRACE_MS;
    if (ask(&asked, "", deadline) && virtio_await_byte(deadline)) {
        await_answer(&asked, NULL, deadline);
    } else { /* any new request ends the relay's wait, and this one takes both answers away */
        asked.timeout_ms = 0;
        call(asked, "", NULL);
    }
}

static uint16_t capped(size_t len)
{
    return len < MAX_PAYLOAD ? (uint16_t)len : MAX_PAYLOAD;
}

static bool greet(void)
{
    static bool has_device, greeted;
    has_device = has_device || virtio_init();
    greeted = greeted || (has_device && call((request){.kind = HELLO}, "", NULL) == 0);
    return greeted;
}

static int link_open(void *context, const char *host, uint16_t port, uint32_t timeout_ms)
{
    (void)context;
    if (!greet()) {
        return VH_LINK_NO_NETWORK;
    }
    return call((request){OPEN, 0, port, capped(vh_text_of(host).len), 0, timeout_ms}, host, NULL);
}

static int link_send(void *context, int handle, const char *bytes, size_t len, uint32_t timeout_ms)
{
    (void)context;
    return call((request){DATA, 0, (uint16_t)handle, capped(len), 0, timeout_ms}, bytes, NULL);
}

static int link_receive(void *context, int handle, char *bytes, size_t size, uint32_t timeout_ms)
{
    (void)context;
    return call((request){READ, 0, (uint16_t)handle, 0, capped(size), timeout_ms}, "", bytes);
}

static void link_close(void *context, int handle)
{
    (void)context;
    call((request){.kind = CLOSE, .subject = (uint16_t)handle}, "", NULL);
}

vh_link relay_link(void)
{
    return (vh_link){link_open, link_send, link_receive, link_close, NULL};
}

/* The open slot. Its bytes cross the relay a block at a time. */
typedef struct {
    bool writing, failed;
    int at, len;
    char block[MAX_PAYLOAD];
} slot_buffer;

static int ask_storage(uint8_t kind, unsigned subject, slot_buffer *own)
{
    request asked = {kind, 0, (uint16_t)subject, 0, 0, STORAGE_MS};
    asked.len = kind == SLOT_WRITE ? (uint16_t)own->len : 0;
    asked.room = kind == SLOT_READ ? MAX_PAYLOAD : 0;
    return call(asked, own->block, own->block);
}

static vh_slot_status open_slot(void *context, unsigned slot, bool writing)
{
    slot_buffer *own = context;
    own->writing = writing;
    own->failed = false;
    own->at = own->len = 0;
    int status = ask_storage(SLOT_OPEN, writing ? VH_SLOTS + slot : slot, own);
    return status < 0 ? VH_SLOT_FAILED : (vh_slot_status)status;
}

static int read_byte(void *context)
{
    slot_buffer *own = context;
    if (own->at == own->len) {
        own->at = 0;
        own->len = ask_storage(SLOT_READ, 0, own);
    }
    return own->at < own->len ? (uint8_t)own->block[own->at++] : -1;
}

static void flush(slot_buffer *own)
{
    own->failed |= ask_storage(SLOT_WRITE, 0, own) < 0;
    own->len = 0;
}

static void write_byte(void *context, char byte)
{
    slot_buffer *own = context;
    own->block[own->len++] = byte;
    if (own->len == MAX_PAYLOAD) {
        flush(own);
    }
}

static bool close_slot(void *context)
{
    slot_buffer *own = context;
    if (own->writing) {
        flush(own);
    }
    return ask_storage(SLOT_CLOSE, 0, own) == 0 && !own->failed;
}

static unsigned back_up(void *context)
{
    int number = ask_storage(BACK_UP, 0, context);
    return number > 0 ? (unsigned)number : 0;
}

bool relay_storage(vh_storage *storage)
{
    static slot_buffer own;
    *storage = (vh_storage){open_slot, read_byte, write_byte, close_slot, back_up, &own};
    return greet() && ask_storage(STORAGE, 0, &own) > 0;
}
