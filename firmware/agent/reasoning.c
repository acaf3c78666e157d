#include "agent/reasoning.h"

/* Follows strings and nesting, and notices where a reasoning member ends. */
static void follow(vh_reasoning_filter *filter, const vh_out *buffer, char byte)
{
    if (filter->in_string) {
        filter->in_string = filter->escaped || byte != '"';
        filter->escaped = !filter->escaped && byte == '\\';
    } else if (byte == '"') {
        filter->in_string = true;
        filter->string_start = buffer->len;
    } else if (filter->in_reasoning && (byte == '{' || byte == '[')) {
        filter->depth++;
    } else if (filter->depth && (byte == '}' || byte == ']')) {
        filter->depth--;
    } else if (!filter->depth && (byte == ',' || byte == '}')) {
        filter->in_reasoning = filter->dropping = false;
    }
}

void vh_reasoning_filter_put(vh_reasoning_filter *filter, vh_out *buffer, char byte)
{
    follow(filter, buffer, byte);
    if (filter->dropping) {
        return;
    }
    vh_out_raw(buffer, (vh_text){&byte, 1});
    if (filter->in_reasoning) {
        if (++filter->kept > buffer->size / 4 * 3 || buffer->overflow) {
            filter->kept -= buffer->len - filter->value_start;
            vh_out_rewind(buffer, filter->value_start);
            vh_out_raw(buffer, VH_TEXT("null"));
            filter->string_start = 0;
            filter->dropping = true;
        }
    } else if (byte == ':' && !filter->in_string && filter->string_start <= buffer->len) {
        vh_text name = vh_text_skip(vh_out_text(buffer), filter->string_start);
        filter->in_reasoning = vh_text_starts(name, VH_TEXT("\"reasoning"));
        filter->value_start = buffer->len;
    }
}
