/* The images of a scene's materials, each decoded once. */
#ifndef VXP_IO_MESH_TEXTURE_H
#define VXP_IO_MESH_TEXTURE_H

#include "io/mesh/import.h"

typedef struct vxp_texture_entry {
    const model_material *material; /* The first that used these images. */
    vxp_image image;
    bool has_transparency;
    struct vxp_texture_entry *next;
} vxp_texture_entry;

typedef struct vxp_texture_cache {
    vxp_texture_entry *first;
    size_t texels;
} vxp_texture_cache;

/* The material's colour image, with its opacity image as the alpha. An image that is missing or unreadable is a
 * warning, and with neither the entry has no pixels. */
vxp_result vxp_import_get_texture(vxp_import *import, vxp_texture_cache *cache, const model_material *material,
                                  const vxp_texture_entry **entry, vxp_error *error);

#endif
