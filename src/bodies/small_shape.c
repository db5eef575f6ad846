/* The shape of a small terrain: its tiles joined into one, so that a search reads one short run of memory and finds a
 * site by multiplying. */
#include "base/memory.h"
#include "bodies/hull.h"
#include "bodies/state.h"

#include <string.h>

enum { MAX_TILES_A_SIDE = VXP_SMALL_SIDE / VXP_TILE_SIDE + 1 };
_Static_assert(VXP_SMALL_SIDE *VXP_TENTHS <= UINT8_MAX, "a place must fit in a byte");

typedef struct parts {
    vxp_tile *tiles[MAX_TILES_A_SIDE * MAX_TILES_A_SIDE * MAX_TILES_A_SIDE];
    vxp_ivec3 origins[MAX_TILES_A_SIDE * MAX_TILES_A_SIDE * MAX_TILES_A_SIDE];
    uint32_t count;
    uint32_t batch_counts[VXP_ELEMENT_KINDS];
    vxp_hull_draft hull;
} parts;

static vxp_result build_parts(vxp_world *world, const vxp_terrain_state *terrain, parts *built) {
    const vxp_ivec3 size = terrain->desc.size;
    const vxp_region tiles = {
        .size = {size.x / VXP_TILE_SIDE + 1, size.y / VXP_TILE_SIDE + 1, size.z / VXP_TILE_SIDE + 1}};
    vxp_ivec3 at = tiles.min;
    do {
        vxp_tile *tile;
        const vxp_result result = vxp_tile_build(world, terrain, at, &tile);
        if (result != VXP_OK) {
            return result;
        }
        const vxp_ivec3 origin = {at.x * VXP_TILE_SIDE, at.y * VXP_TILE_SIDE, at.z * VXP_TILE_SIDE};
        built->origins[built->count] = origin;
        built->tiles[built->count++] = tile;
        for (int kind = 0; kind < VXP_ELEMENT_KINDS; kind++) {
            built->batch_counts[kind] += tile->batch_counts[kind];
        }
        if (!terrain->is_2d) {
            vxp_hull_draft_add(&built->hull, tile, origin);
        }
    } while (vxp_region_step(tiles, &at));
    return VXP_OK;
}

static void join_sites(const parts *built, vxp_ivec3 lattice, uint16_t *sites) {
    for (uint32_t i = 0; i < built->count; i++) {
        const vxp_ivec3 origin = built->origins[i];
        const vxp_ivec3 size =
            vxp_ivec3_min(vxp_ivec3_sub(lattice, origin), (vxp_ivec3){VXP_TILE_SIDE, VXP_TILE_SIDE, VXP_TILE_SIDE});
        for (ptrdiff_t z = 0; z < size.z; z++) {
            for (ptrdiff_t y = 0; y < size.y; y++) {
                memcpy(&sites[((origin.z + z) * lattice.y + origin.y + y) * lattice.x + origin.x],
                       &built->tiles[i]->sites[(z * VXP_TILE_SIDE + y) * VXP_TILE_SIDE],
                       (size_t)size.x * sizeof *sites);
            }
        }
    }
}

/* Returns the end of what it wrote. */
static vxp_quad *join_elements(const parts *built, int kind, vxp_quad *spheres, vxp_tile *whole) {
    vxp_quad *elements = spheres + vxp_divide_up(built->batch_counts[kind], 4);
    whole->spheres[kind] = spheres;
    whole->elements[kind] = elements;
    for (uint32_t i = 0; i < built->count; i++) {
        const int32_t origin[3] = {built->origins[i].x, built->origins[i].y, built->origins[i].z};
        for (size_t batch = 0; batch < built->tiles[i]->batch_counts[kind]; batch++, elements += 2) {
            memcpy(elements, &built->tiles[i]->elements[kind][2 * batch], 2 * sizeof *elements);
            for (int element = 0; element < VXP_BATCH_ELEMENTS; element++) {
                for (int axis = 0; axis < 3; axis++) {
                    elements[element / 4].rows[axis][element % 4] += (uint8_t)(origin[axis] * VXP_TENTHS);
                }
            }
            const uint32_t number = whole->batch_counts[kind]++;
            vxp_batch_enclose(elements, &spheres[number / 4], number % 4);
        }
    }
    return elements;
}

void vxp_small_shape_read_material(vxp_shape *shape, const vxp_terrain_state *terrain) {
    const vxp_region bricks = {.size = terrain->brick_grid};
    uint8_t lowest = UINT8_MAX, highest = 0;
    vxp_ivec3 at = bricks.min;
    do {
        const vxp_brick *brick = vxp_terrain_brick(terrain, at);
        if (!vxp_brick_is_empty(brick)) {
            lowest = VXP_MIN(lowest, brick->uniform.material);
            highest = VXP_MAX(highest, brick->uniform.material);
        }
    } while (vxp_region_step(bricks, &at));
    shape->material = lowest == highest ? highest : 0;
}

/* One block holds the shape, the hull, the tile with its sites, and the elements. */
static vxp_shape *join(vxp_world *world, const vxp_terrain_state *terrain, const parts *built) {
    const vxp_ivec3 lattice = vxp_ivec3_add(terrain->desc.size, (vxp_ivec3){1, 1, !terrain->is_2d});
    const size_t site_count = (size_t)vxp_grid_cells(lattice), hull_quads = vxp_hull_draft_quads(&built->hull);
    size_t quad_count = hull_quads;
    for (int kind = 0; kind < VXP_ELEMENT_KINDS; kind++) {
        quad_count += vxp_divide_up(built->batch_counts[kind], 4) + 2 * built->batch_counts[kind];
    }
    vxp_shape *shape = vxp_allocate(
        world, 1, sizeof *shape + sizeof(vxp_tile) + site_count * sizeof(uint16_t) + quad_count * sizeof(vxp_quad));
    if (shape == NULL) {
        return NULL;
    }
    vxp_quad *corners = (vxp_quad *)(shape + 1);
    vxp_tile *whole = (vxp_tile *)(void *)(corners + hull_quads);
    *shape = (vxp_shape){.whole = whole,
                         .row_sites = lattice.x,
                         .layer_sites = lattice.x * lattice.y,
                         .cell_size = terrain->desc.cell_size,
                         .hull = vxp_hull_draft_finish(&built->hull, corners)};
    vxp_small_shape_read_material(shape, terrain);
    join_sites(built, lattice, whole->sites);
    vxp_quad *next = (vxp_quad *)&whole->sites[site_count];
    for (int kind = 0; kind < VXP_ELEMENT_KINDS; kind++) {
        next = join_elements(built, kind, next, whole);
    }
    return shape;
}

vxp_shape *vxp_small_shape_create(vxp_world *world, const vxp_terrain_state *terrain) {
    parts built = {0};
    vxp_shape *shape = build_parts(world, terrain, &built) == VXP_OK ? join(world, terrain, &built) : NULL;
    for (uint32_t i = 0; i < built.count; i++) {
        if (!vxp_tile_is_plain(&world->bodies->plain_tiles, built.tiles[i])) {
            vxp_release(world, built.tiles[i]);
        }
    }
    return shape;
}
