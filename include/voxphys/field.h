/* Dense signed distance fields on the GPU, for the host's shaders and for probes. A field is built from a terrain, from
 * a region of a terrain, or from one of the host's textures.
 *
 * An empty cell stores the offset to the nearest solid cell, and a solid cell stores the offset to the nearest empty
 * cell. The distance is the length of that offset minus half a cell. It is negative inside solid cells, and it is
 * clamped to plus or minus `max_distance`. The space outside the grid counts as neither solid nor empty. */
#ifndef VOXPHYS_FIELD_H
#define VOXPHYS_FIELD_H

#include "base.h"

#define VXP_MAX_PROBE_POINTS 1048576

typedef struct vxp_field_desc {
    uint32_t cookie;
    vxp_ivec3 size;     /* In cells, within the limits of a terrain's field; z = 1 makes it 2D. Required. */
    float cell_size;    /* World units. Default 1. */
    vxp_pose pose;      /* The pose of the grid's minimum corner. Default: the origin. */
    float max_distance; /* As for a terrain. Default VXP_DISTANCE_AUTO. */
    uint64_t layers;    /* Default 1. */
    uint32_t material;  /* The material of its solid cells, 1 to 255. Default 1. */
} vxp_field_desc;

typedef struct vxp_flood_desc {
    uint32_t cookie;
    uint32_t gl_texture; /* A float or normalized GL_TEXTURE_2D (GL_TEXTURE_3D in 3D) of the field's size. Required. */
    uint32_t channel;    /* 0 to 3 for red to alpha. Default 0. */
    float threshold;     /* A texel is solid if it has at least this value. Default 0.5. */
    bool flip_y;         /* Row 0 is the top of the world. Default false. */
} vxp_flood_desc;

typedef struct vxp_field_info {
    vxp_ivec3 size;
    float cell_size;
    vxp_pose pose;
    float max_distance;  /* In cells. */
    uint32_t gl_texture; /* A GL_TEXTURE_2D_ARRAY for a usampler2DArray. The field owns it. */
    float packing[4];    /* The vec4 that the GLSL accessors take. */
} vxp_field_info;

typedef struct vxp_field_sample {
    float distance;   /* World units, interpolated between cells. */
    vxp_vec3 normal;  /* It points away from the solid, and is zero where the field is flat. */
    vxp_vec3 nearest; /* A point of the nearest surface, if `has_nearest`. */
    bool has_nearest; /* False farther than `max_distance` from any surface. */
} vxp_field_sample;

/* The first call builds the field, which allocates memory and may compile shaders. The terrain owns its field and keeps
 * it up to date, so you cannot flood, move or destroy the field. A terrain with more than VXP_MAX_TERRAIN_CELLS cells,
 * or with a 3D side over VXP_MAX_TERRAIN_SIDE_3D, returns VXP_ERROR_LIMIT. */
VXP_API vxp_result vxp_terrain_get_field(vxp_world *world, vxp_terrain terrain, vxp_field *field);

/* Creates the field of a region of a terrain. The region must be within the limits above. The field's first cell is
 * `region.min`, and the field ignores the cells around the region. It follows the terrain's edits and pose until you
 * destroy the field or the terrain. */
VXP_API vxp_result vxp_terrain_create_field(vxp_world *world, vxp_terrain terrain, vxp_region region, vxp_field *field);

VXP_API vxp_field_desc vxp_field_desc_default(void);
VXP_API vxp_flood_desc vxp_flood_desc_default(void);

/* Creates a field for vxp_field_flood(). It starts empty. */
VXP_API vxp_result vxp_field_create(vxp_world *world, const vxp_field_desc *desc, vxp_field *field);
VXP_API vxp_result vxp_field_destroy(vxp_world *world, vxp_field field);
VXP_API vxp_result vxp_field_set_pose(vxp_world *world, vxp_field field, vxp_pose pose);
VXP_API vxp_result vxp_field_set_layers(vxp_world *world, vxp_field field, uint64_t layers);

/* Rebuilds the field from the texture's current contents, with no readback. You can call it in every frame. */
VXP_API vxp_result vxp_field_flood(vxp_world *world, vxp_field field, const vxp_flood_desc *desc);

/* This also brings the texture up to date with the edits so far. */
VXP_API vxp_result vxp_field_get_info(vxp_world *world, vxp_field field, vxp_field_info *info);

/* GLSL 4.30 source of the accessors, to put after a #version line. The string is static, and its comments describe the
 * functions. */
VXP_API const char *vxp_field_glsl(void);

/* Writes one distance, in cells, for each cell of `region`, with x varying fastest. Waits for the GPU. */
VXP_API vxp_result vxp_field_read_wait(vxp_world *world, vxp_field field, vxp_region region, float *distances);

/* A probe samples fields at up to `capacity` points per request, without waiting for the GPU. Up to four requests can
 * be pending. */
VXP_API vxp_result vxp_probe_create(vxp_world *world, uint32_t capacity, vxp_probe *probe);
VXP_API vxp_result vxp_probe_destroy(vxp_world *world, vxp_probe probe);

/* `points` are in world space. A point outside the grid is sampled at the nearest point of the grid. */
VXP_API vxp_result vxp_probe_request_samples(vxp_world *world, vxp_probe probe, vxp_field field, const vxp_vec3 *points,
                                             size_t count);

/* Returns the samples of the oldest request, or VXP_PENDING. `capacity` must be large enough for all of them. */
VXP_API vxp_result vxp_probe_poll_samples(vxp_world *world, vxp_probe probe, vxp_field_sample *samples, size_t capacity,
                                          size_t *count);

#endif
