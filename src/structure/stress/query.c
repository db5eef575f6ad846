/* What the game can read of stress. */
#include "base/check.h"
#include "structure/stress/stress.h"

#include <voxphys/damage.h>

/* `center` and `radius` are in blocks. */
static vxp_ratio worst_in_area(const vxp_stress_area *area, vxp_vec3 center, float radius) {
    vxp_ratio worst = 0;
    for (uint32_t place = 0; area != NULL && area->blocks != NULL && place < VXP_BRICK_CELLS; place++) {
        if (area->blocks[place].now > worst) {
            const vxp_vec3 low = vxp_to_vec3(vxp_block_cell(vxp_block_origin(area->at), place));
            const vxp_vec3 nearest = vxp_vec3_min(vxp_vec3_max(center, low), vxp_add(low, vxp_splat(1.0f)));
            worst = vxp_length(vxp_sub(nearest, center)) <= radius ? area->blocks[place].now : worst;
        }
    }
    return worst;
}

static vxp_ivec3 nearest_block(vxp_vec3 point, vxp_ivec3 blocks) {
    const vxp_vec3 inside =
        vxp_vec3_min(vxp_vec3_max(point, vxp_splat(0.0f)), vxp_sub(vxp_to_vec3(blocks), vxp_splat(1.0f)));
    return (vxp_ivec3){(int32_t)inside.x, (int32_t)inside.y, (int32_t)inside.z};
}

vxp_result vxp_terrain_get_stress(vxp_world *world, vxp_terrain terrain, vxp_vec3 point, float radius, float *stress) {
    VXP_ENTER(world);
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    VXP_TRY(vxp_check_vec3(world, "point", point));
    VXP_TRY(vxp_check_float(world, "radius", radius, 0.0f, VXP_MAX_MAGNITUDE));
    VXP_REQUIRE_POINTER(world, stress);
    *stress = 0.0f;
    if (vxp_stress_find_terrain(world, terrain.id) == NULL) {
        return VXP_OK;
    }
    vxp_vec3 center = vxp_scale(vxp_terrain_to_cells(state, point), 1.0f / VXP_BLOCK_SIDE);
    center.z = state->is_2d ? 0.0f : center.z;
    const float reach = radius / (state->desc.cell_size * VXP_BLOCK_SIDE);
    const vxp_ivec3 blocks = vxp_all_blocks(state).size;
    const vxp_ivec3 last = nearest_block(vxp_add(center, vxp_splat(reach)), blocks);
    const vxp_region areas = vxp_blocks_around(vxp_region_between(
        nearest_block(vxp_sub(center, vxp_splat(reach)), blocks), vxp_ivec3_add(last, (vxp_ivec3){1, 1, 1})));
    vxp_ivec3 at = areas.min;
    do {
        *stress = fmaxf(*stress,
                        vxp_ratio_value(worst_in_area(vxp_structure_find_area(state->structure, at), center, reach)));
    } while (vxp_region_step(areas, &at));
    return VXP_OK;
}

static bool has_stale_area(const vxp_world *world, const vxp_area_queue *queue) {
    for (size_t i = queue->first; i < queue->count; i++) {
        const vxp_terrain_state *terrain = vxp_stress_find_terrain(world, queue->items[i].terrain_id);
        const vxp_stress_area *area =
            terrain != NULL ? vxp_structure_find_area(terrain->structure, queue->items[i].at) : NULL;
        if (area != NULL && vxp_bits_any(&area->stale)) {
            return true;
        }
    }
    return false;
}

vxp_result vxp_world_has_stress_work(vxp_world *world, bool *has_work) {
    VXP_ENTER(world);
    VXP_REQUIRE_POINTER(world, has_work);
    VXP_TRY(vxp_stress_follow_edits(world));
    const vxp_stress *stress = world->stress;
    *has_work = stress->analysis.phase != VXP_PHASE_IDLE || vxp_stress_is_behind(world) ||
                has_stale_area(world, &stress->queues[VXP_QUEUE_CHANGES]) ||
                has_stale_area(world, &stress->queues[VXP_QUEUE_BACKLOG]);
    return VXP_OK;
}
