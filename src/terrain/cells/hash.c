/* The hash of a terrain's cells. Saves and other players depend on its value, so it must never change. */
#include "base/check.h"
#include "terrain/terrain.h"

static uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15u;
    hash = (hash ^ hash >> 32) * 0xD6E8FEB86659FD93u;
    return hash ^ hash >> 29;
}

static uint64_t pack(vxp_cell cell) {
    return cell.r | (uint64_t)cell.g << 8 | (uint64_t)cell.b << 16 | (uint64_t)cell.material << 24;
}

static uint64_t hash_brick(vxp_brick *brick) {
    vxp_brick_data *data = brick->data;
    if (data == NULL) {
        return pack(brick->uniform);
    }
    if (data->hash == 0) {
        uint64_t hash = VXP_BRICK_CELLS;
        for (uint32_t place = 0; place < VXP_BRICK_CELLS; place += 2) {
            hash = mix(hash, pack(data->cells[place]) | pack(data->cells[place + 1]) << 32);
        }
        data->hash = hash;
    }
    return data->hash;
}

uint64_t vxp_terrain_cell_hash(vxp_terrain_state *terrain) {
    const vxp_ivec3 size = terrain->desc.size;
    uint64_t hash = mix(0, (uint64_t)size.x | (uint64_t)size.y << 16 | (uint64_t)size.z << 32);
    for (uint32_t brick = 0; brick < terrain->brick_count; brick++) {
        hash = mix(hash, hash_brick(&terrain->bricks[brick]));
    }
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
