/* Where the home is saved: beside the agent's data folder, in which the model may write files. */
#ifndef VH_PORTS_OPENVELA_SAVES_H
#define VH_PORTS_OPENVELA_SAVES_H

#include "console/system.h"

/* Gives a new home its storage. At the first start, it moves the saves of an earlier velahome. */
void vh_saves_attach(vh_system *system);

#endif
