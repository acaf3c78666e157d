#include "agent/skills.h"

#include "base/errors.h"
#include "base/json.h"

/* Adds the whole string, or else nothing. */
static bool add(vh_skills *skills, vh_json string)
{
    vh_out rest = vh_out_buffer(skills->text + skills->len, sizeof skills->text - skills->len);
    vh_json_decode(string, &rest);
    if (!rest.overflow) {
        skills->len += rest.len;
    }
    return !rest.overflow;
}

void vh_skills_run(vh_skills *skills, vh_text arguments, vh_out *out)
{
    bool fits = true;
    vh_text verb = vh_text_word(&arguments);
    vh_json string = vh_json_parse(arguments);
    if (vh_text_is(verb, "add") && vh_json_type_of(string) == VH_JSON_STRING) {
        fits = add(skills, string);
    } else if (vh_text_is(verb, "clear") && !arguments.len) {
        skills->len = 0;
    } else if (verb.len) {
        vh_refusal(out, VH_ERROR_WRONG_USAGE, "skill [add <JSON string> | clear]");
        return;
    }
    if (fits) {
        vh_emit(out, VH_OK);
    } else {
        vh_refusal_open(out, VH_ERROR_TOO_LONG);
    }
    vh_emit(out, ",'bytes':%u,'limit':%d}", (unsigned)skills->len, VH_AGENT_SKILLS_SIZE);
}

void vh_skills_emit(const vh_skills *skills, vh_out *out)
{
    if (skills && skills->len) {
        vh_emit(out, "\\n\\nFollow these skills where they apply:\\n\\n%.*s", (int)skills->len,
                skills->text);
    }
}
