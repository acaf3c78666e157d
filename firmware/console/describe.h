/* What a host needs to know about the firmware and its home. Each writes one JSON object. */
#ifndef VH_CONSOLE_DESCRIBE_H
#define VH_CONSOLE_DESCRIBE_H

#include "home/home.h"

/* The limits, features, drivers, origins, guard words and kinds. */
void vh_describe_firmware(const vh_home *home, vh_out *out);

/* The floors, rooms and devices. */
void vh_describe_layout(const vh_layout *layout, vh_out *out);

#endif
