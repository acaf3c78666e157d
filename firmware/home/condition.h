/* A test of one reading: "bedroom.temperature_c>28", "hall.front_door.state=open". */
#ifndef VH_HOME_CONDITION_H
#define VH_HOME_CONDITION_H

#include "home/home.h"

typedef struct {
    unsigned device; /* VH_NONE for no condition */
    unsigned field;
    char relation; /* '<', '>' or '=' */
    int32_t value;
} vh_condition;

typedef enum {
    VH_CONDITION_MET,
    VH_CONDITION_NEAR,    /* not met, but closer than the margin */
    VH_CONDITION_CLEAR,   /* not met */
    VH_CONDITION_UNKNOWN, /* the device does not answer */
} vh_condition_result;

/* Takes a condition off the start of `rest`. */
bool vh_condition_read(const vh_layout *layout, vh_text *rest, vh_condition *condition);

void vh_condition_emit(vh_out *out, const vh_layout *layout, const vh_condition *condition);

/* Writes {"room","device","field","relation","value"}. */
void vh_condition_emit_json(vh_out *out, const vh_layout *layout, const vh_condition *condition);

/* `margin` is in thousandths of the field's unit. */
vh_condition_result vh_condition_test(const vh_home *home, const vh_condition *condition,
                                      uint32_t margin);

const vh_field *vh_condition_field(const vh_layout *layout, const vh_condition *condition);

#endif
