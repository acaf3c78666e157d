/* A plan is steps that run at once. A scene is a plan with a name. */
#ifndef VH_AUTOMATION_SCENES_H
#define VH_AUTOMATION_SCENES_H

#include "home/home.h"

extern const vh_part vh_scenes_part;

#endif
