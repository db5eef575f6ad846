/* A dense distance field: exact near the surface, jump-flooded beyond. It is of a terrain, of a region of one, or of a
 * texture of the host's. */
#ifndef VXP_FIELD_FIELD_H
#define VXP_FIELD_FIELD_H

#include "atlas/atlas.h"
#include "base/maths.h"
#include "gpu/dispatch.h"
#include "scene/scene.h"
#include "terrain/terrain.h"

#include "field/field_shared.h"

#include <voxphys/field.h>

/* What brings a terrain's changed bricks over. */
typedef struct vxp_field_upload {
    uint64_t cursor; /* The revision of the cells that the field has; 0 before its first build. */
    FieldBrick *bricks;
    uint32_t brick_count, brick_capacity;
    vxp_buffer buffer;
    uint32_t *tiles; /* Those to fill again, each once. */
    uint32_t tile_count;
    uint8_t *is_listed;
    vxp_buffer tile_buffer;
} vxp_field_upload;

typedef enum vxp_field_owner {
    VXP_FIELD_OF_HOST,    /* From vxp_field_create() or vxp_terrain_create_field(). */
    VXP_FIELD_OF_TERRAIN, /* From vxp_terrain_get_field(). */
    VXP_FIELD_OF_VIEWS    /* The same, but only debug views have asked for it, so only they update it. */
} vxp_field_owner;

typedef struct vxp_field_state {
    vxp_field_shape shape; /* First, for the atlas. */
    uint64_t id;
    vxp_field_owner owner;
    uint32_t instance;            /* Its terrain's, or its own. */
    vxp_terrain_state *terrain;   /* NULL for a field that is flooded from a texture. */
    vxp_ivec3 origin;             /* The terrain's cell that is its first. */
    struct vxp_field_state *next; /* Of the same terrain, whose `dense_fields` is the first. */
    float max_distance;           /* In cells. */
    bool is_2d, has_flood;        /* A flood: it reaches past the exact search. */
    bool is_in_atlas;             /* A field that is flooded from a texture, as it was flooded last. */
    FieldParams params;           /* The parts that never change. */
    int32_t first_jump;
    vxp_texture offsets, occupancy;
    vxp_buffer nodes[2];
    vxp_field_upload upload;
    const vxp_kernel *fill_occupancy, *search, *flood, *spread;
} vxp_field_state;

extern const vxp_object_kind vxp_field_kind;

/* field.c. Makes a field that is like `settings`, of which the shape, the distance and what it is of are set. */
vxp_result vxp_field_make(vxp_world *world, const vxp_field_state *settings, vxp_pose pose, uint64_t layers,
                          uint64_t *handle);

/* Where the field's own grid stands when its instance has this pose. */
vxp_pose vxp_field_place(const vxp_field_state *field, vxp_pose pose);
f32x4 vxp_field_packing(const vxp_field_state *field);

/* of_terrain.c. Within a guard: gives the terrains on those layers their fields, unless they are too large, and brings
 * all fields up to date. */
vxp_result vxp_field_prepare_views(vxp_world *world, uint64_t mask);

/* upload.c. Within a guard: brings one field, or all that the host has asked for, up to date with their terrains, and
 * takes flooded ones to the atlas. Idle ones cost no GL call. */
void vxp_field_sync(vxp_gpu *gpu, vxp_field_state *field);
void vxp_field_sync_all(vxp_world *world);
vxp_result vxp_field_upload_create(vxp_world *world, vxp_field_state *field);
void vxp_field_upload_destroy(vxp_world *world, vxp_field_upload *upload);

/* build.c. `listed_tiles` is how many the tile buffer lists, or 0 for all. */
vxp_result vxp_field_plan(vxp_world *world, vxp_field_state *field);
void vxp_field_rebuild(vxp_gpu *gpu, const vxp_field_state *field, uint32_t listed_tiles, vxp_region changed);
vxp_ivec3 vxp_field_tile_size(const vxp_field_state *field);

static inline vxp_region vxp_field_whole(const vxp_field_state *field) {
    return (vxp_region){.size = field->shape.size};
}

#endif
