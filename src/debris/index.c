/* Where a pool's index of nearby instances lies in a tick. shaders/debris/index.comp fills it. The index only saves
 * time, so it may depend on the shape of the scene's tree. */
#include "base/check.h"
#include "debris/pool.h"

/* With fewer instances, the tree is as fast. */
#define MIN_INSTANCES 16

/* Filling a cell costs about as much as one particle's walk, so a pool has far fewer cells than particles. */
#define PARTICLES_A_CELL 8u
#define MIN_CELLS 512u
#define MAX_CELLS 131072u

/* On average: one for the cell, and the rest for its list. */
#define TEXELS_A_CELL 4u

/* The index leaves out a branch with less than this share of the instances, such as the ground or a stray piece. */
#define LEAST_SHARE 0.05f

/* In cells. A cell lists the instances within this distance, so it serves a particle that reaches no farther. */
#define REACH 0.5f

static uint32_t cell_budget(const vxp_pool_state *pool) {
    return VXP_CLAMP(pool->desc.capacity / PARTICLES_A_CELL, MIN_CELLS, MAX_CELLS);
}

vxp_result vxp_index_create(vxp_gpu *gpu, vxp_pool_state *pool) {
    const uint32_t rows = vxp_divide_up(cell_budget(pool) * TEXELS_A_CELL, INDEX_ROW_TEXELS);
    return vxp_texture_create(gpu, "nearby instances", VXP_TEXTURE_2D, VXP_FORMAT_RGBA32UI,
                              (vxp_ivec3){INDEX_ROW_TEXELS, (int32_t)rows, 1}, &pool->index);
}

static vxp_bounds crowded_bounds(const vxp_bvh *tree) {
    const vxp_bvh_node *node = &tree->nodes[tree->root];
    const float most = (1.0f - LEAST_SHARE) * (float)node->leaf_count - 1.0f;
    for (;;) {
        const vxp_bvh_node *first = &tree->nodes[node->children[0]], *second = &tree->nodes[node->children[1]];
        const vxp_bvh_node *larger = first->leaf_count > second->leaf_count ? first : second;
        if ((float)larger->leaf_count < most) {
            return node->bounds;
        }
        node = larger;
    }
}

/* The most cells that are about cubes, within the budget. Returns their side. */
static float divide_box(vxp_vec3 sides, uint32_t budget, i32x4 *size) {
    const float growth = 1.1f;
    float side = vxp_largest(sides) / (float)budget;
    vxp_vec3 cells;
    do {
        side *= growth;
        cells = (vxp_vec3){fmaxf(ceilf(sides.x / side), 1.0f), fmaxf(ceilf(sides.y / side), 1.0f),
                           fmaxf(ceilf(sides.z / side), 1.0f)};
    } while (cells.x * cells.y * cells.z > (float)budget);
    *size = (i32x4){(i32)cells.x, (i32)cells.y, (i32)cells.z, 0};
    return side;
}

void vxp_index_place(const vxp_world *world, const vxp_pool_state *pool, TickParams *params) {
    /* An entry with all bits set ends a list. */
    if (world->scene->live_count < MIN_INSTANCES || world->scene->count >= 1u << INDEX_SLABS_SHIFT) {
        return;
    }
    const vxp_bounds box = crowded_bounds(&world->scene->tree);
    const vxp_vec3 sides = vxp_sub(box.max, box.min);
    if (fmaxf(sides.x, sides.y) >= VXP_SCENE_EDGE || vxp_smallest(sides) < 1.0e-6f) {
        return;
    }
    /* 2D terrains are endless along z, and get one layer of cells. */
    const vxp_vec3 divided = {sides.x, sides.y, sides.z >= VXP_SCENE_EDGE ? 0.0f : sides.z};
    params->index_reach = REACH * divide_box(divided, cell_budget(pool), &params->index_size);
    params->index_capacity = (u32)pool->index.size.y * INDEX_ROW_TEXELS;
    params->index_origin = vxp_f32x4(box.min, 0.0f);
    params->index_cells_per_unit = (f32x4){(float)params->index_size.x / sides.x, (float)params->index_size.y / sides.y,
                                           (float)params->index_size.z / sides.z, 0.0f};
}

void vxp_index_fill(vxp_gpu *gpu, const vxp_pool_state *pool, const vxp_dispatch *tick) {
    const i32x4 size = ((const TickParams *)tick->params)->index_size;
    vxp_dispatch run = *tick;
    run.kernel = pool->kernels[VXP_KERNEL_INDEX];
    run.images[INDEX_IMAGE] = pool->index;
    vxp_run_grid(gpu, &run, vxp_divide_up((uint32_t)size.x, INDEX_BLOCK), vxp_divide_up((uint32_t)size.y, INDEX_BLOCK),
                 vxp_divide_up((uint32_t)size.z, INDEX_BLOCK));
}
