/*
 * A home other than the built-in one, given as lines:
 *
 *   begin
 *   room <id>;<English names>;<Chinese names>
 *   device <id>;<English names>;<Chinese names>;<kind> [guarded] [remote] [field=value|none ...]
 *   end
 *
 * A device belongs to the room before it, and names are '|' lists. "begin" also clears the policy,
 * so the new one is given before "end". Until then nothing can be written and no timer fires.
 * The line "default" brings back the built-in home, with the standard policy.
 */
#ifndef VH_HOME_DEFINITION_H
#define VH_HOME_DEFINITION_H

#include "home/layout.h"

#ifndef VH_DEFINITION_SIZE
#define VH_DEFINITION_SIZE 4096 /* bytes, for all the lines */
#endif

#define VH_MAX_ID 23 /* bytes of a-z, 0-9 and _ */

typedef struct {
    vh_layout layout;
    bool is_open; /* between "begin" and "end" */
    size_t len;   /* of the lines */
    vh_label rooms[VH_MAX_ROOMS];
    vh_device devices[VH_MAX_DEVICES];
    vh_label device_labels[VH_MAX_DEVICES];

    char lines[VH_DEFINITION_SIZE]; /* NUL for each ';', and NUL and LF after each line */
} vh_definition;

struct vh_home;

/* Takes one line, inside a transaction. Returns NULL, or what is wrong with it. */
const char *vh_define(struct vh_home *home, vh_text line);

/* Writes the lines again, from "begin" to "end", each after "home ". */
void vh_definition_emit(vh_out *out, const vh_definition *definition);

#endif
