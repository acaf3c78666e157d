#include "automation/walk.h"

vh_walk vh_walk_start(vh_text steps, vh_text scene, bool best_effort)
{
    return (vh_walk){.levels = {{steps, scene, best_effort}}};
}

bool vh_walk_is_over(const vh_walk *walk)
{
    for (unsigned depth = 0; depth <= walk->depth; depth++) {
        if (walk->levels[depth].rest.len) {
            return false;
        }
    }
    return !walk->entering;
}

static bool refuse_scene(vh_out *out, const vh_item *scene, const char *detail)
{
    vh_refusal_open(out, VH_ERROR_INVALID_STEP);
    vh_emit(out, ",'step':'scene %s'" VH_DETAIL("%s") "}", scene->head, detail);
    return false;
}

static bool enter(vh_walk *walk, const vh_item *scene, vh_out *out)
{
    for (unsigned depth = 0; depth <= walk->depth; depth++) {
        if (vh_text_is(walk->levels[depth].scene, scene->head)) {
            return refuse_scene(out, scene, "this scene would run itself; leave the step out");
        }
    }
    if (walk->depth == VH_MAX_NESTING) {
        return refuse_scene(out, scene, "scenes are nested too deeply; give its steps instead");
    }
    bool best_effort = walk->levels[walk->depth].best_effort || scene->best_effort;
    walk->levels[++walk->depth] =
        (vh_walk_level){vh_text_of(scene->steps), vh_text_of(scene->head), best_effort};
    return true;
}

bool vh_walk_next(const vh_transaction *transaction, vh_walk *walk, vh_step *step, vh_out *out)
{
    if (walk->entering && !enter(walk, walk->entering, out)) {
        return false;
    }
    while (walk->depth && !walk->levels[walk->depth].rest.len) {
        walk->depth--;
    }
    if (!vh_step_read(transaction, vh_steps_take(&walk->levels[walk->depth].rest), step, out)) {
        return false;
    }
    walk->entering = step->scene;
    if (walk->depth && !step->scene && ++walk->nested_steps > VH_MAX_STEPS) {
        vh_refusal_open(out, VH_ERROR_TOO_LONG);
        vh_emit(out, VH_DETAIL("run fewer scenes; together they may have %u steps") "}",
                (unsigned)VH_MAX_STEPS);
        return false;
    }
    return true;
}
