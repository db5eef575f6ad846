/* The directory of a terrain's tiles. */
#include "base/check.h"
#include "base/memory.h"
#include "bodies/state.h"

#define PAGE_SIDE 16

/* A terrain that has built this many tiles, about 40 MiB, starts again with none, unless the awake bodies need them. */
#define MAX_BUILT_TILES 32768u

static vxp_ivec3 divide_up(vxp_ivec3 size, int32_t divisor) {
    return (vxp_ivec3){(size.x + divisor - 1) / divisor, (size.y + divisor - 1) / divisor,
                       (size.z + divisor - 1) / divisor};
}

/* The strides are those of one axis among pages, among a page's tiles, and among a tile's sites. */
static uint64_t *fill_addresses(uint64_t *addresses, int32_t tiles, int32_t page_stride, int32_t tile_stride,
                                int32_t site_stride) {
    for (int32_t at = 0; at < tiles * VXP_TILE_SIDE; at++) {
        const int32_t tile = at / VXP_TILE_SIDE;
        const int32_t page = tile / PAGE_SIDE * page_stride, in_page = tile % PAGE_SIDE * tile_stride;
        const int32_t site = at % VXP_TILE_SIDE * site_stride;
        *addresses++ =
            (uint64_t)page << VXP_ADDRESS_PAGE_SHIFT | (uint64_t)in_page << VXP_ADDRESS_TILE_SHIFT | (uint64_t)site;
    }
    return addresses;
}

static vxp_shape *create_shape(vxp_world *world, const vxp_terrain_state *terrain) {
    /* There is one more lattice point than cells along each axis. */
    const vxp_ivec3 tiles = divide_up(vxp_ivec3_add(terrain->desc.size, (vxp_ivec3){1, 1, 1}), VXP_TILE_SIDE);
    const vxp_ivec3 pages = divide_up(tiles, PAGE_SIDE),
                    page = vxp_ivec3_min(tiles, (vxp_ivec3){PAGE_SIDE, PAGE_SIDE, PAGE_SIDE});
    const size_t address_count = (size_t)(tiles.x + tiles.y + tiles.z) * VXP_TILE_SIDE,
                 page_count = (size_t)vxp_grid_cells(pages);
    vxp_shape *shape = vxp_allocate(world, 1, sizeof *shape + (address_count + page_count) * sizeof(uint64_t));
    if (shape == NULL) {
        return NULL;
    }
    uint64_t *x = (uint64_t *)(shape + 1), *y = fill_addresses(x, tiles.x, 1, 1, 1);
    uint64_t *z = fill_addresses(y, tiles.y, pages.x, page.x, VXP_TILE_SIDE);
    void *end = fill_addresses(z, tiles.z, pages.x * pages.y, page.x * page.y, VXP_TILE_SIDE * VXP_TILE_SIDE);
    *shape = (vxp_shape){.tile_grid = tiles,
                         .addresses = {x, y, z},
                         .pages = end,
                         .max_built = MAX_BUILT_TILES,
                         .page_count = (uint32_t)page_count,
                         .tiles_per_page = (uint32_t)vxp_grid_cells(page)};
    return shape;
}

/* NULL if its page has not been made. */
static vxp_tile **find_slot(const vxp_shape *shape, uint64_t address) {
    vxp_tile **page = shape->pages[address >> VXP_ADDRESS_PAGE_SHIFT];
    return page != NULL ? &page[(uint16_t)(address >> VXP_ADDRESS_TILE_SHIFT)] : NULL;
}

static vxp_result build_tile(vxp_world *world, vxp_instance *instance, vxp_ivec3 at) {
    vxp_shape *shape = instance->shape;
    const uint64_t address = vxp_tile_address(shape, at);
    vxp_tile ***page = &shape->pages[address >> VXP_ADDRESS_PAGE_SHIFT];
    if (*page == NULL) {
        *page = vxp_allocate(world, shape->tiles_per_page, sizeof(vxp_tile *));
        if (*page == NULL) {
            return VXP_ERROR_MEMORY;
        }
    }
    vxp_tile **slot = find_slot(shape, address);
    VXP_TRY(vxp_tile_build(world, instance->desc.object, at, slot));
    shape->built_count += !vxp_tile_is_plain(&world->bodies->plain_tiles, *slot);
    return VXP_OK;
}

vxp_result vxp_shape_require_tiles(vxp_world *builder, vxp_instance *instance, vxp_region tiles) {
    const vxp_shape *shape = instance->shape;
    vxp_ivec3 at = tiles.min;
    do {
        vxp_tile *const *slot = find_slot(shape, vxp_tile_address(shape, at));
        if (slot == NULL || *slot == NULL) {
            if (builder == NULL) {
                return VXP_PENDING;
            }
            VXP_TRY(build_tile(builder, instance, at));
        }
    } while (vxp_region_step(tiles, &at));
    return VXP_OK;
}

