/* The hash of a terrain's cells. Saves and other players depend on its value, so it must never change. */
#include "base/hash.h"
#include "base/check.h"
#include "terrain/terrain.h"

/* The same number whatever the machine's byte order. */
static uint32_t pack(vxp_cell cell) {
    return cell.r | (uint32_t)cell.g << 8 | (uint32_t)cell.b << 16 | (uint32_t)cell.material << 24;
}

static uint64_t hash_brick(const vxp_brick *brick) {
    vxp_brick_data *data = brick->data;
    if (data == NULL) {
        return pack(brick->uniform);
    }
    if (data->hash == 0) {
        vxp_cell cells[VXP_BRICK_CELLS];
        vxp_brick_read(brick, cells);
        uint64_t hash = VXP_BRICK_CELLS;
        for (uint32_t place = 0; place < VXP_BRICK_CELLS; place += 2) {
            hash = vxp_hash_mix(hash, pack(cells[place]) | (uint64_t)pack(cells[place + 1]) << 32);
        }
        data->hash = hash;
    }
    return data->hash;
}

static uint64_t hash_page(vxp_page *page) {
    if (page->bricks == NULL) {
        return pack(page->whole.uniform);
    }
    if (page->hash == 0) {
        const uint32_t count = vxp_page_brick_count(page);
        uint64_t hash = count;
        for (uint32_t place = 0; place < count; place++) {
            hash = vxp_hash_mix(hash, hash_brick(&page->bricks[place]));
        }
        page->hash = hash;
    }
    return page->hash;
}

uint64_t vxp_terrain_cell_hash(vxp_terrain_state *terrain) {
    const vxp_ivec3 size = terrain->desc.size;
    uint64_t hash = vxp_hash_mix(0, (uint64_t)size.x | (uint64_t)size.y << 16 | (uint64_t)size.z << 32);
    if (vxp_size_is_large(size)) {
        const size_t count = (size_t)vxp_grid_cells(terrain->page_grid);
        for (size_t i = 0; i < count; i++) {
            hash = vxp_hash_mix(hash, hash_page(&terrain->pages[i]));
        }
        return hash;
    }
    const vxp_region bricks = {.size = terrain->brick_grid};
    vxp_ivec3 at = bricks.min;
    do {
        hash = vxp_hash_mix(hash, hash_brick(vxp_terrain_brick(terrain, at)));
    } while (vxp_region_step(bricks, &at));
    return hash;
}

vxp_result vxp_terrain_hash(vxp_world *world, vxp_terrain terrain, uint64_t *hash) {
    VXP_ENTER(world);
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    VXP_REQUIRE_POINTER(world, hash);
    *hash = vxp_terrain_cell_hash(state);
    return VXP_OK;
}
