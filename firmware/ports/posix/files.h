/*
 * Storage as two files in a folder. The openvela port uses it too, and for the bare-metal image
 * host/velahome/targets/storage.py keeps the same files.
 */
#ifndef VH_POSIX_FILES_H
#define VH_POSIX_FILES_H

#include "base/storage.h"

/*
 * A program has one. The folder is made if its parent exists, and its name must outlive the
 * storage. No file stays open between saves, so any task may make the next one.
 */
vh_storage vh_file_storage(const char *folder);

#endif
