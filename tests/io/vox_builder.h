/* Builds .vox files chunk by chunk, including ones that the library would never write. */
#ifndef TESTS_IO_VOX_BUILDER_H
#define TESTS_IO_VOX_BUILDER_H

#include "io/manifest.h"

typedef struct vox_builder {
    uint8_t data[1 << 16];
    size_t size, chunk_start;
} vox_builder;

/* The one builder, emptied. Its bytes are a whole file after each call below. */
vox_builder *vox_start(void);

void vox_chunk(vox_builder *file, const char *id, const void *content, size_t bytes);
void vox_model(vox_builder *file, vxp_ivec3 size, const uint8_t *voxels, int count);

/* Attributes are "key=value;key=value", and `frames` has such a list for each frame, parted by '|'. */
void vox_transform(vox_builder *file, int id, int child, int layer, const char *attributes, const char *frames);
void vox_group(vox_builder *file, int id, const int *children, int count);
void vox_shape(vox_builder *file, int id, int model);
void vox_layer(vox_builder *file, int id, const char *attributes);
void vox_material(vox_builder *file, int index, const char *attributes);

#endif
