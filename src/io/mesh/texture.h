/* The images of a scene's materials, each decoded once. */
#ifndef VXP_IO_MESH_TEXTURE_H
#define VXP_IO_MESH_TEXTURE_H

#include "io/mesh/import.h"

typedef struct vxp_texture_entry {
    const char *color_name, *opacity_name;
    vxp_image image;
    bool has_transparency;
    struct vxp_texture_entry *next;
} vxp_texture_entry;

typedef struct vxp_texture_cache {
    vxp_texture_entry *first;
    size_t texels;
} vxp_texture_cache;

/* The colour image with the opacity image as its alpha; either name may be "". An image that is missing or unreadable
 * is a warning, and with neither the entry has no pixels. */
vxp_result vxp_import_get_texture(vxp_import *import, vxp_texture_cache *cache, const char *color_name,
                                  const char *opacity_name, const vxp_texture_entry **entry, vxp_error *error);

/* Where nothing says what an image's alpha means, only what is all but invisible is cut out. */
#define IO_CAUTIOUS_CUTOFF 0.1f

#endif
