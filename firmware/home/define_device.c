/* The "device" lines of a definition. */
#include "home/define_line.h"
#include "home/kind_check.h"

enum { SETTINGS, MEASURES, UNIT, OPTIONS };

/* The key that "name=value" or "name:value" starts with. */
static vh_text take_key(vh_text *setting, char *separator)
{
    vh_text key = {setting->at, 0};
    while (key.len < setting->len && key.at[key.len] != '=' && key.at[key.len] != ':') {
        key.len++;
    }
    *separator = key.len < setting->len ? key.at[key.len] : '\0';
    *setting = vh_text_skip(*setting, *separator ? key.len + 1 : key.len);
    return key;
}

/* Reads "min:max:step", where an empty number stays as it is. */
static vh_fault read_range(vh_device *device, unsigned field, vh_text text)
{
    if (field == VH_NONE || device->kind->fields[field].choices) {
        return (vh_fault){"The kind has no number of that name. See docs/kinds.md.", "ranges", 0};
    }
    vh_range *range = &device->ranges[field];
    int32_t *numbers[] = {&range->min, &range->max, &range->step};
    for (size_t i = 0; i < VH_COUNT(numbers); i++) {
        vh_text number = vh_text_until(&text, ':');
        if (number.len && !vh_number_read(number, numbers[i])) {
            return (vh_fault){"Give numbers for `min`, `max` and `step`.", "ranges", 0};
        }
    }
    device->boot.value[field] = vh_range_clamp(*range, device->boot.value[field]);
    return (vh_fault){vh_range_check(*range), "ranges", 0};
}

static vh_fault choose_driver(const vh_home *home, vh_device *device, vh_text name)
{
    device->driver = vh_home_driver(home, name);
    if (!device->driver) {
        return (vh_fault){
            "This firmware has no such driver. Give a driver of your own with --driver; "
            "`home_describe` lists the others.",
            "driver", 0};
    }
    return (vh_fault){0};
}

/* Takes one setting. A boot value is left for later, when the fields and ranges are known. */
static vh_fault read_setting(const vh_home *home, vh_device *device, vh_text value, bool *is_boot)
{
    char separator;
    vh_text key = take_key(&value, &separator);
    unsigned field = vh_kind_field(device->kind, key);
    *is_boot = false;
    if (separator == ':') {
        return read_range(device, field, value);
    }
    if (!separator && vh_text_is(key, "guarded")) {
        device->guard = VH_GUARD_CERTAIN;
    } else if (!separator && vh_text_is(key, "remote")) {
        return choose_driver(home, device, key);
    } else if (vh_text_is(key, "driver")) {
        return choose_driver(home, device, value);
    } else if (vh_text_is(key, "has")) {
        field = vh_kind_field(device->kind, value);
        if (field == VH_NONE) {
            return (vh_fault){"The kind has no such field. See docs/kinds.md.", "has", 0};
        }
        device->fields |= VH_BIT(field);
    } else if (vh_text_is(value, "none") && field == VH_NONE) {
        return (vh_fault){"The kind has no such field. See docs/kinds.md.", "lacks", 0};
    } else if (vh_text_is(value, "none") &&
               vh_field_choice(&device->kind->fields[field], "none") < 0) {
        device->fields &= ~VH_BIT(field);
    } else {
        *is_boot = true;
    }
    return (vh_fault){0};
}

static vh_fault read_settings(const vh_home *home, vh_device *device, vh_text settings)
{
    vh_text boot[VH_MAX_FIELDS];
    unsigned boot_count = 0;
    while (settings.len) {
        vh_text setting = vh_text_word(&settings);
        bool is_boot;
        vh_fault fault = read_setting(home, device, setting, &is_boot);
        if (fault.detail) {
            return fault;
        }
        if (is_boot && boot_count == VH_MAX_FIELDS) {
            return (vh_fault){"The device has too many boot values.", "boot", VH_MAX_FIELDS};
        }
        if (is_boot) {
            boot[boot_count++] = setting;
        }
    }
    for (unsigned i = 0; i < boot_count; i++) {
        if (!vh_device_read_state(device, boot[i], &device->boot)) {
            return (vh_fault){"Give fields that the device has, with values in their range. "
                              "docs/kinds.md lists them.",
                              "boot", 0};
        }
    }
    return (vh_fault){0};
}

/* Whether a device would stand in its room's state under that key. */
static bool uses_key(const vh_device *device, const char *key)
{
    return vh_text_is(vh_text_of(key), device->label.id) ||
           (device->kind->flat && vh_kind_field(device->kind, vh_text_of(key)) != VH_NONE);
}

static const char *check_id(const vh_layout *layout, const vh_device *device)
{
    if (device->kind->flat && vh_device_is_named(device)) {
        return "A room's own readings have the id `sensors`. For another sensor, use `kind: sensor`.";
    }
    bool is_taken = vh_text_is(VH_TEXT("room"), device->label.id);
    vh_set others = vh_layout_devices(layout, layout->room_count - 1, NULL);
    VH_EACH (index, &others) {
        const vh_device *other = &layout->devices[index];
        is_taken =
            is_taken || uses_key(other, device->label.id) || uses_key(device, other->label.id);
    }
    return is_taken ? "That id is taken in this room, by a device or a reading. Choose another."
                    : NULL;
}

vh_fault vh_define_device(vh_home *home, const vh_define_line *line)
{
    vh_layout *layout = &home->layout;
    vh_text settings = vh_text_of(line->columns[SETTINGS]);
    const vh_kind *kind = vh_layout_kind(layout, vh_text_word(&settings));
    if (!layout->room_count) {
        return (vh_fault){"Give a room before its devices.", NULL, 0};
    }
    if (!kind || !kind->field_count) {
        return (vh_fault){
            "That is not a known kind. Say what the device is, as in `kettle: switch`, "
            "or declare a kind with fields under `kinds`. See docs/kinds.md.",
            "kind", 0};
    }
    if (layout->device_count == VH_MAX_DEVICES) {
        return (vh_fault){"The home has too many devices.", NULL, VH_MAX_DEVICES};
    }
    vh_device device = vh_device_of_kind(kind);
    device.label = line->label;
    device.measures = line->columns[MEASURES];
    device.unit = line->columns[UNIT];
    device.options = line->columns[OPTIONS];
    if (kind->guarded_by_name && !kind->safety) {
        device.guard = vh_guard_by_name(&device.label);
    }
    vh_fault fault = read_settings(home, &device, settings);
    if (!fault.detail) {
        fault = (vh_fault){check_id(layout, &device), NULL, 0};
    }
    if (fault.detail) {
        return fault;
    }
    vh_layout_add_device(layout, &device);
    fault = (vh_fault){vh_home_open_device(home, layout->device_count - 1), "driver", 0};
    if (fault.detail) {
        vh_layout_remove_last_device(layout);
    }
    return fault;
}
