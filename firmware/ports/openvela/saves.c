#include "ports/openvela/saves.h"

#include <stdio.h>
#include <string.h>
#include <syslog.h>
#include <unistd.h>

#include "agent_config.h"
#include "ports/posix/files.h"

#define NAME "velahome"
#define OLD_FOLDER AGENT_DATA_DIR "/" NAME

void vh_saves_attach(vh_system *system)
{
    static char folder[sizeof OLD_FOLDER];
    const char *data = AGENT_DATA_DIR, *slash = strrchr(data, '/');
    snprintf(folder, sizeof folder, "%.*s" NAME, slash ? (int)(slash + 1 - data) : 0, data);

    /* Once the new folder exists, the old one is ignored: the model could put a save there. */
    bool must_move = access(folder, F_OK) != 0 && access(OLD_FOLDER, F_OK) == 0;
    if (must_move && rename(OLD_FOLDER, folder) != 0) {
        syslog(LOG_ERR, "[velahome] cannot move %s to %s; the model can overwrite the saves\n",
               OLD_FOLDER, folder);
        strcpy(folder, OLD_FOLDER); /* rather than start without the owner's policy */
    }
    vh_system_set_storage(system, vh_file_storage(folder));
}
