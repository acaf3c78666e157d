/* Private to the tools: smart_env_query, which reads a room, a floor or the whole home. */
#ifndef VH_TOOLS_QUERY_H
#define VH_TOOLS_QUERY_H

#include "home/home.h"

/* Writes one JSON object. Where there is too much to list, that is a summary. */
vh_outcome vh_query_run(vh_home *home, vh_text input, vh_out *out);

#endif
