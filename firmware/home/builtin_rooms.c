#include "home/builtin.h"

static const char *const kinds[] = {"light", "sensors", "ac"};

static const struct {
    vh_label label;
    const char *boot[VH_COUNT(kinds)];
} rooms[] = {
    {{"living_room",
      {"living room|livingroom|lounge|sitting room|front room|living", "客厅|起居室|大厅"}},
     {"power=off brightness=60 color_temp_k=4000",
      "temperature_c=26.4 humidity=55 illuminance_lux=120",
      "power=off mode=cool target_temp_c=26 fan_speed=auto"}},
    {{"bedroom", {"bedroom|bed room", "卧室|卧房|睡房|寝室"}},
     {"power=off brightness=35 color_temp_k=3000",
      "temperature_c=25.8 humidity=61 illuminance_lux=40",
      "power=on mode=sleep target_temp_c=25 fan_speed=low"}},
    {{"kitchen", {"kitchen", "厨房"}},
     {"power=off brightness=80 color_temp_k=5000",
      "temperature_c=27.1 humidity=58 illuminance_lux=180",
      "power=off mode=fan target_temp_c=26 fan_speed=medium"}},
};

void vh_builtin_add_rooms(vh_layout *layout)
{
    for (size_t room = 0; room < VH_COUNT(rooms); room++) {
        vh_layout_add_room(layout, rooms[room].label, VH_NONE);
        for (size_t i = 0; i < VH_COUNT(kinds); i++) {
            vh_device device = vh_device_of_kind(vh_layout_kind(layout, vh_text_of(kinds[i])));
            vh_device_read_state(&device, vh_text_of(rooms[room].boot[i]), &device.boot);
            vh_layout_add_device(layout, &device);
        }
    }
    layout->is_default = true;
}
