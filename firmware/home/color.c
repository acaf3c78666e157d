#include "home/color.h"

#define FULL_CIRCLE 360
#define GREY_BELOW 15 /* percent of saturation */
#define PALE_BELOW 50

enum { RED, GREEN, BLUE, CHANNELS };

static const struct {
    const char *name;
    int hue; /* in degrees */
} hues[] = {
    {"red", 0},    {"orange", 32}, {"yellow", 60},  {"green", 120},
    {"cyan", 180}, {"blue", 230},  {"purple", 285}, {"pink", 330},
};

static bool read_channels(vh_text text, int channels[CHANNELS])
{
    if (text.len != sizeof "#rrggbb" - 1 || text.at[0] != '#') {
        return false;
    }
    for (unsigned i = 0; i < CHANNELS; i++) {
        int high = vh_hex_digit(text.at[1 + 2 * i]), low = vh_hex_digit(text.at[2 + 2 * i]);
        if (high < 0 || low < 0) {
            return false;
        }
        channels[i] = high * 16 + low;
    }
    return true;
}

static int nearest_hue(const char *names, int hue)
{
    int nearest = -1, least = FULL_CIRCLE;
    for (size_t i = 0; i < VH_COUNT(hues); i++) {
        int index = vh_list_find(names, vh_text_of(hues[i].name));
        int turn = (hue - hues[i].hue + 2 * FULL_CIRCLE) % FULL_CIRCLE;
        int distance = turn > FULL_CIRCLE / 2 ? FULL_CIRCLE - turn : turn;
        if (index >= 0 && distance < least) {
            nearest = index;
            least = distance;
        }
    }
    return nearest;
}

int vh_color_nearest(const char *names, vh_text text)
{
    int channels[CHANNELS];
    if (!read_channels(text, channels)) {
        return -1;
    }
    int strongest = RED, weakest = RED;
    for (int i = GREEN; i < CHANNELS; i++) {
        strongest = channels[i] > channels[strongest] ? i : strongest;
        weakest = channels[i] < channels[weakest] ? i : weakest;
    }
    if (channels[strongest] == 0) {
        return -1;
    }
    int chroma = channels[strongest] - channels[weakest];
    int saturation = 100 * chroma / channels[strongest];
    if (saturation < GREY_BELOW) {
        return vh_list_find(names, VH_TEXT("white"));
    }
    /* Red, green and blue lie 120 degrees apart. The two weaker channels pull to either side. */
    int pull = channels[(strongest + 1) % CHANNELS] - channels[(strongest + 2) % CHANNELS];
    int nearest = nearest_hue(names, 120 * strongest + 60 * pull / chroma);
    int pink = vh_list_find(names, VH_TEXT("pink"));
    bool is_pale_red = saturation < PALE_BELOW && nearest == vh_list_find(names, VH_TEXT("red"));
    return is_pale_red && pink >= 0 ? pink : nearest;
}
