/* The file system, on POSIX and on Windows. Paths are in UTF-8, and a failure sets errno. It needs no world, and both
 * libraries compile it. */
#ifndef VXP_BASE_DISK_H
#define VXP_BASE_DISK_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define VXP_PATH_BYTES 4096

typedef enum vxp_disk_entry { VXP_DISK_NOTHING, VXP_DISK_FILE, VXP_DISK_FOLDER, VXP_DISK_DEVICE } vxp_disk_entry;

/* Follows links. For anything but a file, errno says why it cannot be read as one. A pipe counts as a device. */
vxp_disk_entry vxp_disk_look(const char *path, uint64_t *size);

/* For reading bytes. */
FILE *vxp_disk_open(const char *path);

/* Replaces any file at `to`. */
bool vxp_disk_move(const char *from, const char *to);
void vxp_disk_remove(const char *path);

/* 2 if this is Windows and the path starts with a drive such as "C:", and otherwise 0. */
size_t vxp_drive_length(const char *path);

/* The length of the path up to and with its last separator, or its drive. */
size_t vxp_folder_length(const char *path);

#endif
