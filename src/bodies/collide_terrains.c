/* One pose of two terrains: which of their tiles are near each other, and the planes that bound the search. */
#include "base/check.h"
#include "bodies/hull.h"

/* World units. A prism's box is this long, which is as far as floats keep a body's cells apart. */
#define PRISM_REACH 1.0e7f

vxp_element_pass vxp_element_pass_of(vxp_collision *collision, int side) {
    const vxp_instance *target = collision->sides[!side];
    vxp_element_pass pass = {.collision = collision,
                             .side = side,
                             .terrain = collision->sides[side]->desc.object,
                             .target = vxp_instance_terrain(target),
                             .placement = side == 0 ? collision->now : vxp_placement_inverse(&collision->now)};
    if (target->desc.kind == VXP_INSTANCE_TERRAIN) {
        const float scale = 1.0f / pass.target->desc.cell_size;
        pass.target_cells = (vxp_bounds){vxp_scale(target->desc.local_bounds.min, scale),
                                         vxp_scale(target->desc.local_bounds.max, scale)};
        if (pass.target->is_2d) {
            pass.target_cells.min.z = pass.target_cells.max.z = 0.0f;
        }
    }
    return pass;
}

static vxp_ivec3 tile_of(vxp_vec3 cells) {
    return (vxp_ivec3){(int32_t)cells.x >> VXP_TILE_SHIFT, (int32_t)cells.y >> VXP_TILE_SHIFT,
                       (int32_t)cells.z >> VXP_TILE_SHIFT};
}

vxp_region vxp_tiles_near(const vxp_instance *instance, vxp_bounds box) {
    const vxp_terrain_state *terrain = instance->desc.object;
    const vxp_bounds solid = instance->desc.local_bounds;
    if (terrain->is_2d) {
        box.min.z = box.max.z = 0.0f;
    }
    if (!vxp_bounds_overlap(box, solid)) {
        return (vxp_region){0};
    }
    if (vxp_terrain_is_small(terrain)) {
        return (vxp_region){.size = {1, 1, 1}};
    }
    /* A point is looked up at its nearest lattice point, which may be up to half a cell higher. */
    const float scale = 1.0f / terrain->desc.cell_size;
    const vxp_ivec3 last = tile_of(vxp_add_scaled(vxp_splat(0.75f), vxp_vec3_min(box.max, solid.max), scale));
    return vxp_region_between(tile_of(vxp_scale(vxp_vec3_max(box.min, solid.min), scale)),
                              vxp_ivec3_add(last, (vxp_ivec3){1, 1, 1}));
}

/* The tiles of the target that the elements' terrain reaches. */
static vxp_region tiles_reached(const vxp_element_pass *pass) {
    const vxp_collision *collision = pass->collision;
    if (vxp_instance_is_small(collision->sides[!pass->side]) && vxp_dot(collision->axis, collision->axis) > 0.0f) {
        return (vxp_region){.size = {1, 1, 1}}; /* The plane has shown that they are near. */
    }
    vxp_bounds box = collision->sides[pass->side]->desc.local_bounds;
    if (collision->sides[pass->side]->desc.is_prism && !collision->sides[!pass->side]->desc.is_prism) {
        box.min.z = -PRISM_REACH;
        box.max.z = PRISM_REACH;
    }
    const float margin = (VXP_CONTACT_MARGIN + VXP_MAX_GAP) * collision->cell;
    return vxp_tiles_near(collision->sides[!pass->side], vxp_bounds_grow(vxp_place_box(&pass->placement, box), margin));
}

/* Puts a plane across the collision's axis at the near end of each side. Returns how far apart the planes are. */
static float place_planes(const vxp_collision *collision, vxp_element_pass passes[2]) {
    passes[0].plane_normal = collision->axis;
    passes[1].plane_normal = vxp_scale(vxp_mat3_unapply(&collision->now.axes, collision->axis), -1.0f);
    passes[0].plane_offset = collision->second_top;
    const vxp_vec3 down = passes[1].plane_normal;
    const float touching = vxp_dot(collision->axis, collision->now.position) - collision->second_top;
    passes[1].plane_offset = collision->is_ahead ? vxp_dot(down, vxp_hull_support(collision->sides[0], down))
                                                 : touching - collision->start_clearance;
    return touching - passes[1].plane_offset;
}

vxp_result vxp_collide_terrains(vxp_collision *collision) {
    vxp_element_pass passes[2] = {vxp_element_pass_of(collision, 0), vxp_element_pass_of(collision, 1)};
    collision->gap = VXP_MIN(collision->gap, VXP_MAX_GAP * collision->cell);
    if (vxp_dot(collision->axis, collision->axis) > 0.0f) {
        const float apart = place_planes(collision, passes) - VXP_CONTACT_MARGIN * collision->cell;
        if (apart > 0.0f) {
            collision->gap = VXP_MIN(collision->gap, apart);
            return VXP_OK;
        }
    }
    const vxp_region tiles[2] = {tiles_reached(&passes[1]), tiles_reached(&passes[0])};
    if (vxp_region_is_empty(tiles[0]) || vxp_region_is_empty(tiles[1])) {
        return VXP_OK;
    }
    const bool is_large = vxp_is_large_pair(passes, tiles);
    for (int side = 0; side < 2; side++) {
        VXP_TRY((is_large ? vxp_shape_make_room : vxp_shape_require)(collision->builder, collision->sides[side],
                                                                     tiles[side]));
    }
    /* The finer terrain gives the edges, since its elements lie closer together. */
    const int finer = passes[1].terrain->desc.cell_size < passes[0].terrain->desc.cell_size;
    for (int side = 0; side < 2; side++) {
        vxp_element_pass *pass = &passes[side];
        pass->shape = collision->sides[side]->shape;
        pass->target = collision->sides[!side]->desc.object;
        pass->target_shape = collision->sides[!side]->shape;
        /* A prism has no corners in 3D, and its edges are found by those of the other. */
        const bool meets_prism = collision->sides[!side]->desc.is_prism;
        if (is_large) {
            VXP_TRY(vxp_search_large(pass, tiles[side], side == finer));
        } else if (meets_prism || !pass->terrain->is_2d) {
            vxp_search_tiles(pass, tiles[side], side == finer || meets_prism);
        }
    }
    return VXP_OK;
}
