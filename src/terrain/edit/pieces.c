/* Islands as pieces: cut into grids of their own, or described for the host's rigid-body engine. */
#include "base/check.h"
#include "base/memory.h"
#include "terrain/cells/boxes.h"
#include "terrain/cells/change.h"
#include "terrain/cells/mass.h"
#include "terrain/edit/plan.h"

void vxp_piece_store_release(vxp_world *world, vxp_piece_store *store) {
    vxp_release(world, store->pieces);
    vxp_release(world, store->voxels);
    vxp_release(world, store->boxes.items);
}

vxp_region vxp_island_grid(const vxp_terrain_state *terrain, const vxp_island *island) {
    return vxp_region_between(vxp_brick_origin(terrain, vxp_brick_of(terrain, island->region.min)),
                              vxp_region_end(island->region));
}

/* An island can have several parts in one brick, so the first pass gathers each brick's cells in its first patch. */
static vxp_result gather_patches(const vxp_plan *plan, const vxp_island *island, vxp_map *numbers, vxp_patch *bricks,
                                 size_t *count) {
    VXP_TRY(vxp_map_reserve(plan->world, numbers, island->patch_count));
    for (size_t i = 0; i < island->patch_count; i++) {
        const vxp_patch *patch = &plan->patches[island->first_patch + i];
        const size_t number = vxp_map_get(numbers, vxp_brick_key(patch->brick));
        if (number != 0) {
            vxp_bits_add(&bricks[number - 1].cells, &patch->cells);
        } else {
            bricks[(*count)++] = *patch;
            VXP_TRY(vxp_map_set(plan->world, numbers, vxp_brick_key(patch->brick), *count));
        }
    }
    return VXP_OK;
}

static vxp_result copy_bricks(const vxp_plan *plan, const vxp_patch *bricks, size_t count, vxp_ivec3 first,
                              vxp_rewrite *rewrite) {
    for (size_t i = 0; i < count; i++) {
        const vxp_brick source = vxp_plan_colors(plan, bricks[i].brick);
        vxp_brick part;
        VXP_TRY(vxp_brick_make_part(plan->world, &source, &bricks[i].cells, &part));
        VXP_TRY(vxp_rewrite_brick(rewrite, vxp_ivec3_sub(bricks[i].brick, first), part));
    }
    return VXP_OK;
}

vxp_result vxp_plan_copy_island(const vxp_plan *plan, const vxp_island *island, vxp_terrain_state *piece) {
    vxp_patch *bricks = vxp_allocate(plan->world, island->patch_count, sizeof *bricks);
    if (bricks == NULL) {
        return VXP_ERROR_MEMORY;
    }
    vxp_map numbers = {0};
    size_t count = 0;
    vxp_rewrite rewrite = {.world = plan->world, .terrain = piece};
    vxp_result result = gather_patches(plan, island, &numbers, bricks, &count);
    if (result == VXP_OK) {
        result = copy_bricks(plan, bricks, count, vxp_brick_of(plan->terrain, island->region.min), &rewrite);
    }
    vxp_map_release(plan->world, &numbers);
    vxp_release(plan->world, bricks);
    return vxp_rewrite_finish(&rewrite, result);
}

vxp_piece vxp_plan_place_piece(const vxp_plan *plan, vxp_ivec3 offset, const vxp_mass *mass) {
    const vxp_terrain_state *terrain = plan->terrain;
    vxp_piece piece = {.offset = offset,
                       .pose = {vxp_terrain_to_world(terrain, vxp_to_vec3(offset)), terrain->desc.pose.rotation},
                       .mass = mass->mass,
                       .center = mass->center};
    for (size_t i = 0; i < VXP_COUNT_OF(piece.inertia); i++) {
        piece.inertia[i] = mass->inertia[i];
    }
    return piece;
}

/* `copy` is a zeroed state, which the caller releases. It gets the island, to be weighed and boxed. */
static vxp_result describe(vxp_plan *plan, const vxp_island *island, vxp_terrain_state *copy, vxp_voxel *voxels) {
    const vxp_region grid = vxp_island_grid(plan->terrain, island);
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = grid.size;
    desc.dimensions = vxp_terrain_dimensions(plan->terrain);
    desc.cell_size = plan->terrain->desc.cell_size;
    VXP_TRY(vxp_terrain_lay_out(plan->world, &desc, copy));
    VXP_TRY(vxp_plan_copy_island(plan, island, copy));

    const vxp_region used = {vxp_ivec3_sub(island->region.min, grid.min), island->region.size};
    vxp_mass mass = vxp_region_mass(plan->world, copy, used);
    mass.center = vxp_sub(mass.center, vxp_scale(vxp_to_vec3(used.min), desc.cell_size));
    vxp_piece_store *store = &plan->pieces;
    const size_t first_box = store->boxes.count;
    VXP_TRY(vxp_merge_boxes(plan->world, copy, used, &store->boxes));
    for (size_t i = first_box; i < store->boxes.count; i++) {
        store->boxes.items[i].min = vxp_ivec3_sub(store->boxes.items[i].min, used.min);
    }
    vxp_piece *piece = &store->pieces[store->count++];
    *piece = vxp_plan_place_piece(plan, island->region.min, &mass);
    piece->voxels = (vxp_voxel_list){voxels, (size_t)island->cells, used.size};
    piece->box_count = store->boxes.count - first_box;
    for (size_t i = 0; i < island->patch_count; i++) {
        voxels = vxp_plan_list_cells(plan, &plan->patches[island->first_patch + i], island->region.min, voxels);
    }
    return VXP_OK;
}

vxp_result vxp_plan_hand_over(vxp_plan *plan) {
    if (plan->piece_count == 0) {
        return VXP_OK;
    }
    vxp_piece_store *store = &plan->pieces;
    store->pieces = vxp_allocate(plan->world, plan->piece_count, sizeof *store->pieces);
    store->voxels = vxp_allocate(plan->world, (size_t)plan->piece_cells, sizeof *store->voxels);
    if (store->pieces == NULL || store->voxels == NULL) {
        return VXP_ERROR_MEMORY;
    }
    vxp_voxel *voxels = store->voxels;
    for (size_t i = 0; i < plan->island_count; i++) {
        if (!plan->islands[i].crumbles) {
            vxp_terrain_state copy = {0};
            const vxp_result result = describe(plan, &plan->islands[i], &copy, voxels);
            vxp_terrain_release(plan->world, &copy);
            VXP_TRY(result);
            voxels += plan->islands[i].cells;
        }
    }
    /* Only now has the array of boxes stopped moving. */
    const vxp_region *boxes = store->boxes.items;
    for (size_t i = 0; i < store->count; i++) {
        store->pieces[i].boxes = boxes;
        boxes += store->pieces[i].box_count;
    }
    return VXP_OK;
}
