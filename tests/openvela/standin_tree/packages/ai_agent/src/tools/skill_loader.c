/* The model is told each skill's first paragraph, in a summary that all skills share. */
#include <glob.h>
#include <sys/stat.h>

#include "standin.h"

void skill_loader_init(void)
{
    mkdir(AGENT_SKILLS_DIR, 0755);
}

void skill_loader_summary(FILE *out)
{
    glob_t found = {0};
    glob(AGENT_SKILLS_DIR "*.md", 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char line[256];
        FILE *skill = fopen(found.gl_pathv[i], "r");
        while (fgets(line, sizeof line, skill) && line[0] != '\n') {
            fputs(line, out);
        }
        fclose(skill);
    }
    globfree(&found);
}
