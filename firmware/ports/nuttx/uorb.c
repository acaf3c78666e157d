/*
 * The driver `uorb`: a sensor topic for each field, such as sensor_temp0. A sample is a timestamp
 * and then floats. The field takes the first float, or with sensor_baro0:1 the one after it.
 *
 * A topic may be advertised after the home is defined. Its field is unknown until the first sample.
 */
#include "ports/nuttx/drivers.h"

#if defined(CONFIG_BUILD_FLAT) && defined(CONFIG_SENSORS)

#include <errno.h>
#include <fcntl.h>
#include <nuttx/sensors/ioctl.h>
#include <nuttx/sensors/sensor.h>

#include "drivers/support.h"
#include "ports/nuttx/nodes.h"

#define MAX_VALUES 14
#define MAX_BACKLOG 32 /* samples that one poll takes from a topic's queue */

typedef struct {
    uint64_t timestamp;
    float values[MAX_VALUES];
} sample;

/* Reads a field's option, "topic" or "topic:position". False if it is missing or wrong. */
static bool read_option(const vh_binding *binding, unsigned field, vh_text *topic,
                        uint32_t *position)
{
    vh_text option = vh_driver_option(binding, binding->device->kind->fields[field].label.id);
    *topic = vh_text_until(&option, ':');
    *position = 0;
    bool has_position = option.len == 0 || vh_text_number(option, position);
    return topic->len > 0 && has_position && *position < MAX_VALUES;
}

/* Takes the newest sample. Returns its size, or a negative error number. */
static ssize_t read_newest(vh_node *topic, sample *newest)
{
    struct sensor_state_s state;
    int failure = file_ioctl(&topic->file, SNIOC_GET_STATE, (unsigned long)(uintptr_t)&state);
    if (failure < 0) {
        return failure;
    }
    if (state.esize > sizeof *newest) {
        return -EMSGSIZE;
    }
    ssize_t size = 0;
    bool has_more = true;
    for (unsigned count = 0; has_more && size >= 0 && count < MAX_BACKLOG; count++) {
        size = file_read(&topic->file, newest, state.esize);
        has_more = false;
        file_ioctl(&topic->file, SNIOC_UPDATED, (unsigned long)(uintptr_t)&has_more);
    }
    return size;
}

/* uORB publishes floats, so this is the one place where the firmware has any. */
static int32_t to_thousandths(float value)
{
    const double limit = VH_NUMBER_LIMIT;
    double scaled = (double)value * VH_ONE;
    if (scaled >= -limit && scaled <= limit) {
        return (int32_t)(scaled < 0 ? scaled - 0.5 : scaled + 0.5);
    }
    return VH_UNKNOWN; /* also if it is not a number */
}

static void poll_topic(vh_binding *binding, vh_node *topic)
{
    if (!vh_node_open(topic, O_RDONLY | O_NONBLOCK)) {
        return;
    }
    sample newest;
    ssize_t size = read_newest(topic, &newest);
    if (size == 0 || size == -ENODATA || size == -EAGAIN) {
        return;
    }
    vh_text name;
    uint32_t position;
    read_option(binding, topic->field, &name, &position);
    size_t needed = offsetof(sample, values) + (position + 1) * sizeof(float);
    int32_t value = size >= (ssize_t)needed ? to_thousandths(newest.values[position]) : VH_UNKNOWN;

    vh_state state = vh_state_unknown();
    if (value != VH_UNKNOWN) {
        state.value[topic->field] = vh_driver_round(binding, topic->field, value);
    }
    vh_report(binding, &state, VH_BIT(topic->field));
}

static void poll_topics(vh_binding *binding)
{
    for (vh_node *topic = binding->context; topic; topic = topic->next) {
        poll_topic(binding, topic);
    }
}

static const char *add_topic(vh_binding *binding, unsigned index)
{
    const vh_field *field = &binding->device->kind->fields[index];
    vh_text topic;
    uint32_t position;
    if (field->choices || !field->read_only || !read_option(binding, index, &topic, &position)) {
        return "With uorb, each field must be a read-only number with a topic, as in "
               "{humidity: sensor_humi0}. Name the device's other fields under `lacks`.";
    }
    return vh_node_add(binding, index, "/dev/uorb/", topic);
}

static const char *open_device(vh_binding *binding)
{
    if (!vh_driver_options_are_known(binding, "")) {
        return "The options of uorb are the device's fields. Remove any other.";
    }
    VH_EACH_FIELD (field, binding->device->fields) {
        const char *problem = add_topic(binding, field);
        if (problem) {
            vh_nodes_release(binding);
            return problem;
        }
    }
    poll_topics(binding);
    return NULL;
}

const vh_driver vh_uorb_driver = {
    .name = "uorb",
    .open = open_device,
    .poll = poll_topics,
    .close = vh_nodes_release,
};

#endif
