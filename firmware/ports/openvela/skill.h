/* The Markdown skills of this image: the one that teaches the agent the home, and the user's. */
#ifndef VH_PORTS_OPENVELA_SKILL_H
#define VH_PORTS_OPENVELA_SKILL_H

#include "base/out.h"

/*
 * Writes them into the agent's skills directory. The user's replace any file of their name.
 * velahome's own does not, since the user may have edited it there.
 */
void vh_skill_install(void);

/* Answers `home_skills` with the digest of each one. */
void vh_skill_list(vh_out *out);

#endif
