#include "base/out.h"

#include <stdarg.h>

vh_out vh_nowhere;

vh_out vh_out_buffer(char *buffer, size_t size)
{
    buffer[0] = '\0';
    return (vh_out){.buffer = buffer, .size = size};
}

vh_out vh_out_sink(vh_sink *sink, void *context)
{
    return (vh_out){.sink = sink, .context = context, .size = SIZE_MAX};
}

static void keep_nothing(void *context, const char *bytes, size_t len)
{
    (void)context;
    (void)bytes;
    (void)len;
}

vh_out vh_out_counter(void)
{
    return vh_out_sink(keep_nothing, NULL);
}

void vh_out_rewind(vh_out *out, size_t len)
{
    out->len = len;
    out->buffer[len] = '\0';
    out->last = out->buffer[len ? len - 1 : 0];
    out->overflow = false;
}

void vh_out_raw(vh_out *out, vh_text text)
{
    if (text.len == 0 || out->overflow) {
        return;
    }
    if (out->sink) {
        out->sink(out->context, text.at, text.len);
    } else if (text.len < out->size - out->len) {
        vh_text_copy(text, out->buffer + out->len, text.len + 1);
    } else {
        out->overflow = true;
        return;
    }
    out->len += text.len;
    out->last = text.at[text.len - 1];
}

void vh_out_char(vh_out *out, uint32_t character)
{
    char bytes[4];
    vh_out_raw(out, (vh_text){bytes, vh_utf8_put(character, bytes)});
}

static void emit_number(vh_out *out, unsigned magnitude, bool negative)
{
    char digits[11];
    size_t at = sizeof digits;
    do {
        digits[--at] = (char)('0' + magnitude % 10);
        magnitude /= 10;
    } while (magnitude);
    if (negative) {
        digits[--at] = '-';
    }
    vh_out_raw(out, (vh_text){digits + at, sizeof digits - at});
}

static void emit_unicode_escape(vh_out *out, uint32_t c)
{
    static const char hex[] = "0123456789abcdef";
    char bytes[] = {'\\',        'u', hex[c >> 12 & 0xF], hex[c >> 8 & 0xF], hex[c >> 4 & 0xF],
                    hex[c & 0xF]};
    vh_out_raw(out, (vh_text){bytes, sizeof bytes});
}

static void emit_escaped(vh_out *out, vh_text text)
{
    while (text.len) {
        uint32_t c = vh_utf8_next(&text);
        if (vh_is_control(c)) {
            emit_unicode_escape(out, c);
        } else if (c == '"' || c == '\\') {
            vh_out_raw(out, c == '"' ? VH_TEXT("\\\"") : VH_TEXT("\\\\"));
        } else {
            vh_out_char(out, c == VH_UTF8_BAD ? VH_UTF8_REPLACEMENT : c);
        }
    }
}

/* Writes the conversion that `format` starts with. Returns its length in the template. */
static size_t emit_conversion(vh_out *out, const char *format, va_list *args)
{
    switch (format[1]) {
    case 's':
        emit_escaped(out, vh_text_of(va_arg(*args, const char *)));
        break;
    case '.': {
        size_t len = (size_t)va_arg(*args, int);
        emit_escaped(out, (vh_text){va_arg(*args, const char *), len});
        return sizeof "%.*s" - 1;
    }
    case 'u':
        emit_number(out, va_arg(*args, unsigned), false);
        break;
    case 'd': {
        int number = va_arg(*args, int);
        emit_number(out, number < 0 ? 0u - (unsigned)number : (unsigned)number, number < 0);
        break;
    }
    default:
        vh_out_char(out, '%');
    }
    return 2;
}

void vh_emit(vh_out *out, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    if (*format == ',' && (out->last == '[' || out->last == '{')) {
        format++;
    }
    while (*format) {
        vh_text plain = {format, 0};
        while (format[plain.len] && format[plain.len] != '%' && format[plain.len] != '\'') {
            plain.len++;
        }
        vh_out_raw(out, plain);
        format += plain.len;
        if (*format == '%') {
            format += emit_conversion(out, format, &args);
        } else if (*format == '\'') {
            vh_out_char(out, '"');
            format++;
        }
    }
    va_end(args);
}

void vh_emit_close(vh_out *out)
{
    vh_out_char(out, '}');
}

void vh_emit_close_list(vh_out *out)
{
    vh_emit(out, "]}");
}

void vh_emit_newline(vh_out *out)
{
    vh_out_char(out, '\n');
}

void vh_emit_item(vh_out *out, const char *format, const char *list, unsigned index)
{
    vh_text item = vh_list_item(list, index);
    vh_emit(out, format, VH_TEXT_ARGS(item));
}

void vh_emit_list(vh_out *out, const char *list)
{
    vh_out_char(out, '[');
    for (vh_text rest = vh_text_of(list); rest.len;) {
        vh_text item = vh_text_until(&rest, '|');
        vh_emit(out, ",'%.*s'", VH_TEXT_ARGS(item));
    }
    vh_out_char(out, ']');
}

const char *vh_bool(bool value)
{
    return value ? "true" : "false";
}
