/* The argument of a command that switches something on or off. */
#ifndef VH_CONSOLE_SWITCH_H
#define VH_CONSOLE_SWITCH_H

#include "home/home.h"

/* Reads "on" or "off" into `on`, and returns DONE. No argument is a READ; any other is refused. */
static inline vh_outcome vh_read_switch(vh_text arguments, bool *on, vh_out *out)
{
    if (vh_text_is(arguments, "on") || vh_text_is(arguments, "off")) {
        *on = vh_text_is(arguments, "on");
        return VH_OUTCOME_DONE;
    }
    return arguments.len ? vh_refuse_usage(out, "give on or off") : VH_OUTCOME_READ;
}

#endif
