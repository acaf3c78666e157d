/* A stand-in for NuttX's header: only what the drivers use. board.c defines the functions. */
#pragma once

#include <sys/types.h>

struct file {
    struct standin_node *node;
};

int file_open(struct file *file, const char *path, int flags, ...);
int file_close(struct file *file);
int file_ioctl(struct file *file, int request, ...);
ssize_t file_read(struct file *file, void *buffer, size_t size);
