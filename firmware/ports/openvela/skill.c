#include "ports/openvela/skill.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/stat.h>
#include <syslog.h>
#include <unistd.h>

#include "agent_config.h"
#include "base/hash.h"

#define PATH_SIZE 256

#define FIRST_VERSION_HASH 2453878091u

typedef struct {
    const char *file;
    bool is_given; /* by the user, and so not velahome's own */
    const char *sha256;
    const char *text;
} shipped_skill;

/* The agent reads skills only from its data partition, which every build makes anew. */
static const shipped_skill skills[] = {
#include "skill_table.inc" /* `velahome patch apply` writes it */
};

/* The first version's description took too much of the agent's summary of its skills. */
static bool is_first_version(const char *path)
{
    uint32_t hash = VH_HASH_START;
    FILE *file = fopen(path, "r");
    if (!file) {
        return false;
    }
    for (int byte; (byte = fgetc(file)) != EOF;) {
        hash = vh_hash_add(hash, (uint8_t)byte);
    }
    fclose(file);
    return hash == FIRST_VERSION_HASH;
}

static void install(const shipped_skill *skill)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s%s", AGENT_SKILLS_DIR, skill->file);
    if (!skill->is_given && access(path, F_OK) == 0 && !is_first_version(path)) {
        return;
    }
    FILE *file = fopen(path, "w");
    if (file) {
        int written = fputs(skill->text, file);
        if (fclose(file) == 0 && written >= 0) {
            return;
        }
        unlink(path); /* half a skill would never be replaced */
    }
    syslog(LOG_WARNING, "[velahome] cannot write %s\n", path);
}

void vh_skill_install(void)
{
    mkdir(AGENT_SKILLS_DIR, 0755);
    for (size_t i = 0; i < VH_COUNT(skills); i++) {
        install(&skills[i]);
    }
}

void vh_skill_list(vh_out *out)
{
    vh_emit(out, "{'ok':true,'sha256':[");
    for (size_t i = 0; i < VH_COUNT(skills); i++) {
        vh_emit(out, ",'%s'", skills[i].sha256);
    }
    vh_emit(out, "]}\n");
}