/* About how many tiles of a terrain the awake bodies can lie on: two layers under the ball around each. */
static uint64_t tiles_under_bodies(const vxp_world *world, const vxp_terrain_state *terrain) {
    const vxp_bodies *bodies = world->bodies;
    const float tile = VXP_TILE_SIDE * terrain->desc.cell_size;
    uint64_t count = 0;
    for (size_t i = 0; i < bodies->awake.count; i++) {
        const float side = 2.0f * vxp_body_instance(world, bodies->awake.items[i])->reach / tile + 2.0f;
        count += (uint64_t)VXP_MIN(2.0f * side * side, (float)MAX_BUILT_TILES);
    }
    return count;
}

/* Dropping tiles that are in use would have them built again in every tick. */
static void limit_tiles(vxp_world *world, vxp_instance *instance, vxp_region wanted) {
    vxp_shape *shape = instance->shape;
    if (shape != NULL && shape->built_count > shape->max_built) {
        const uint64_t in_use = tiles_under_bodies(world, instance->desc.object) + vxp_grid_cells(wanted.size);
        shape->max_built = 2 * in_use;
        if (shape->built_count > shape->max_built) {
            vxp_shape_destroy(world, instance);
        }
    }
}

vxp_result vxp_shape_require_small(vxp_world *builder, vxp_instance *instance) {
    if (instance->shape != NULL || !vxp_instance_is_small(instance)) {
        return VXP_OK;
    }
    if (builder == NULL) {
        return VXP_PENDING;
    }
    instance->shape = vxp_small_shape_create(builder, instance->desc.object);
    return instance->shape != NULL ? VXP_OK : VXP_ERROR_MEMORY;
}

vxp_result vxp_shape_make_room(vxp_world *builder, vxp_instance *instance, vxp_region tiles) {
    if (builder == NULL) {
        return instance->shape != NULL ? VXP_OK : VXP_PENDING;
    }
    limit_tiles(builder, instance, tiles);
    if (instance->shape == NULL) {
        instance->shape = create_shape(builder, instance->desc.object);
    }
    return instance->shape != NULL ? VXP_OK : VXP_ERROR_MEMORY;
}

vxp_result vxp_shape_require(vxp_world *builder, vxp_instance *instance, vxp_region tiles) {
    if (vxp_terrain_is_small(instance->desc.object)) {
        return vxp_shape_require_small(builder, instance);
    }
    VXP_TRY(vxp_shape_make_room(builder, instance, tiles));
    return vxp_shape_require_tiles(builder, instance, tiles);
}

static void drop_tile(vxp_world *world, vxp_shape *shape, vxp_tile **slot) {
    if (*slot != NULL && !vxp_tile_is_plain(&world->bodies->plain_tiles, *slot)) {
        vxp_release(world, *slot);
        shape->built_count--;
    }
    *slot = NULL;
}

void vxp_shape_forget(vxp_world *world, vxp_instance *instance, vxp_region cells) {
    vxp_shape *shape = instance->shape;
    if (shape->whole != NULL) {
        vxp_shape_destroy(world, instance);
        return;
    }
    const vxp_ivec3 reach = {VXP_SITE_REACH, VXP_SITE_REACH, VXP_SITE_REACH};
    const vxp_ivec3 first = vxp_ivec3_max(vxp_ivec3_sub(cells.min, reach), (vxp_ivec3){0, 0, 0});
    const vxp_ivec3 end = divide_up(vxp_ivec3_add(vxp_region_end(cells), reach), VXP_TILE_SIDE);
    const vxp_region tiles =
        vxp_region_between((vxp_ivec3){first.x / VXP_TILE_SIDE, first.y / VXP_TILE_SIDE, first.z / VXP_TILE_SIDE},
                           vxp_ivec3_min(end, shape->tile_grid));
    vxp_ivec3 at = tiles.min;
    do {
        vxp_tile **slot = find_slot(shape, vxp_tile_address(shape, at));
        if (slot != NULL) {
            drop_tile(world, shape, slot);
        }
    } while (vxp_region_step(tiles, &at));
}

void vxp_shape_destroy(vxp_world *world, vxp_instance *instance) {
    vxp_shape *shape = instance->shape;
    for (uint32_t page = 0; shape != NULL && page < shape->page_count; page++) {
        for (uint32_t i = 0; shape->pages[page] != NULL && i < shape->tiles_per_page; i++) {
            drop_tile(world, shape, &shape->pages[page][i]);
        }
        vxp_release(world, shape->pages[page]);
    }
    vxp_release(world, shape);
    instance->shape = NULL;
}
