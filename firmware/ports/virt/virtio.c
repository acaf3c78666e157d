#include "ports/virt/virtio.h"

#include "base/link.h"
#include "ports/virt/board.h"

#define SLOTS 32
#define FIRST_INTERRUPT 48
#define DEVICE(offset) BOARD_REGISTER(0x0A000000 + 0x200 * slot + (offset))
#define VERSION DEVICE(0x04)
#define DEVICE_ID DEVICE(0x08)
#define GUEST_PAGE_SIZE DEVICE(0x28)
#define QUEUE_SEL DEVICE(0x30)
#define QUEUE_NUM DEVICE(0x38)
#define QUEUE_ALIGN DEVICE(0x3C)
#define QUEUE_PFN DEVICE(0x40)
#define QUEUE_NOTIFY DEVICE(0x50)
#define INTERRUPT_STATUS DEVICE(0x60)
#define INTERRUPT_ACK DEVICE(0x64)
#define STATUS DEVICE(0x70)

#define LEGACY 1
#define CONSOLE 3
#define STATUS_DRIVER 3 /* with ACKNOWLEDGE */
#define STATUS_DRIVER_OK 4
#define FLAG_NEXT 1
#define FLAG_DEVICE_WRITES 2

#define PAGE 64 /* the driver chooses it, and a small one wastes no memory on padding */
#define QUEUE_SIZE 2

enum { RECEIVE, TRANSMIT };

typedef struct {
    uint64_t address;
    uint32_t len;
    uint16_t flags, next;
} descriptor;

/* One chain is in flight at a time. It starts at descriptor 0, so the available ring stays 0. */
typedef struct {
    descriptor table[QUEUE_SIZE];
    struct {
        uint16_t flags, index, ring[QUEUE_SIZE];
    } available;
    _Alignas(PAGE) struct {
        uint16_t flags, index;
        struct {
            uint32_t id, len;
        } ring[QUEUE_SIZE];
    } used;
} queue;

static unsigned slot;
static volatile queue queues[2];
static volatile uint8_t inbox[512];
static uint32_t inbox_at;

static void submit(unsigned which)
{
    __asm__ volatile("dsb sy" ::: "memory");
    queues[which].available.index++;
    __asm__ volatile("dsb sy" ::: "memory");
    QUEUE_NOTIFY = which;
}

static bool is_done(unsigned which)
{
    return queues[which].used.index == queues[which].available.index;
}

static bool await(unsigned which, uint32_t deadline_ms)
{
    while (!is_done(which)) {
        if (!vh_ms_left(deadline_ms, board_now_ms())) {
            return false;
        }
        INTERRUPT_ACK = INTERRUPT_STATUS;
        if (!is_done(which)) { /* that may have been the very interrupt to wait for */
            board_sleep(FIRST_INTERRUPT + slot, deadline_ms);
        }
    }
    __asm__ volatile("dmb sy" ::: "memory");
    return true;
}

bool virtio_init(void)
{
    for (slot = 0; DEVICE_ID != CONSOLE || VERSION != LEGACY;) {
        if (++slot == SLOTS) {
            return false;
        }
    }
    STATUS = 0;
    STATUS = STATUS_DRIVER;
    GUEST_PAGE_SIZE = PAGE;
    for (unsigned which = RECEIVE; which <= TRANSMIT; which++) {
        QUEUE_SEL = which;
        QUEUE_NUM = QUEUE_SIZE;
        QUEUE_ALIGN = PAGE;
        QUEUE_PFN = (uint32_t)((uintptr_t)&queues[which] / PAGE);
    }
    STATUS = STATUS_DRIVER | STATUS_DRIVER_OK;
    queues[RECEIVE].table[0] = (descriptor){(uintptr_t)inbox, sizeof inbox, FLAG_DEVICE_WRITES, 0};
    submit(RECEIVE);
    return true;
}

bool virtio_write(vh_text head, vh_text tail, uint32_t deadline_ms)
{
    volatile descriptor *table = queues[TRANSMIT].table;
    table[0] = (descriptor){(uintptr_t)head.at, (uint32_t)head.len, tail.len ? FLAG_NEXT : 0, 1};
    table[1] = (descriptor){(uintptr_t)tail.at, (uint32_t)tail.len, 0, 0};
    submit(TRANSMIT);
    return await(TRANSMIT, deadline_ms);
}

/* Gives the inbox back to the device once all of it has been read. */
static bool has_byte(void)
{
    volatile queue *in = &queues[RECEIVE];
    while (is_done(RECEIVE)) {
        __asm__ volatile("dmb sy" ::: "memory");
        if (inbox_at < in->used.ring[(in->used.index - 1u) % QUEUE_SIZE].len) {
            return true;
        }
        inbox_at = 0;
        submit(RECEIVE);
    }
    return false;
}

int virtio_read(uint32_t deadline_ms)
{
    while (!has_byte()) {
        if (!await(RECEIVE, deadline_ms)) {
            return -1;
        }
    }
    return inbox[inbox_at++];
}

bool virtio_await_byte(uint32_t deadline_ms)
{
    while (!has_byte()) {
        if (board_has_input() || !vh_ms_left(deadline_ms, board_now_ms())) {
            return false;
        }
        INTERRUPT_ACK = INTERRUPT_STATUS;
        if (!is_done(RECEIVE)) {
            board_sleep_or_input(FIRST_INTERRUPT + slot, deadline_ms);
        }
    }
    return true;
}
