#define _POSIX_C_SOURCE 200809L

#include "ports/posix/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define SLOT "%s/save%u.txt"
#define MARK "%s/saved" /* made with the first save, so that deleted saves are missed */
#define BACKUP "%s/backup-%u"
#define MAX_BACKUPS 9999

typedef struct {
    const char *folder;
    FILE *file;
    bool writing;
    char path[PATH_MAX];
} files;

/* Fills in `path`. One that is too long becomes empty, which nothing can open. */
#define PATH(own, ...)                                                                             \
    ((size_t)snprintf((own)->path, sizeof(own)->path, __VA_ARGS__) < sizeof(own)->path             \
         ? (own)->path                                                                             \
         : "")

static vh_slot_status open_slot(void *context, unsigned slot, bool writing)
{
    files *own = context;
    own->writing = writing;
    own->file = fopen(PATH(own, SLOT, own->folder, slot), writing ? "wb" : "rb");
    if (own->file) {
        return VH_SLOT_OPEN;
    }
    bool is_new = !writing && errno == ENOENT && access(PATH(own, MARK, own->folder), F_OK) != 0;
    return is_new ? VH_SLOT_UNUSED : VH_SLOT_FAILED;
}

static int read_byte(void *context)
{
    return fgetc(((files *)context)->file);
}

static void write_byte(void *context, char byte)
{
    fputc((unsigned char)byte, ((files *)context)->file);
}

static bool close_written(FILE *file)
{
    bool safe = fflush(file) == 0 && !ferror(file) && fsync(fileno(file)) == 0;
    return fclose(file) == 0 && safe;
}

/* For a new file's name. A file system that cannot sync a folder writes the name with the file. */
static void sync_folder(const char *folder)
{
    int fd = open(folder, O_RDONLY);
    if (fd >= 0) {
        fsync(fd);
        close(fd);
    }
}

static bool close_slot(void *context)
{
    files *own = context;
    if (!own->writing) {
        return fclose(own->file) == 0;
    }
    bool safe = close_written(own->file);
    int mark = safe ? open(PATH(own, MARK, own->folder), O_WRONLY | O_CREAT, 0644) : -1;
    if (mark >= 0) {
        close(mark);
    }
    sync_folder(own->folder);
    return safe;
}

static bool copy_slot(files *own, unsigned slot, unsigned number)
{
    FILE *from = fopen(PATH(own, SLOT, own->folder, slot), "rb");
    if (!from) {
        return errno == ENOENT;
    }
    FILE *to = fopen(PATH(own, BACKUP "/save%u.txt", own->folder, number, slot), "wb");
    for (int byte; to && (byte = fgetc(from)) != EOF;) {
        fputc(byte, to);
    }
    bool was_read = !ferror(from);
    fclose(from);
    return to && close_written(to) && was_read;
}

static unsigned back_up(void *context)
{
    files *own = context;
    unsigned number = 1;
    while (mkdir(PATH(own, BACKUP, own->folder, number), 0755) != 0) {
        if (errno != EEXIST || ++number > MAX_BACKUPS) {
            return 0;
        }
    }
    return copy_slot(own, 0, number) && copy_slot(own, 1, number) ? number : 0;
}

vh_storage vh_file_storage(const char *folder)
{
    static files own;
    own.folder = folder;
    mkdir(folder, 0755); /* the first save reports a folder that is no good */
    return (vh_storage){open_slot, read_byte, write_byte, close_slot, back_up, &own};
}
