#include "structure/split.h"

#include "base/check.h"
#include "base/hash.h"
#include "base/memory.h"
#include "scene/terrains.h"
#include "terrain/cells/mass.h"

/* Set in every derived key, which keeps them apart from the keys that count from 1. */
#define DERIVED_KEY (UINT64_C(1) << 63)

/* It depends only on the parent and on the cut, so every machine that makes this cut derives the same key. */
static uint64_t derive_key(const vxp_plan *plan, const vxp_island *island) {
    const vxp_patch *first = &plan->patches[island->first_patch];
    uint64_t key = vxp_hash_mix(plan->terrain->desc.key, 0);
    key = vxp_hash_mix(key, plan->terrain->solid_cells);
    key = vxp_hash_mix(key, vxp_brick_key(first->brick) * VXP_BRICK_CELLS + vxp_bits_next(&first->cells, 0));
    return vxp_hash_mix(key, island->cells) | DERIVED_KEY;
}

static vxp_result make_piece(vxp_plan *plan, const vxp_island *island) {
    const vxp_region grid = vxp_island_grid(plan->terrain, island);
    vxp_terrain_desc desc = vxp_terrain_describe(plan->terrain);
    desc.size = grid.size;
    desc.border = VXP_BORDER_OPEN;
    desc.anchor_ground = false;
    desc.anchor_count = 0;
    desc.key = derive_key(plan, island);
    desc.is_dynamic = desc.loose == VXP_LOOSE_FALL;
    vxp_terrain_state *made;
    VXP_TRY(vxp_terrain_make(plan->world, &desc, &made));
    vxp_piece *piece = &plan->pieces.pieces[plan->pieces.count++];
    piece->terrain.id = made->id;
    VXP_TRY(vxp_plan_copy_island(plan, island, made));
    VXP_TRY(vxp_terrain_keep_moments(plan->world, made));
    const vxp_mass mass = vxp_terrain_mass(plan->world, made);
    *piece = vxp_plan_place_piece(plan, grid.min, &mass);
    piece->voxels.size = grid.size;
    piece->terrain.id = made->id;
    made->desc.pose = piece->pose;
    made->debris = plan->terrain->debris;
    return VXP_OK;
}

vxp_result vxp_split_prepare(vxp_plan *plan) {
    if (plan->piece_count == 0) {
        return VXP_OK;
    }
    plan->pieces.pieces = vxp_allocate(plan->world, plan->piece_count, sizeof *plan->pieces.pieces);
    if (plan->pieces.pieces == NULL) {
        return VXP_ERROR_MEMORY;
    }
    for (size_t i = 0; i < plan->island_count; i++) {
        if (!plan->islands[i].crumbles) {
            VXP_TRY(make_piece(plan, &plan->islands[i]));
        }
    }
    return VXP_OK;
}

void vxp_split_undo(vxp_plan *plan) {
    for (size_t i = 0; i < plan->pieces.count; i++) {
        vxp_object_destroy(plan->world, &vxp_terrain_kind, plan->pieces.pieces[i].terrain.id);
    }
}

static vxp_pose offset_pose(vxp_pose pose, vxp_vec3 offset) {
    return (vxp_pose){vxp_pose_apply(pose, offset), pose.rotation};
}

vxp_terrain_state *vxp_split_enter(vxp_world *world, const vxp_terrain_state *parent, const vxp_piece *piece) {
    vxp_terrain_state *terrain = vxp_object_find(world, &vxp_terrain_kind, piece->terrain.id);
    /* The same cut can be made twice if the cells were filled in again. */
    while (vxp_scene_find_key(world, terrain->desc.key) != NULL) {
        terrain->desc.key = vxp_hash_mix(terrain->desc.key, 1) | DERIVED_KEY;
    }
    vxp_scene_add_terrain(world, terrain);

    /* The piece has been moving with its parent, so it is drawn and swept from where its cells were. */
    const vxp_instance *source = vxp_instance_at(world, parent->instance);
    const vxp_vec3 offset = vxp_scale(vxp_to_vec3(piece->offset), parent->desc.cell_size);
    const vxp_vec3 pivot = vxp_add(offset, vxp_instance_at(world, terrain->instance)->desc.pivot);
    vxp_motion motion = source->motion;
    const vxp_vec3 arm = vxp_rotate(motion.tick_pose.rotation, vxp_sub(pivot, source->desc.pivot));
    motion.linear_velocity = vxp_add(motion.linear_velocity, vxp_cross(motion.angular_velocity, arm));
    motion.target = offset_pose(motion.target, offset);
    motion.step_pose = offset_pose(motion.step_pose, offset);
    motion.earlier_pose = offset_pose(motion.earlier_pose, offset);
    motion.tick_pose = offset_pose(motion.tick_pose, offset);
    vxp_scene_set_motion(world->scene, terrain->instance, &motion);
    return terrain;
}
