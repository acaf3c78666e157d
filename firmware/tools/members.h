/* Private to the tools: the members of a call's JSON object, as models really send them. */
#ifndef VH_TOOLS_MEMBERS_H
#define VH_TOOLS_MEMBERS_H

#include "base/json.h"

/* A name or a string that is too long for its buffer keeps its quotes, and so matches nothing. */
typedef struct {
    vh_text name;
    vh_text text;  /* a string's contents or another value's JSON: numbers come either way */
    bool is_blank; /* null or an empty string, which stands for an argument that is left out */
    char name_buffer[40]; /* always holds at least the start of the name */
    char text_buffer[128];
} vh_member;

/* Checks that the input is an object, or empty. False after writing a whole refusal. */
bool vh_members_open(vh_text input, vh_json *members, vh_out *out);

/* Takes the next member off `members`. False at the end. */
bool vh_members_next(vh_json *members, vh_member *member);

/* Writes the whole refusal of an argument that is given twice, and returns false. */
bool vh_members_refuse_repeat(vh_out *out, const char *name);

/* Opens the refusal of an unknown argument, up to the '[' of the list of those allowed. */
void vh_members_open_unknown(vh_out *out, const vh_member *member);

#endif
