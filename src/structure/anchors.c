#include "structure/anchors.h"

#include "structure/graph.h"

#include <stdlib.h>

#define MAX_ANCHOR_REGIONS (VXP_MAX_ANCHORS + VXP_FACE_COUNT)

/* The anchor regions, with the layers of cells at the ground and the border. Returns their number. */
static uint32_t list_regions(const vxp_terrain_state *terrain, vxp_region regions[MAX_ANCHOR_REGIONS]) {
    const vxp_terrain_settings *settings = &terrain->desc;
    const vxp_ivec3 size = settings->size;
    uint32_t count = 0;
    if (settings->anchor_ground || settings->border == VXP_BORDER_SOLID) {
        regions[count++] = (vxp_region){{0, 0, 0}, {size.x, 1, size.z}};
    }
    if (settings->border == VXP_BORDER_SOLID) {
        regions[count++] = (vxp_region){{0, size.y - 1, 0}, {size.x, 1, size.z}};
        regions[count++] = (vxp_region){{0, 0, 0}, {1, size.y, size.z}};
        regions[count++] = (vxp_region){{size.x - 1, 0, 0}, {1, size.y, size.z}};
        if (!terrain->is_2d) {
            regions[count++] = (vxp_region){{0, 0, 0}, {size.x, size.y, 1}};
            regions[count++] = (vxp_region){{0, 0, size.z - 1}, {size.x, size.y, 1}};
        }
    }
    for (uint32_t i = 0; i < settings->anchor_count; i++) {
        regions[count++] = settings->anchors[i];
    }
    return count;
}

bool vxp_has_anchor_positions(const vxp_terrain_state *terrain) {
    vxp_region regions[MAX_ANCHOR_REGIONS];
    return list_regions(terrain, regions) > 0;
}

bool vxp_is_anchored_by_position(const vxp_terrain_state *terrain, const vxp_patch *patch) {
    vxp_region regions[MAX_ANCHOR_REGIONS];
    const uint32_t count = list_regions(terrain, regions);
    for (uint32_t i = 0; i < count; i++) {
        const vxp_bits anchored = vxp_brick_bits_in(terrain, patch->brick, regions[i]);
        if (vxp_bits_meet(&anchored, &patch->cells)) {
            return true;
        }
    }
    return false;
}

bool vxp_is_anchor_cell(const vxp_world *world, const vxp_terrain_state *terrain, vxp_ivec3 cell) {
    if (!vxp_grid_holds(terrain->desc.size, cell)) {
        return true;
    }
    vxp_patch patch = {.brick = vxp_brick_of(terrain, cell)};
    vxp_bits_set(&patch.cells, vxp_place_of(terrain, cell));
    return world->materials[vxp_terrain_cell(terrain, cell).material].anchor ||
           vxp_is_anchored_by_position(terrain, &patch);
}

bool vxp_world_has_anchor_material(const vxp_world *world) {
    bool has_any = false;
    for (int material = 1; material < VXP_MATERIAL_COUNT; material++) {
        has_any |= world->materials[material].anchor;
    }
    return has_any;
}

vxp_bits vxp_anchor_material_cells(const vxp_world *world, const vxp_brick *brick, const vxp_bits *cells) {
    if (brick->uniform.material != 0) {
        return world->materials[brick->uniform.material].anchor ? *cells : vxp_no_bits;
    }
    vxp_bits anchors = vxp_no_bits;
    VXP_EACH_BIT (place, cells) {
        if (world->materials[vxp_brick_cell(brick, place).material].anchor) {
            vxp_bits_set(&anchors, place);
        }
    }
    return anchors;
}

/* How far a brick is from a range of cells along one axis, with the sign of the way there. */
static int32_t gap_along(int32_t origin, int32_t side, int32_t min, int32_t size) {
    if (min + size <= origin) {
        return min + size - 1 - origin;
    }
    return VXP_MAX(min - (origin + side - 1), 0);
}

int vxp_face_towards_anchor(const vxp_terrain_state *terrain, vxp_ivec3 brick) {
    vxp_region regions[MAX_ANCHOR_REGIONS];
    const uint32_t count = list_regions(terrain, regions);
    const vxp_ivec3 origin = vxp_brick_origin(terrain, brick), sides = terrain->brick_size;
    int face = VXP_FACE_DOWN;
    int32_t nearest = INT32_MAX;
    for (uint32_t i = 0; i < count; i++) {
        const vxp_region region = regions[i];
        const int32_t gaps[3] = {gap_along(origin.x, sides.x, region.min.x, region.size.x),
                                 gap_along(origin.y, sides.y, region.min.y, region.size.y),
                                 gap_along(origin.z, sides.z, region.min.z, region.size.z)};
        const int32_t distance = abs(gaps[0]) + abs(gaps[1]) + abs(gaps[2]);
        if (distance < nearest) {
            int axis = abs(gaps[0]) > abs(gaps[1]) ? 0 : 1;
            axis = abs(gaps[2]) > abs(gaps[axis]) ? 2 : axis;
            face = 2 * axis + (gaps[axis] > 0);
            nearest = distance;
        }
    }
    return face;
}
