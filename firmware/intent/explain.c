#include "intent/explain.h"

#include "intent/meta_command.h"
#include "intent/moments.h"
#include "intent/parser.h"
#include "intent/reply.h"

#define LINE "{'stage':'explanation','part':'%s'"

/* As the word files spell them. */
static const char *const meanings[VH_W_FILLER] = {
    [VH_W_ROOM] = "room",
    [VH_W_KIND] = "kind",
    [VH_W_THERMOSTAT] = "thermostat",
    [VH_W_HEATER] = "heater",
    [VH_W_PRONOUN] = "pronoun",
    [VH_W_HOUSE] = "house",
    [VH_W_ALL] = "all",
    [VH_W_OTHERS] = "others",
    [VH_W_EVERYTHING] = "everything",
    [VH_W_EXCEPT] = "except",
    [VH_W_TOPIC] = "topic",
    [VH_W_VERB] = "verb",
    [VH_W_POWER] = "power",
    [VH_W_ON] = "on",
    [VH_W_ILLUMINATE] = "illuminate",
    [VH_W_CHANGE] = "change",
    [VH_W_BRIGHTER] = "brighter",
    [VH_W_WARMER] = "warmer",
    [VH_W_MORE] = "more",
    [VH_W_STEP] = "step",
    [VH_W_SHADE] = "shade",
    [VH_W_THERMAL] = "thermal",
    [VH_W_SPEED] = "speed",
    [VH_W_MODE] = "mode",
    [VH_W_SETTING] = "setting",
    [VH_W_CHOICE] = "choice",
    [VH_W_OPERATION] = "operation",
    [VH_W_NEED] = "need",
    [VH_W_MUTE] = "mute",
    [VH_W_WHITE] = "white",
    [VH_W_LIMIT] = "limit",
    [VH_W_NUMBER] = "number",
    [VH_W_REQUEST] = "request",
    [VH_W_ENSURE] = "ensure",
    [VH_W_DONE] = "done",
    [VH_W_QUESTION] = "question",
    [VH_W_QUERY_MARK] = "query_mark",
    [VH_W_AUXILIARY] = "auxiliary",
    [VH_W_SUBJECT] = "subject",
    [VH_W_STATEMENT] = "statement",
    [VH_W_PARTICIPLE] = "participle",
    [VH_W_TOO] = "too",
    [VH_W_SO] = "so",
    [VH_W_PAST] = "past",
    [VH_W_REASON] = "reason",
    [VH_W_LEAVE] = "leave",
    [VH_W_NOT] = "not",
    [VH_W_BREAK] = "break",
    [VH_W_AND] = "and",
    [VH_W_BUT] = "but",
    [VH_W_OTHER_ROOM] = "other_room",
    [VH_W_OTHER_DEVICE] = "other_device",
    [VH_W_COLOUR] = "colour",
    [VH_W_UNKNOWN] = "unknown",
    [VH_W_TIME] = "time",
    [VH_W_CONDITION] = "condition",
    [VH_W_TALK] = "talk",
};

/* In the order of vh_use, vh_mood and vh_meta_type. */
static const char uses[] = "unused|grammar|target|action|question|aside|spared";
static const char moods[] = "command|fragment|question|complaint|aside|hands off";
static const char metas[] = "run a scene|save a scene|list|cancel|undo|tell when|tell why";

static void explain_clause(vh_out *out, const vh_clause *clause)
{
    vh_emit(out, LINE, "clause");
    vh_emit_item(out, ",'mood':'%.*s','tokens':[", moods, clause->mood);
    for (const vh_token *token = clause->first; token < clause->end; token++) {
        const char *meaning = meanings[token->meaning];
        vh_emit(out, ",{'text':'%.*s','meaning':'%s'", VH_TEXT_ARGS(token->text),
                meaning ? meaning : "other");
        vh_emit_item(out, ",'use':'%.*s'}", uses, token->use);
    }
    vh_emit(out, "]}\n");
}

