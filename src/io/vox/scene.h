/* The chunks of a .vox file, parsed but not yet placed. It points into the file's bytes, and has the file's axes. */
#ifndef VXP_IO_VOX_SCENE_H
#define VXP_IO_VOX_SCENE_H

#include "io/common.h"

#define VOX_MODEL_SIDE 256

typedef struct vox_model {
    int32_t size[3];
    const uint8_t *voxels; /* x, y, z and colour index. */
    uint32_t count;
} vox_model;

/* Row i takes `sign[i]` times the input's `axis[i]`, and adds `offset[i]`. */
typedef struct vox_transform {
    uint8_t axis[3];
    int8_t sign[3];
    int64_t offset[3];
} vox_transform;

#define VOX_IDENTITY ((vox_transform){{0, 1, 2}, {1, 1, 1}, {0, 0, 0}})

/* Transforms, groups, shapes and layers alike: each uses some of the fields. */
typedef struct vox_node {
    int32_t id;
    int32_t layer, model; /* -1 for none. */
    bool is_hidden;
    vox_transform transform;
    const uint8_t *children; /* Little-endian ids. */
    uint32_t child_count;
} vox_node;

typedef struct vox_scene {
    vox_model *models;
    vox_node *nodes, *layers; /* Sorted by id. */
    size_t model_count, node_count, layer_count;
    vxp_cell palette[256]; /* By colour index. */
} vox_scene;

vxp_result vxp_vox_parse(vxp_arena *arena, const uint8_t *data, size_t bytes, vox_scene *scene, vxp_error *error);

/* NULL if there is none. */
const vox_node *vxp_vox_find(const vox_node *nodes, size_t count, int32_t id);

#endif
