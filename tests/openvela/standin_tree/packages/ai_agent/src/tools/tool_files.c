/* A model may write any file below the agent's data folder. */
#include <string.h>

#include "standin.h"

void tool_write_file(const char *input, char *output, size_t size)
{
    char path[256], content[256];
    json_decode(json_member(slice_of(input), "path"), path, sizeof path);
    json_decode(json_member(slice_of(input), "content"), content, sizeof content);
    bool is_allowed = strstr(path, AGENT_DATA_DIR "/") == path && !strstr(path, "..");
    FILE *file = is_allowed ? fopen(path, "w") : NULL;
    snprintf(output, size, file ? "written" : "Error: not written");
    if (file) {
        fputs(content, file);
        fclose(file);
    }
}