static void emit_setting(vh_out *out, const vh_field *field, vh_setting setting)
{
    vh_emit(out, ",'%s':'", field->label.id);
    if (setting.type == VH_MOVE_TO_END) {
        vh_emit(out, setting.value > 0 ? "highest" : "lowest");
    } else if (setting.type == VH_SET_TO) {
        vh_field_emit(out, field, setting.value, false);
    } else if (field->choices) {
        vh_emit(out, setting.value > 0 ? "next" : "previous");
    } else {
        vh_emit(out, "by ");
        vh_field_emit(out, field, setting.value, false);
    }
    vh_emit(out, "'");
}

static void explain_step(vh_out *out, const vh_layout *layout, const vh_plan_step *step)
{
    vh_emit(out, LINE ",'devices':[", step->kind ? "change" : "question");
    vh_layout_emit_paths(out, layout, step->devices);
    vh_emit(out, "],'set':{");
    VH_EACH_FIELD (field, step->kind ? step->fields : 0) {
        emit_setting(out, &step->kind->fields[field], step->settings[field]);
    }
    vh_emit(out, "}}\n");
}

static void explain_deferral(vh_out *out, const vh_layout *layout, const vh_deferral *deferral)
{
    vh_emit(out, LINE ",'text':'", "kept");
    if (deferral->keep == VH_KEEP_RULE) {
        vh_emit(out, "as a rule, for when ");
        vh_condition_emit(out, layout, &deferral->condition);
    } else if (deferral->keep == VH_KEEP_PREFERENCE) {
        vh_emit(out, "as a preference");
    } else if (deferral->keep == VH_KEEP_SCHEDULED) {
        vh_emit(out, "as a timer, ");
        vh_emit_schedule(out, &deferral->schedule);
    } else if (deferral->keep == VH_KEEP_A_WHILE) {
        vh_emit(out, "from now");
    } else {
        vh_emit(out, "as a timer, %s %u s", deferral->keep == VH_KEEP_TIMER ? "in" : "every",
                (unsigned)deferral->seconds);
    }
    if (deferral->holds) {
        vh_emit(out, " has held for %u s", (unsigned)deferral->holds);
    }
    if (deferral->lasts) {
        vh_emit(out, ", for %u s", (unsigned)deferral->lasts);
    }
    vh_emit(out, "'}\n");
}

void vh_explain(const vh_intent *intent, vh_home *home, vh_text text, vh_out *out)
{
    VH_LARGE_LOCAL vh_sentence sentence;
    VH_LARGE_LOCAL vh_clauses clauses;
    const vh_layout *layout = &home->layout;
    unsigned here = *intent->here ? vh_layout_room(layout, vh_text_of(intent->here)) : VH_NONE;
    vh_plan plan;
    vh_meta_command meta;
    clauses.end = clauses.at;
    vh_plan_read(&plan, home, home->last_device, here, NULL, text, &sentence, &clauses, true);
    if (vh_meta_read(&meta, home, text, &plan)) {
        vh_emit(out, LINE, "meta_command");
        vh_emit_item(out, ",'text':'%.*s", metas, meta.type);
        vh_emit(out, "%s%s'}\n", *meta.name ? ": " : "", meta.name);
        return;
    }
    for (const vh_clause *clause = clauses.at; clause < clauses.end; clause++) {
        explain_clause(out, clause);
    }
    if (plan.verdict != VH_UNDERSTOOD) {
        vh_emit(out, LINE ",'word':'%s','text':'", "stopped", plan.word);
        vh_reply(out, home, &plan);
        vh_emit(out, "'}\n");
        return;
    }
    for (const vh_plan_step *step = plan.steps; step < plan.end; step++) {
        explain_step(out, layout, step);
    }
    if (vh_plan_defers(&plan)) {
        explain_deferral(out, layout, &plan.deferral);
    }
    if (*plan.last_step) {
        vh_emit(out, LINE ",'text':'%s'}\n", "kept", plan.last_step);
    }
}
