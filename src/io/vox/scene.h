/* The chunks of a .vox file, parsed but not yet placed. It points into the file's bytes, and has the file's axes. */
#ifndef VXP_IO_VOX_SCENE_H
#define VXP_IO_VOX_SCENE_H

#include "io/vox/cursor.h"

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

/* A transform's placement, or a shape's model, from one frame on. */
typedef struct vox_key {
    int64_t frame;
    uint32_t order; /* In the file, which settles ties. */
    int32_t model;
    vox_transform transform;
} vox_key;

/* Transforms, groups, shapes and layers alike: each uses some of the fields. */
typedef struct vox_node {
    int32_t id;
    int32_t layer; /* -1 for none. */
    bool is_hidden, is_shape, loops;
    vox_cursor name;
    vox_key *keys; /* Sorted by frame. */
    uint32_t key_count;
    const uint8_t *children; /* Little-endian ids. */
    uint32_t child_count;
} vox_node;

typedef struct vox_scene {
    vox_model *models;
    vox_node *nodes, *layers; /* Sorted by id. A file with no graph gets one shape, with a model for each frame. */
    vox_key *keys;
    size_t model_count, node_count, layer_count, key_count;
    vxp_vox_color palette[256]; /* By colour index. */
    bool has_damaged_material;
} vox_scene;

/* The nodes from the root to a shape. */
typedef struct vox_path {
    const vox_node *nodes[VXP_VOX_MAX_DEPTH];
    size_t depth;
} vox_path;

typedef struct vox_visitor {
    vxp_result (*visit)(void *user, const vox_path *path, vxp_error *error);
    void *user;
    bool wants_hidden;
} vox_visitor;

vxp_result vxp_vox_parse(vxp_arena *arena, const uint8_t *data, size_t bytes, vox_scene *scene, vxp_error *error);
void vxp_vox_read_material(vox_cursor chunk, bool is_old_form, vox_scene *scene);

/* NULL if there is none. */
const vox_node *vxp_vox_find(const vox_node *nodes, size_t count, int32_t id);

/* By itself or by its layer. */
bool vxp_vox_is_hidden(const vox_scene *scene, const vox_node *node);

/* Visits every path to a shape. */
vxp_result vxp_vox_walk(const vox_scene *scene, const vox_visitor *visitor, vxp_error *error);

/* The shape's model and its place at a frame. Outside its keys, a node holds the nearest one. */
vxp_result vxp_vox_evaluate(const vox_scene *scene, const vox_path *path, int64_t frame, const vox_model **model,
                            vox_transform *transform, vxp_error *error);

#endif
