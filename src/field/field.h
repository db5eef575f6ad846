/* A distance field: exact near the surface, jump-flooded beyond. */
#ifndef VXP_FIELD_FIELD_H
#define VXP_FIELD_FIELD_H

#include "atlas/atlas.h"
#include "base/maths.h"
#include "gpu/dispatch.h"
#include "scene/scene.h"
#include "terrain/terrain.h"

#include "field/field_shared.h"
#include "field/grid_shared.h"

#include <voxphys/field.h>

enum { VXP_FIELD_LOG = 64 };

/* What brings a terrain's changed bricks over. */
typedef struct vxp_field_upload {
    u32x4 *items; /* As many as `buffer` holds. */
    vxp_buffer buffer;
    uint64_t cursor;    /* The world's revision at the last upload; 0 before the first. */
    vxp_ivec3 *changed; /* Room for all bricks. */
    size_t changed_count;
    uint32_t *tiles; /* Those to fill again, each once. */
    uint8_t *is_listed;
    vxp_buffer tile_buffer;
} vxp_field_upload;

typedef struct vxp_field_state {
    vxp_field_shape shape; /* First, for the atlas. */
    bool is_in_atlas;      /* A field that is flooded from a texture, as it was flooded last. */
    uint64_t id;
    vxp_field_desc desc;        /* A terrain's is kept in step with it; `max_distance` is a number of cells. */
    vxp_terrain_state *terrain; /* NULL for a field flooded from a texture. */
    bool is_2d, is_flooded;     /* Flooded: it reaches past the exact search. */
    FieldParams params;         /* The parts that never change. */
    int32_t first_jump;
    vxp_texture offsets, occupancy, cells;
    vxp_buffer nodes[2];
    vxp_field_upload upload;
    const vxp_kernel *fill_occupancy, *search, *flood, *spread;
    uint32_t instance; /* Its terrain's, or its own. */
    /* The latest changes, a ring of cell regions. Readers keep the revision they have seen. */
    vxp_region changes[VXP_FIELD_LOG];
    uint64_t revision;
} vxp_field_state;

extern const vxp_object_kind vxp_field_kind;

/* Gives a new terrain its field. */
vxp_result vxp_field_attach(vxp_world *world, vxp_terrain_state *terrain);

/* Within a guard: brings one field, or all, up to date with their terrains. Idle ones cost no GL call. */
void vxp_field_sync(vxp_gpu *gpu, vxp_field_state *field);
void vxp_field_sync_all(vxp_world *world);

/* For build.c and upload.c. `listed_tiles` is how many the tile buffer lists, or 0 for all. */
vxp_result vxp_field_plan(vxp_world *world, vxp_field_state *field);
vxp_result vxp_field_upload_create(vxp_world *world, vxp_field_state *field);
void vxp_field_upload_destroy(vxp_world *world, vxp_field_upload *upload);
void vxp_field_rebuild(vxp_gpu *gpu, const vxp_field_state *field, uint32_t listed_tiles, vxp_region changed);
void vxp_field_log_change(vxp_field_state *field, vxp_region region);
vxp_ivec3 vxp_field_tile_size(const vxp_field_state *field);

/* Where the field's own grid stands when its instance has this pose. */
vxp_pose vxp_field_place(const vxp_field_state *field, vxp_pose pose);
f32x4 vxp_field_packing(const vxp_field_state *field);

Grid vxp_field_grid(const vxp_field_state *field, vxp_pose pose);

/* The world box round a region of cells; endless along z for a 2D field. */
vxp_bounds vxp_field_bounds(const vxp_field_state *field, vxp_region region, vxp_pose pose);

static inline vxp_region vxp_field_whole(const vxp_field_state *field) {
    return (vxp_region){.size = field->desc.size};
}

#endif
