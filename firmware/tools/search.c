#include "tools/search.h"

#include "tools/filters.h"
#include "tools/place.h"
#include "tools/tools.h"

#define PAGE_END_SIZE sizeof "],\"next\":65535}"

typedef struct {
    vh_set devices;
    uint32_t from;
    vh_language language; /* of the names in the answer: that of the name which is sought */
} search;

void vh_search_emit_kinds(vh_out *out, const vh_layout *layout)
{
    vh_emit(out, "[");
    for (unsigned i = 0; i < layout->kind_count; i++) {
        if (!vh_set_is_empty(layout->devices_of_kind[i])) {
            vh_emit(out, ",'%s'", layout->kinds[i]->label.id);
        }
    }
    vh_emit(out, "]");
}

static bool refuse_kind(vh_out *out, const vh_layout *layout)
{
    vh_refusal_open(out, VH_ERROR_UNKNOWN_KIND);
    vh_emit(out, ",'field':'kind','allowed':");
    vh_search_emit_kinds(out, layout);
    vh_emit_close(out);
    return false;
}

static bool refuse_value(vh_out *out, const char *name, const char *detail)
{
    vh_refusal_open(out, VH_ERROR_INVALID_VALUE);
    vh_emit(out, ",'field':'%s'" VH_DETAIL("%s") "}", name, detail);
    return false;
}

static bool take_member(const vh_home *home, const vh_member *member, search *s, vh_out *out)
{
    const vh_layout *layout = &home->layout;
    if (member->is_blank || vh_place_has_member(member)) {
        return true;
    }
    if (vh_text_is(member->name, "name")) {
        /* Against the whole home, so that the order of the arguments does not matter. */
        vh_set all = vh_layout_devices(layout, VH_ALL_ROOMS, NULL);
        s->devices = vh_set_intersection(s->devices, vh_filter_by_name(layout, all, member->text));
        s->language = vh_has_chinese(member->text) ? VH_CHINESE : VH_ENGLISH;
        return true;
    }
    if (vh_text_is(member->name, "kind")) {
        return vh_filter_by_kind(layout, &s->devices, member->text) || refuse_kind(out, layout);
    }
    if (vh_text_is(member->name, "state")) {
        return vh_filter_by_state(home, &s->devices, member->text) ||
               refuse_value(out, "state", "give on, off, unavailable, or a choice such as open");
    }
    if (vh_text_is(member->name, "from")) {
        return vh_text_number(member->text, &s->from) ||
               refuse_value(out, "from", "give 0, or the value of next in the page before");
    }
    vh_members_open_unknown(out, member);
    vh_emit(out, "'name','room','floor','kind','state','from']}");
    return false;
}

static bool read_arguments(const vh_home *home, vh_text input, search *s, vh_out *out)
{
    vh_json members;
    vh_place place;
    if (!vh_members_open(input, &members, out) ||
        !vh_place_read(&home->layout, members, &place, out)) {
        return false;
    }
    *s = (search){.devices = vh_place_devices(&home->layout, place), .language = VH_ENGLISH};
    for (vh_member member; vh_members_next(&members, &member);) {
        if (!take_member(home, &member, s, out)) {
            return false;
        }
    }
    return true;
}

bool vh_search_read(const vh_home *home, vh_text input, vh_set *devices, uint32_t *from,
                    vh_out *out)
{
    search s;
    if (!read_arguments(home, input, &s, out)) {
        return false;
    }
    *devices = s.devices;
    *from = s.from;
    return true;
}

static void open_device(vh_out *out, const vh_layout *layout, unsigned index)
{
    vh_emit(out, ",{");
    vh_layout_emit_place(out, layout, index);
    vh_emit(out, ",'kind':'%s'", layout->devices[index].kind->label.id);
}

static void emit_device(vh_out *out, const vh_home *home, unsigned index, vh_language language)
{
    const vh_device *device = &home->layout.devices[index];
    const vh_state *state = vh_home_state(home, index);
    bool has_name = vh_device_is_named(device) || vh_text_of(device->label.names[language]).len;
    vh_text name = vh_label_name(has_name ? &device->label : &device->kind->label, language);
    open_device(out, &home->layout, index);
    vh_emit(out, ",'name':'%.*s'", VH_TEXT_ARGS(name));
    if (state) {
        vh_state_emit(out, device->kind, state, device->fields);
    } else {
        vh_emit(out, ",'unavailable':true");
    }
    if (device->measures) {
        vh_emit(out, ",'%s':'%s'", device->kind->fields[0].choices ? "detects" : "measures",
                device->measures);
    }
    if (device->unit) {
        vh_emit(out, ",'unit':'%s'", device->unit);
    }
    vh_emit_close(out);
}

/* Takes back what stands after `start`, unless it fits and leaves room to end the page. */
static bool keep_if_it_fits(vh_out *out, size_t start)
{
    if (!out->overflow && out->size - out->len >= PAGE_END_SIZE) {
        return true;
    }
    vh_out_rewind(out, start);
    return false;
}

/* A page's first device goes without its name and state if it must, so that paging gets on. */
static bool add_to_page(vh_out *out, const vh_home *home, const search *s, unsigned device,
                        bool is_first)
{
    size_t start = out->len;
    emit_device(out, home, device, s->language);
    if (keep_if_it_fits(out, start)) {
        return true;
    }
    if (!is_first) {
        return false;
    }
    open_device(out, &home->layout, device);
    vh_emit(out, ",'truncated':true}");
    return keep_if_it_fits(out, start);
}

vh_outcome vh_search_run(const vh_home *home, vh_text input, vh_out *out)
{
    search s;
    if (!read_arguments(home, input, &s, out)) {
        return VH_OUTCOME_REFUSED;
    }
    unsigned total = vh_set_count(s.devices);
    vh_emit(out, VH_OK ",'tool':'" VH_SEARCH_TOOL "','total':%u,'devices':[", total);
    if (out->overflow) {
        return VH_OUTCOME_REFUSED;
    }
    unsigned next = 0;
    VH_EACH (device, &s.devices) {
        if (next >= s.from && (next - s.from == VH_PAGE_LENGTH ||
                               !add_to_page(out, home, &s, device, next == s.from))) {
            break;
        }
        next++;
    }
    vh_emit(out, "]");
    if (next < total) {
        vh_emit(out, ",'next':%u", next);
    }
    vh_emit_close(out);
    if (next < total && next == s.from) {
        out->overflow = true; /* not one device fits, and an empty page would lead to itself */
    }
    return out->overflow ? VH_OUTCOME_REFUSED : VH_OUTCOME_READ;
}
