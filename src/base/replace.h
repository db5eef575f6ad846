/* Replacing a file. It needs no world, and both libraries compile it. */
#ifndef VXP_BASE_REPLACE_H
#define VXP_BASE_REPLACE_H

#include <stddef.h>

/* Writes a new file beside the old one, and swaps it in once it is on the disk. A failure leaves the old one as it was.
 * A link is followed, whether or not its target exists. The path is in UTF-8. Returns 0, or the errno of what failed.
 */
int vxp_replace_file(const char *path, const void *bytes, size_t size);

#endif
