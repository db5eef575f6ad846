/* Whole files. Paths are in UTF-8, and are checked here. */
#ifndef VXP_BASE_FILE_H
#define VXP_BASE_FILE_H

#include "base/world_state.h"

/* The caller releases `*bytes`. */
vxp_result vxp_file_read(vxp_world *world, const char *path, size_t max_size, void **bytes, size_t *size);

/* vxp_replace_file(), with a message. */
vxp_result vxp_file_replace(vxp_world *world, const char *path, const void *bytes, size_t size);

#endif
