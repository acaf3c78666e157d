/* Colours that are given as numbers. */
#ifndef VH_HOME_COLOR_H
#define VH_HOME_COLOR_H

#include "base/text.h"

/* The index of the name in a '|' list that is nearest to "#rrggbb". -1 for black or other text. */
int vh_color_nearest(const char *names, vh_text text);

#endif
