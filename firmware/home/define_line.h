/* Private to the definition: one line of it, in columns, and what takes each sort of line. */
#ifndef VH_HOME_DEFINE_LINE_H
#define VH_HOME_DEFINE_LINE_H

#include "home/home.h"

#define VH_MAX_COLUMNS 7

typedef struct {
    vh_label label;
    const char *columns[VH_MAX_COLUMNS]; /* after the label; NULL where one is empty or left out */
} vh_define_line;

vh_fault vh_define_kind(vh_home *home, const vh_define_line *line);
vh_fault vh_define_field(vh_home *home, const vh_define_line *line);
vh_fault vh_define_device(vh_home *home, const vh_define_line *line);

#endif
