#include "drivers/support.h"

vh_text vh_driver_option(const vh_binding *binding, const char *key)
{
    vh_text options = vh_text_of(binding->device->options);
    while (options.len > 0) {
        vh_text option = vh_text_word(&options);
        if (vh_text_is(vh_text_until(&option, '='), key)) {
            return option;
        }
    }
    return VH_TEXT("");
}

/* The index of a field that the device has, or VH_NONE. */
static unsigned find_field(const vh_device *device, vh_text id)
{
    unsigned field = vh_kind_field(device->kind, id);
    return field != VH_NONE && vh_bits_has(device->fields, field) ? field : VH_NONE;
}

bool vh_driver_options_are_known(const vh_binding *binding, const char *other_keys)
{
    vh_text options = vh_text_of(binding->device->options);
    while (options.len > 0) {
        vh_text option = vh_text_word(&options);
        vh_text key = vh_text_until(&option, '=');
        if (find_field(binding->device, key) == VH_NONE && vh_list_find(other_keys, key) < 0) {
            return false;
        }
    }
    return true;
}

bool vh_driver_wanted(const vh_binding *binding, const vh_state *wanted, vh_bits fields,
                      const char *field, int32_t *value)
{
    unsigned index = find_field(binding->device, vh_text_of(field));
    if (index == VH_NONE || !vh_bits_has(fields, index)) {
        return false;
    }
    *value = wanted->value[index];
    return true;
}

int32_t vh_driver_round(const vh_binding *binding, unsigned field, int32_t value)
{
    vh_range range = binding->device->ranges[field];
    if (binding->device->kind->fields[field].choices || value == range.min || value == range.max) {
        return value;
    }
    return vh_range_round(range, value);
}
