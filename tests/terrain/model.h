/* A terrain beside a plain dense copy of its cells, which the tests use as their oracle. */
#ifndef TESTS_TERRAIN_MODEL_H
#define TESTS_TERRAIN_MODEL_H

#include "support/fixture.h"

typedef struct model {
    vxp_world *world;
    vxp_terrain terrain;
    vxp_terrain_desc desc;
    size_t count;
    vxp_cell *cells;
} model;

static const vxp_cell rock = {90, 80, 70, 1};
static const vxp_cell air = {0, 0, 0, 0};

vxp_terrain_desc sized_desc(int32_t x, int32_t y, int32_t z);

/* The desc with a cell size of 0.25, far from the origin, and turned about a skew axis. */
vxp_terrain_desc moved_desc(vxp_terrain_desc desc);

model model_create(vxp_world *world, vxp_terrain_desc desc);
void model_destroy(model *grid);

vxp_ivec3 model_place(const model *grid, size_t index);

/* NULL outside the grid. */
vxp_cell *model_cell(const model *grid, vxp_ivec3 place);
bool model_is_solid(const model *grid, vxp_ivec3 place);
uint64_t model_count_solid(const model *grid);

/* These change the copy and the terrain alike. Blobs are of materials 1 to 3, with specks between them. */
void model_set_box(model *grid, vxp_region region, vxp_cell cell);
void model_add_blobs(model *grid, uint64_t *seed, int count);
void model_upload(const model *grid);

/* The terrain has the copy's cells, their count, and the hash of a terrain freshly written with them. */
void model_check(const model *grid);
uint64_t hash_of(vxp_world *world, vxp_terrain terrain);

/* Between cells and world space, by a rotation matrix rather than the library's arithmetic. */
vxp_vec3 model_turn(const model *grid, vxp_vec3 direction);
vxp_vec3 model_unturn(const model *grid, vxp_vec3 direction);
vxp_vec3 model_to_world(const model *grid, vxp_vec3 cells);
vxp_vec3 model_to_cells(const model *grid, vxp_vec3 point);
vxp_vec3 rotated(vxp_quat rotation, vxp_vec3 vector);

vxp_vec3 moved_by(vxp_vec3 point, vxp_vec3 way, float factor);
float dot_of(vxp_vec3 a, vxp_vec3 b);
float distance_between(vxp_vec3 a, vxp_vec3 b);
float distance_to_segment(vxp_vec3 point, vxp_vec3 a, vxp_vec3 b);

/* In cells: in the grid or up to `margin` outside it. In 2D its z is 0.5. */
vxp_vec3 model_random_point(const model *grid, uint64_t *seed, float margin);

vxp_region model_random_region(const model *grid, uint64_t *random);
bool region_holds(vxp_region region, vxp_ivec3 at);

/* Any operation and shape. Its mask and voxels last until the next call. */
vxp_edit_desc model_random_edit(const model *grid, uint64_t *seed);

/* Material 2 gets a hardness of 100, and material 3 is indestructible. */
void set_hardnesses(vxp_world *world);

/* A world without GL that fails its allocation number `fail_at`, counted from when `made` was last zero. */
typedef struct allocations {
    int made, fail_at, live;
    size_t bytes; /* Of all allocations so far. */
} allocations;
vxp_world *faulty_world(allocations *counter);

size_t cpu_bytes_of(vxp_world *world);

#endif
