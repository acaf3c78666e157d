/* Lists and describes the tools of tools/tools.h. */
#include "tools/automation_tool.h"
#include "tools/examples.h"
#include "tools/history_tool.h"
#include "tools/lists.h"
#include "tools/schema.h"
#include "tools/search.h"
#include "tools/served.h"
#include "tools/tools.h"

#define LONGEST_SCHEMA_KEY "input_schema"

typedef struct {
    const char *name;
    const vh_kind *kind; /* for a tool that sets devices; else NULL */
} tool;

/* What a home offers. */
typedef struct {
    vh_schema_style style;
    unsigned control_count; /* of the tools that set devices, which come first */
} catalog;

/* Of the kinds that share a tool, the first of which the home has a device stands for it. */
static bool stands_for_a_tool(const vh_layout *layout, const vh_kind *kind)
{
    return kind->tool && vh_served_kind(layout, vh_text_of(kind->tool)) == kind;
}

/* The kind of the index-th tool that sets devices; NULL past the last. */
static const vh_kind *control_kind(const vh_layout *layout, unsigned index)
{
    unsigned count = 0;
    for (unsigned i = 0; i < layout->kind_count; i++) {
        const vh_kind *kind = layout->kinds[i];
        if (stands_for_a_tool(layout, kind) && count++ == index) {
            return kind;
        }
    }
    return NULL;
}

/* Past the last tool, the name is NULL. */
static tool tool_at(const vh_home *home, catalog offer, unsigned index)
{
    if (index < offer.control_count) {
        const vh_kind *kind = control_kind(&home->layout, index);
        return (tool){kind->tool, kind};
    }
    const char *names[4] = {VH_QUERY_TOOL};
    unsigned count = 1;
    if (vh_search_is_offered(home)) {
        names[count++] = VH_SEARCH_TOOL;
    }
    if (vh_history_tool_is_offered(home)) {
        names[count++] = VH_HISTORY_TOOL;
    }
    if (vh_commands_are_offered(home)) {
        names[count++] = VH_AUTOMATION_TOOL;
    }
    index -= offer.control_count;
    return (tool){index < count ? names[index] : NULL, NULL};
}

static bool is_called(tool one, const char *name)
{
    return vh_text_is(vh_text_of(one.name), name);
}

/* A home file's description need not say what the kind is called, so its names come first. */
static void emit_purpose_of_kind(vh_out *out, const vh_kind *kind)
{
    bool has_description = vh_text_of(kind->description).len > 0;
    if (kind->declared || !has_description) {
        vh_emit(out, "Sets the ");
        vh_schema_emit_names(out, &kind->label);
        vh_emit(out, kind->safety ? ", after the user has approved it. " : ". ");
    }
    if (has_description) {
        vh_emit(out, "%s ", kind->description);
    }
    vh_emit(out, "Give the room and what to change.");
}

static void emit_purpose(vh_out *out, tool one)
{
    if (one.kind) {
        emit_purpose_of_kind(out, one.kind);
    } else if (is_called(one, VH_QUERY_TOOL)) {
        vh_emit(out, "Answers every question about a room and changes nothing.");
    } else if (is_called(one, VH_SEARCH_TOOL)) {
        vh_emit(out, "Finds devices (查找设备) by name, room, kind or state, and reads them. "
                     "It changes nothing. Give only the filters that you need.");
    } else if (VH_WITH_HOMES && is_called(one, VH_HISTORY_TOOL)) {
        vh_emit(out, "Tells when and why devices last changed (历史记录), the newest first. The "
                     "origin made the change, and via is its scene, timer or rule. "
                     "It changes nothing.");
    } else {
        vh_emit(out, "Runs or keeps scenes (场景), timers (定时), rules and preferences for home "
                     "devices.");
    }
}

static void emit_schema(vh_out *out, const vh_home *home, tool one, vh_schema_style style)
{
    vh_emit(out, "{'type':'object','properties':{");
    if (one.kind) {
        vh_schema_emit_control(out, &home->layout, one.kind, style);
        vh_emit(out, "},'required':['room']}");
    } else if (is_called(one, VH_QUERY_TOOL)) {
        vh_schema_emit_query(out, &home->layout, style);
        vh_emit(out, "},'required':['room']}");
    } else if (is_called(one, VH_SEARCH_TOOL) ||
               (VH_WITH_HOMES && is_called(one, VH_HISTORY_TOOL))) {
        vh_schema_emit_search(out, &home->layout);
        vh_emit(out, "},'required':[]}");
    } else {
        vh_emit(out, "'command':{'type':'string','description':'");
        vh_commands_emit_usage(out, home);
        vh_emit(out, "'}},'required':['command']}");
    }
}

static void describe(vh_out *out, const vh_home *home, tool one, vh_schema_style style,
                     const char *schema_key)
{
    vh_emit(out, "{'name':'%s','description':'", one.name);
    emit_purpose(out, one);
    if (!style.brief) {
        vh_examples_emit_for_tool(out, &home->layout, one.name);
    }
    vh_emit(out, "','%s':", schema_key);
    emit_schema(out, home, one, style);
    vh_emit_close(out);
}

static void describe_all(vh_out *out, const vh_home *home, catalog offer, const char *schema_key)
{
    tool one;
    for (unsigned i = 0; (one = tool_at(home, offer, i)).name != NULL; i++) {
        vh_emit(out, ",");
        describe(out, home, one, offer.style, schema_key);
    }
}

/* How many of the tools that set devices fit into the budget beside the other tools. */
static unsigned count_within_budget(const vh_home *home, catalog offer)
{
    vh_out measure = vh_out_counter();
    vh_emit(&measure, "[");
    describe_all(&measure, home, (catalog){offer.style, 0}, LONGEST_SCHEMA_KEY);
    vh_emit(&measure, "]");
    for (unsigned i = 0; i < offer.control_count; i++) {
        vh_emit(&measure, ",");
        describe(&measure, home, tool_at(home, offer, i), offer.style, LONGEST_SCHEMA_KEY);
        if (measure.len > VH_HOSTED_TOOLS_SIZE) {
            return i;
        }
    }
    return offer.control_count;
}

static catalog catalog_of(const vh_home *home)
{
    const vh_layout *layout = &home->layout;
    catalog offer = {.style = {.brief = home->hosted, .lists = !vh_is_large_home(layout)}};
    for (unsigned i = 0; i < layout->kind_count; i++) {
        if (stands_for_a_tool(layout, layout->kinds[i])) {
            offer.control_count++;
        }
    }
    if (home->hosted && count_within_budget(home, offer) < offer.control_count) {
        offer.style.lists = false;
        offer.control_count = count_within_budget(home, offer);
    }
    return offer;
}

const char *vh_tools_name(const vh_home *home, unsigned index)
{
    return tool_at(home, catalog_of(home), index).name;
}

void vh_tools_describe(vh_out *out, const vh_home *home, unsigned index, const char *schema_key)
{
    catalog offer = catalog_of(home);
    describe(out, home, tool_at(home, offer, index), offer.style, schema_key);
}

void vh_tools_describe_all(vh_out *out, const vh_home *home, const char *schema_key)
{
    describe_all(out, home, catalog_of(home), schema_key);
}
