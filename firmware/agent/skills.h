/*
 * Skills: Markdown that the owner adds to the model's instructions. They are kept in RAM as one
 * text, and go out whole with each request, since a small model would not fetch them by itself.
 */
#ifndef VH_AGENT_SKILLS_H
#define VH_AGENT_SKILLS_H

#include "base/limits.h"
#include "base/out.h"

#ifndef VH_AGENT_SKILLS_SIZE
#define VH_AGENT_SKILLS_SIZE (VH_PROFILE_FULL ? 8192 : 2048) /* bytes of all skills together */
#endif

/* Start it with `len` 0. */
typedef struct {
    size_t len;
    char text[VH_AGENT_SKILLS_SIZE + 1];
} vh_skills;

/*
 * Runs `skill`, `skill add <JSON string>` or `skill clear`, given the words after `skill`, and
 * writes one JSON object. A refused command leaves the skills as they were.
 */
void vh_skills_run(vh_skills *skills, vh_text arguments, vh_out *out);

/* Continues the JSON string of the system prompt. It writes nothing for NULL, or for no text. */
void vh_skills_emit(const vh_skills *skills, vh_out *out);

#endif
