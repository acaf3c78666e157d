/*
 * The driver `gpio`: a pin for each field. Low is the field's first choice and high its second,
 * or the other way round with `inverted`.
 *
 * Opening only reads. The board has set each pin's direction and level, and both stay as they are,
 * so a lock does not move when the firmware starts or the home is defined again.
 */
#include "ports/nuttx/drivers.h"

#if defined(CONFIG_BUILD_FLAT) && defined(CONFIG_DEV_GPIO)

#include <fcntl.h>
#include <nuttx/ioexpander/gpio.h>

#include "drivers/support.h"
#include "ports/nuttx/nodes.h"

static bool is_inverted(const vh_binding *binding)
{
    return vh_text_is(vh_driver_option(binding, "inverted"), "true");
}

static void read_pins(vh_binding *binding)
{
    vh_state state = vh_state_unknown();
    for (vh_node *pin = binding->context; pin; pin = pin->next) {
        bool high;
        if (file_ioctl(&pin->file, GPIOC_READ, (unsigned long)(uintptr_t)&high) < 0) {
            vh_report_unreachable(binding);
            return;
        }
        state.value[pin->field] = high != is_inverted(binding) ? VH_ON : VH_OFF;
    }
    vh_report(binding, &state, binding->device->fields);
}

static const char *open_pin(vh_binding *binding, unsigned index)
{
    const vh_field *field = &binding->device->kind->fields[index];
    vh_text path = vh_driver_option(binding, field->label.id);
    if (path.len == 0 || !field->choices) {
        return "With gpio, each field needs choices and a pin, as in {power: /dev/gpio0}. Name the "
               "device's other fields under `lacks`.";
    }
    const char *problem = vh_node_add(binding, index, "", path);
    if (problem) {
        return problem;
    }
    vh_node *pin = binding->context;
    if (vh_node_is_shared(pin)) {
        return "Another field already has this pin. Give each field a pin of its own.";
    }
    enum gpio_pintype_e type;
    if (!vh_node_open(pin, O_RDWR) ||
        file_ioctl(&pin->file, GPIOC_PINTYPE, (unsigned long)(uintptr_t)&type) < 0) {
        return "The board has no such GPIO pin. `ls /dev` in NSH lists the pins.";
    }
    if (!field->read_only && type != GPIO_OUTPUT_PIN && type != GPIO_OUTPUT_PIN_OPENDRAIN) {
        return "This pin is an input, and the field can be set. Give it an output pin.";
    }
    return NULL;
}

static const char *open_device(vh_binding *binding)
{
    if (!vh_driver_options_are_known(binding, "inverted")) {
        return "The options of gpio are the device's fields and `inverted`. Remove any other.";
    }
    vh_text inverted = vh_driver_option(binding, "inverted");
    if (inverted.len > 0 && vh_list_find("true|false", inverted) < 0) {
        return "Write `inverted: true` or `inverted: false`.";
    }
    VH_EACH_FIELD (field, binding->device->fields) {
        const char *problem = open_pin(binding, field);
        if (problem) {
            vh_nodes_release(binding);
            return problem;
        }
    }
    read_pins(binding);
    return NULL;
}

static vh_write_result write_pins(vh_binding *binding, const vh_state *wanted, vh_bits fields)
{
    VH_EACH_FIELD (field, fields) {
        if (wanted->value[field] > VH_ON) {
            return (vh_write_result){VH_WRITE_REFUSED, "A pin has only the first two choices."};
        }
    }
    vh_write_status status = VH_WRITE_DONE;
    for (vh_node *pin = binding->context; pin; pin = pin->next) {
        if (!vh_bits_has(fields, pin->field)) {
            continue;
        }
        bool high = (wanted->value[pin->field] == VH_ON) != is_inverted(binding);
        if (file_ioctl(&pin->file, GPIOC_WRITE, (unsigned long)high) < 0) {
            status = VH_WRITE_UNREACHABLE;
        }
    }
    read_pins(binding);
    return (vh_write_result){status, NULL};
}

const vh_driver vh_gpio_driver = {
    .name = "gpio",
    .open = open_device,
    .write = write_pins,
    .poll = read_pins,
    .close = vh_nodes_release,
};

#endif
