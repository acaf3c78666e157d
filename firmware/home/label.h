/* What a floor, a room, a device, a kind or a field is called. */
#ifndef VH_HOME_LABEL_H
#define VH_HOME_LABEL_H

#include "base/out.h"

#define VH_MAX_NAME 254 /* bytes */

typedef enum { VH_ENGLISH, VH_CHINESE, VH_LANGUAGE_COUNT } vh_language;

typedef struct {
    const char *id;
    /* '|' lists in lower case; NULL or empty where there are none. Answers use the first. */
    const char *names[VH_LANGUAGE_COUNT];
} vh_label;

/* Its first name in that language, else its first English one, else its id. */
vh_text vh_label_name(const vh_label *label, vh_language language);

/* Whether `name` is its id or one of its names. */
bool vh_label_matches(const vh_label *label, vh_text name);

/* Writes "id", "en" and "zh" as members of an open JSON object. */
void vh_label_emit(vh_out *out, const vh_label *label);

/* Whether the text is 1 to VH_MAX_ID of a-z, 0-9 and _. */
bool vh_is_id(vh_text text);

#endif
