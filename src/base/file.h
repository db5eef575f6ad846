/* Whole files. Paths are in UTF-8, and are checked here. */
#ifndef VXP_BASE_FILE_H
#define VXP_BASE_FILE_H

#include "base/world_state.h"

/* The caller releases `*bytes`. */
vxp_result vxp_file_read(vxp_world *world, const char *path, size_t max_size, void **bytes, size_t *size);

/* Writes a new file beside the old one, and swaps it in once it is on the disk. A failure leaves the old one as it was.
 */
vxp_result vxp_file_replace(vxp_world *world, const char *path, const void *bytes, size_t size);

#endif
