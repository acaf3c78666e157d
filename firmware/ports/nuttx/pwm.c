/*
 * The driver `pwm`: one number sets the duty cycle, from none at 0 to all at its maximum. If the
 * device has a power field too, off stops the pulses and the number is kept.
 *
 * NuttX opens a PWM device with no pulses, and stops them when it is closed.
 */
#include "ports/nuttx/drivers.h"

#if defined(CONFIG_BUILD_FLAT) && defined(CONFIG_PWM)

#include <fcntl.h>
#include <nuttx/timers/pwm.h>

#include "drivers/support.h"
#include "ports/nuttx/nodes.h"

#define FULL_DUTY 65535 /* NuttX counts in 65536ths of the period */
#define USUAL_FREQUENCY 1000
#define USUAL_CHANNEL 1
#define HOW_TO_BIND                                                                                \
    "With pwm, one number that can be set needs a node, as in {brightness: /dev/pwm0}. Name all "  \
    "other fields but the power under `lacks`."

/* The number that an option gives, `usual` if it is left out, or 0 if it is not a number. */
static uint32_t number_option(const vh_binding *binding, const char *key, uint32_t usual)
{
    vh_text text = vh_driver_option(binding, key);
    uint32_t number = usual;
    return text.len == 0 || vh_text_number(text, &number) ? number : 0;
}

/* The device's only field beside its power, or VH_NONE. */
static unsigned level_field(const vh_device *device)
{
    unsigned level = VH_NONE;
    VH_EACH_FIELD (field, device->fields) {
        if (device->kind->fields[field].role == VH_ROLE_POWER) {
            continue;
        }
        if (level != VH_NONE) {
            return VH_NONE;
        }
        level = field;
    }
    return level;
}

static const char *open_node(vh_binding *binding, unsigned level)
{
    const vh_field *field = &binding->device->kind->fields[level];
    vh_text path = vh_driver_option(binding, field->label.id);
    if (path.len == 0 || field->choices || field->read_only) {
        return HOW_TO_BIND;
    }
    vh_range range = binding->device->ranges[level];
    if (range.min < 0 || range.max <= 0) {
        return "A duty cycle cannot be negative. Give the field a range from 0 up.";
    }
    const char *problem = vh_node_add(binding, level, "", path);
    if (problem) {
        return problem;
    }
    vh_node *node = binding->context;
    if (vh_node_is_shared(node)) {
        return "Another device already has this PWM node. Give each a node of its own.";
    }
    struct pwm_info_s info;
    if (!vh_node_open(node, O_RDONLY) ||
        file_ioctl(&node->file, PWMIOC_GETCHARACTERISTICS, (unsigned long)(uintptr_t)&info) < 0) {
        return "The board has no such PWM node. `ls /dev` in NSH lists the nodes.";
    }
    return NULL;
}

static const char *open_device(vh_binding *binding)
{
    const vh_device *device = binding->device;
    if (!vh_driver_options_are_known(binding, "frequency|channel")) {
        return "The options of pwm are a field, `frequency` and `channel`. Remove any other.";
    }
    uint32_t channel = number_option(binding, "channel", USUAL_CHANNEL);
    if (number_option(binding, "frequency", USUAL_FREQUENCY) == 0 || channel == 0 ||
        channel > INT8_MAX) {
        return "Give `frequency` as a whole number of hertz, and `channel` from 1 to 127.";
    }
    unsigned level = level_field(device);
    const char *problem = level == VH_NONE ? HOW_TO_BIND : open_node(binding, level);
    if (problem) {
        vh_nodes_release(binding);
        return problem;
    }
    vh_state state = device->boot;
    unsigned power = vh_device_field_with_role(device, VH_ROLE_POWER);
    if (power != VH_NONE) {
        state.value[power] = VH_OFF;
    } else {
        state.value[level] = 0;
    }
    vh_report(binding, &state, device->fields);
    return NULL;
}

static bool set_duty(vh_binding *binding, ub16_t duty)
{
    vh_node *node = binding->context;
    if (duty == 0) {
        return file_ioctl(&node->file, PWMIOC_STOP, 0ul) >= 0;
    }
    struct pwm_info_s info = {.frequency = number_option(binding, "frequency", USUAL_FREQUENCY)};
#ifdef CONFIG_PWM_MULTICHAN
    info.channels[0].channel = (int8_t)number_option(binding, "channel", USUAL_CHANNEL);
    info.channels[0].duty = duty;
#else
    info.duty = duty;
#endif
    unsigned long argument = (unsigned long)(uintptr_t)&info;
    return file_ioctl(&node->file, PWMIOC_SETCHARACTERISTICS, argument) >= 0 &&
           file_ioctl(&node->file, PWMIOC_START, 0ul) >= 0;
}

/* A PWM output cannot be read, so its state is what it was last set to. */
static vh_write_result write_level(vh_binding *binding, const vh_state *wanted, vh_bits fields)
{
    const vh_device *device = binding->device;
    vh_state state = *vh_home_state(binding->home, binding->index);
    VH_EACH_FIELD (field, fields) {
        state.value[field] = wanted->value[field];
    }
    unsigned level = level_field(device);
    unsigned power = vh_device_field_with_role(device, VH_ROLE_POWER);
    bool is_on = power == VH_NONE || state.value[power] == VH_ON;
    int64_t duty = is_on ? (int64_t)state.value[level] * FULL_DUTY / device->ranges[level].max : 0;
    if (!set_duty(binding, (ub16_t)duty)) {
        return (vh_write_result){VH_WRITE_UNREACHABLE, NULL};
    }
    vh_report(binding, &state, device->fields);
    return (vh_write_result){VH_WRITE_DONE, NULL};
}

const vh_driver vh_pwm_driver = {
    .name = "pwm",
    .open = open_device,
    .write = write_level,
    .close = vh_nodes_release,
};

#endif
