#include "ports/openvela/skill.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/stat.h>
#include <syslog.h>
#include <unistd.h>

#include "agent_config.h"

#define SKILL_FILE AGENT_SKILLS_DIR "smart-home.md"

#define FNV_BASIS 2166136261u
#define FNV_PRIME 16777619u
#define FIRST_VERSION_HASH 2453878091u

/* The agent reads skills only from its data partition, which every build makes anew. */
static const char skill[] =
#include "ports/openvela/skill_text.inc"
    ;

/* The first version's description took too much of the agent's summary of its skills. */
static bool is_first_version(void)
{
    uint32_t hash = FNV_BASIS;
    FILE *file = fopen(SKILL_FILE, "r");
    if (!file) {
        return false;
    }
    for (int byte; (byte = fgetc(file)) != EOF;) {
        hash = (hash ^ (uint32_t)byte) * FNV_PRIME;
    }
    fclose(file);
    return hash == FIRST_VERSION_HASH;
}

void vh_skill_install(void)
{
    if (access(SKILL_FILE, F_OK) == 0 && !is_first_version()) {
        return;
    }
    mkdir(AGENT_SKILLS_DIR, 0755);
    FILE *file = fopen(SKILL_FILE, "w");
    if (file) {
        int written = fputs(skill, file);
        if (fclose(file) == 0 && written >= 0) {
            return;
        }
        unlink(SKILL_FILE); /* half a skill would never be replaced */
    }
    syslog(LOG_WARNING, "[velahome] cannot write %s\n", SKILL_FILE);
}
