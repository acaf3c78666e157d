#include "intent/help.h"

#include "intent/intent.h"
#include "intent/normalize.h"
#include "intent/phrases.h"
#include "intent/roles.h"

static bool has_power(const vh_kind *kind)
{
    return vh_power_field(kind) != VH_NONE;
}

static bool is_flat(const vh_kind *kind)
{
    return kind->flat;
}

/* What each of a language's `examples` is about. */
static vh_kind_test *const subjects[VH_EXAMPLE_COUNT] = {has_power, vh_is_thermostat, vh_is_cover,
                                                         is_flat, vh_is_lock};

/* Points the writer at a device for an example. False if the home has none. */
static bool find_subject(vh_writer *w, unsigned example)
{
    vh_set devices = vh_devices_where(w->layout, subjects[example]);
    w->device = vh_set_is_empty(devices) ? NULL : &w->layout->devices[vh_set_first(devices)];
    return w->device != NULL;
}

bool vh_asks_for_help(vh_text sentence)
{
    char normalized[VH_MAX_SENTENCE + 1];
    if (sentence.len > VH_MAX_SENTENCE) {
        return false;
    }
    vh_normalize(sentence, normalized);
    vh_text rest = vh_text_of(normalized);
    return vh_take_phrases(&rest) == VH_PHRASE_HELP;
}

void vh_write_examples(const vh_writer *writer)
{
    vh_writer w = *writer;
    for (unsigned i = 0; i < VH_EXAMPLE_COUNT; i++) {
        if (find_subject(&w, i)) {
            vh_emit(w.out, "“");
            vh_write_template(&w, w.templates->examples[i]);
            vh_emit(w.out, "”%s", w.templates->between_items);
        }
    }
    vh_emit(w.out, "“%s”%s", w.templates->general_example, w.templates->full_stop);
}

void vh_emit_examples(vh_out *out, const vh_layout *layout)
{
    static const vh_templates *const languages[] = {&vh_english_templates, &vh_chinese_templates};
    for (size_t language = 0; language < VH_COUNT(languages); language++) {
        vh_writer w = {.out = out, .layout = layout, .templates = languages[language]};
        vh_emit(out, language ? "," : "[");
        for (unsigned i = 0; i < VH_EXAMPLE_COUNT; i++) {
            if (find_subject(&w, i)) {
                vh_emit(out, "'");
                vh_write_template(&w, w.templates->examples[i]);
                vh_emit(out, "',");
            }
        }
        vh_emit(out, "'%s'", w.templates->general_example);
    }
    vh_emit(out, "]");
}
