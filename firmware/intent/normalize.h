#ifndef VH_INTENT_NORMALIZE_H
#define VH_INTENT_NORMALIZE_H

#include "home/label.h"

/*
 * Writes `text` as the words are spelt: lower case, half width, simplified, without apostrophes or
 * brackets, and with single spaces, none beside a Chinese character. `to` needs text.len + 1 bytes.
 */
vh_language vh_normalize(vh_text text, char *to);

#endif
