#include "home/definition.h"

#include "home/define_line.h"

static vh_fault define_floor(vh_home *home, const vh_define_line *line)
{
    vh_layout *layout = &home->layout;
    vh_text id = vh_text_of(line->label.id);
    if (layout->floor_count == VH_MAX_FLOORS) {
        return (vh_fault){"The home has too many floors.", NULL, VH_MAX_FLOORS};
    }
    if (vh_layout_floor(layout, id) != VH_NONE || vh_text_is(id, "all")) {
        return (vh_fault){"That id is taken. Choose another.", NULL, 0};
    }
    vh_layout_add_floor(layout, line->label);
    return (vh_fault){0};
}

static vh_fault define_room(vh_home *home, const vh_define_line *line)
{
    vh_layout *layout = &home->layout;
    const char *floor_id = line->columns[0];
    unsigned floor = floor_id ? vh_layout_floor(layout, vh_text_of(floor_id)) : VH_NONE;
    unsigned same = vh_layout_room(layout, vh_text_of(line->label.id));
    if (layout->room_count == VH_MAX_ROOMS) {
        return (vh_fault){"The home has too many rooms.", NULL, VH_MAX_ROOMS};
    }
    if (same != VH_NONE &&
        vh_text_is(vh_text_of(line->label.id), vh_layout_room_id(layout, same))) {
        return (vh_fault){"That id is taken. Choose another.", NULL, 0};
    }
    if (floor_id && floor == VH_NONE) {
        return (vh_fault){"There is no such floor. Add it under `floors`.", "floor", 0};
    }
    vh_layout_add_room(layout, line->label, floor);
    return (vh_fault){0};
}

static vh_fault define_wake_words(vh_home *home, const vh_define_line *line)
{
    if (!vh_text_is(vh_text_of(line->label.id), "words") || line->label.names[VH_CHINESE]) {
        return (vh_fault){"Write it like: wake words;computer|小智", NULL, 0};
    }
    const char *words = line->label.names[VH_ENGLISH];
    home->layout.wake_words = words ? words : "";
    return (vh_fault){0};
}

static vh_fault define_location(vh_home *home, const vh_define_line *line)
{
    const char *const *columns = line->columns;
    if (VH_WITH_TIMERS && !vh_calendar_locate(&home->calendar, vh_text_of(columns[0]),
                                              vh_text_of(columns[1]), vh_text_of(columns[2]))) {
        return (vh_fault){"Write it like: location home;;;EST5EDT,M3.2.0,M11.1.0;40.7;-74", NULL,
                          0};
    }
    return (vh_fault){0};
}

typedef vh_fault definer(vh_home *home, const vh_define_line *line);

static const struct {
    const char *word;
    definer *define;
} definers[] = {
    {"floor", define_floor},       {"kind", vh_define_kind},     {"field", vh_define_field},
    {"room", define_room},         {"device", vh_define_device}, {"wake", define_wake_words},
    {"location", define_location},
};

/* Copies a line to the end of the definition, where its columns stay as C strings. */
static vh_text copy_line(vh_definition *definition, vh_text line)
{
    char *copy = definition->lines + definition->len;
    for (size_t i = 0; i < line.len; i++) {
        char byte = (uint8_t)line.at[i] < ' ' ? ' ' : line.at[i];
        copy[i] = byte == ';' ? '\0' : byte;
    }
    copy[line.len] = '\0';
    copy[line.len + 1] = '\n';
    return (vh_text){copy, line.len};
}

static const char *take_column(vh_text *rest)
{
    vh_text column = vh_text_until(rest, '\0');
    return column.len ? column.at : NULL;
}

static vh_define_line split(vh_text rest)
{
    vh_define_line line = {.label.id = take_column(&rest)};
    for (unsigned language = 0; language < VH_LANGUAGE_COUNT; language++) {
        line.label.names[language] = take_column(&rest);
    }
    for (unsigned i = 0; i < VH_MAX_COLUMNS; i++) {
        line.columns[i] = take_column(&rest);
    }
    return line;
}

static vh_fault check_label(const vh_label *label)
{
    if (!vh_is_id(vh_text_of(label->id))) {
        return (vh_fault){"An id is 1 to 23 of a-z, 0-9 and _.", NULL, 0};
    }
    for (unsigned language = 0; language < VH_LANGUAGE_COUNT; language++) {
        for (vh_text rest = vh_text_of(label->names[language]); rest.len;) {
            if (vh_text_until(&rest, '|').len > VH_MAX_NAME) {
                const char *key = language == VH_ENGLISH ? "en" : "zh";
                return (vh_fault){"A name has too many bytes.", key, VH_MAX_NAME};
            }
        }
    }
    return (vh_fault){0};
}

static vh_fault add_line(vh_home *home, vh_text text, definer *define)
{
    vh_definition *definition = &home->definition;
    if (text.len + 2 > sizeof definition->lines - definition->len) {
        return (vh_fault){"The home's names and descriptions take too many bytes.", NULL,
                          VH_DEFINITION_SIZE};
    }
    vh_text rest = copy_line(definition, text);
    vh_text_word(&rest);
    vh_define_line line = split(rest);
    vh_fault fault = check_label(&line.label);
    if (!fault.detail) {
        fault = define(home, &line);
    }
    if (!fault.detail) {
        definition->len += text.len + 2;
    }
    return fault;
}

vh_fault vh_define(vh_home *home, vh_text line)
{
    line = vh_text_trim(line);
    vh_text rest = line, word = vh_text_word(&rest);
    for (size_t i = 0; i < VH_COUNT(definers) && home->definition.is_open; i++) {
        if (vh_text_is(word, definers[i].word)) {
            return add_line(home, line, definers[i].define);
        }
    }
    if (vh_text_is(word, "default")) {
        vh_home_use_default(home);
        vh_items_mark_stale(&home->items);
        vh_items_drop_stale(&home->items);
    } else if (vh_text_is(word, "begin")) {
        vh_home_clear(home);
        vh_items_mark_stale(&home->items);
        home->definition.is_open = true;
        home->policy.suspended = "the home is not fully defined or loaded";
    } else if (vh_text_is(word, "end") && home->definition.is_open) {
        home->definition.is_open = false;
        home->policy.suspended = NULL;
        vh_items_drop_stale(&home->items);
    } else {
        return (vh_fault){"Give begin, then floors, kinds, rooms and devices, then end.", NULL, 0};
    }
    home->unsaved = true;
    return (vh_fault){0};
}

void vh_fault_emit(vh_out *out, vh_fault fault)
{
    vh_emit(out, ",'detail':'%s", fault.detail);
    if (fault.limit) {
        vh_emit(out, " The limit is %u.", fault.limit);
    }
    vh_emit(out, "'");
    if (fault.key) {
        vh_emit(out, ",'key':'%s'", fault.key);
    }
}

void vh_definition_emit(vh_out *out, const vh_definition *definition)
{
    vh_emit(out, "home begin\n");
    for (vh_text rest = {definition->lines, definition->len}; rest.len;) {
        vh_text line = vh_text_until(&rest, '\n');
        vh_emit(out, "home ");
        while (line.len) {
            vh_out_raw(out, vh_text_until(&line, '\0'));
            vh_emit(out, line.len ? ";" : "\n");
        }
    }
    vh_emit(out, "home end\n");
}
