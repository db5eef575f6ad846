/* A mesh file's scene in one form for all formats: nodes, the triangles that they place, and the clips that move them.
 * A reader fills it, and checks every index in it. All of it lives in the import's scratch arena. */
#ifndef VXP_IO_MESH_MODEL_H
#define VXP_IO_MESH_MODEL_H

#include "io/file.h"

#define MODEL_UV_SETS 8

/* Column-major. */
typedef struct model_matrix {
    float m[4][4];
} model_matrix;

/* The places of a node's values: a translation, a quaternion, a scale, and then the weights of its morph targets. */
enum { MODEL_TRANSLATION = 0, MODEL_ROTATION = 3, MODEL_SCALE = 7, MODEL_WEIGHTS = 10 };

typedef struct model_node {
    int32_t parent;      /* An earlier node, or -1. */
    model_matrix matrix; /* Relative to the parent. A clip that moves the node replaces it with one made of `values`. */
    float *values;
    uint32_t weight_count;
} model_node;

typedef struct model_joint {
    uint32_t node;
    model_matrix inverse_bind; /* From the mesh's space to the joint's. */
} model_joint;

typedef struct model_influence {
    uint32_t joint;
    float weight;
} model_influence;

/* Offsets, three floats a vertex. Either array may be NULL. */
typedef struct model_morph_target {
    const float *positions, *normals;
} model_morph_target;

/* Triangles with one material. An attribute that is absent is NULL. */
typedef struct model_primitive {
    uint32_t vertex_count, triangle_count, material;
    const uint32_t *indices;
    const float *positions, *normals, *colors; /* Three, three and four floats a vertex. */
    const float *uv_sets[MODEL_UV_SETS];       /* Two floats a vertex, with v up. */
    const uint32_t *numbers;                   /* The file's own number for each vertex, if that is not its index. */
    const model_influence *influences;         /* `influence_count` a vertex. */
    uint32_t influence_count;
    const model_morph_target *targets;
    uint32_t target_count;
} model_primitive;

/* A primitive where one node puts it. */
typedef struct model_part {
    const model_primitive *primitive;
    uint32_t node;
    model_matrix instance;     /* Applied before the node's matrix. */
    const model_joint *joints; /* A vertex with any weight follows these, and not the node. */
    uint32_t joint_count;
    uint32_t order; /* In the file. */
} model_part;

typedef struct model_image {
    const char *name; /* A path unless `embedded` has data. NULL if there is no image. */
    vxp_bytes embedded;
} model_image;

typedef struct model_material {
    float factor[4]; /* Linear. */
    /* Outside glTF, a factor is often the exporter's default and not a tint. These say when it is ignored. */
    bool yields_to_texture, yields_to_painted_colors, yields_to_any_colors;
    model_image color, opacity;
    vxp_wrap wrap_u, wrap_v;
    uint32_t uv_set;
    float uv_matrix[2][3]; /* From (u, v, 1) with v up, to the image's coordinates with v down. */
    float alpha_cutoff;
    bool cuts_only_by_texture; /* The cutoff applies only if the texture has transparent pixels. */
} model_material;

typedef enum model_interpolation { MODEL_STEP, MODEL_LINEAR, MODEL_CUBIC } model_interpolation;

/* Keys for `width` of a node's values, from `first_value` on. A cubic key is an in-tangent, a value and an out-tangent.
 */
typedef struct model_channel {
    uint32_t node, first_value, width, key_count;
    model_interpolation interpolation;
    const float *times; /* Seconds, in increasing order. */
    const float *keys;
} model_channel;

typedef struct model_clip {
    const char *name; /* "" if the file gives none. */
    float seconds;
    model_channel *channels;
    size_t channel_count;
} model_clip;

typedef struct model_scene {
    model_node *nodes;
    model_part *parts;
    model_material *materials;
    model_clip *clips;
    uint32_t node_count, part_count, clip_count, triangle_count;
    uint32_t numbered_vertex_count; /* How many vertices the file has, if its primitives have `numbers`. */
    bool has_linear_colors;         /* Vertex colours; they are sRGB otherwise. */
} model_scene;

extern const model_matrix vxp_model_identity;

model_matrix vxp_model_multiply(const model_matrix *left, const model_matrix *right);

/* From a node's first MODEL_WEIGHTS values. */
model_matrix vxp_model_compose(const float *values);

/* A white, opaque material with no image. */
model_material vxp_model_material_default(void);

/* Gives the node its matrix, the same transform as values, and room for weights, which start at zero. */
vxp_result vxp_model_init_node(vxp_arena *arena, model_node *node, const model_matrix *matrix, uint32_t weight_count,
                               vxp_error *error);

/* Appends the part unless it has no triangles, within the limits on parts and triangles. */
vxp_result vxp_model_add_part(vxp_arena *arena, model_scene *scene, const model_part *part, vxp_error *error);

#endif
