#include "base/memory.h"
#include "terrain/terrain.h"

#include <string.h>

void vxp_bricks_release(vxp_world *world, vxp_brick *bricks, uint32_t count) {
    for (uint32_t i = 0; bricks != NULL && i < count; i++) {
        vxp_release(world, bricks[i].data);
    }
    vxp_release(world, bricks);
}

void vxp_brick_read(const vxp_brick *brick, vxp_cell *cells) {
    if (brick->data != NULL) {
        memcpy(cells, brick->data->cells, sizeof brick->data->cells);
        return;
    }
    uint32_t value;
    memcpy(&value, &brick->uniform, sizeof value);
    for (uint32_t place = 0; place < VXP_BRICK_CELLS; place++) {
        memcpy(&cells[place], &value, sizeof value);
    }
}

vxp_result vxp_brick_expand(vxp_world *world, vxp_brick *brick) {
    if (brick->data != NULL) {
        return VXP_OK;
    }
    vxp_brick_data *data = vxp_allocate(world, 1, sizeof *data);
    if (data == NULL) {
        return VXP_ERROR_MEMORY;
    }
    data->solid = *vxp_brick_solid(brick);
    vxp_brick_read(brick, data->cells);
    brick->data = data;
    return VXP_OK;
}

bool vxp_cells_are_uniform(const vxp_cell *cells) {
    return memcmp(cells, cells + 1, (VXP_BRICK_CELLS - 1) * sizeof *cells) == 0;
}

void vxp_brick_settle(vxp_world *world, vxp_brick *brick) {
    vxp_brick_data *data = brick->data;
    if (data != NULL &&
        (!vxp_bits_any(&data->solid) || (vxp_bits_all(&data->solid) && vxp_cells_are_uniform(data->cells)))) {
        brick->uniform = data->cells[0];
        brick->data = NULL;
        vxp_release(world, data);
    }
}

static vxp_bits find_solid(const vxp_cell *cells) {
    vxp_bits solid;
    for (uint32_t i = 0; i < VXP_BRICK_WORDS; i++) {
        uint64_t word = 0;
        for (uint32_t bit = 0; bit < 64; bit++) {
            word |= (uint64_t)(cells[i * 64 + bit].material != 0) << bit;
        }
        solid.words[i] = word;
    }
    return solid;
}

void vxp_brick_refresh(vxp_brick *brick) {
    vxp_brick_data *data = brick->data;
    uint8_t in_any = 0, in_all = UINT8_MAX;
    for (uint32_t place = 0; place < VXP_BRICK_CELLS; place++) {
        const uint8_t material = data->cells[place].material;
        in_any |= material;
        in_all &= material != 0 ? material : UINT8_MAX;
    }
    brick->uniform = (vxp_cell){.material = in_any == in_all ? in_any : 0};
    data->solid = find_solid(data->cells);
    data->hash = 0;
}

void vxp_brick_mark_changed(vxp_terrain_state *terrain, uint32_t brick, bool solidity_changed) {
    if (terrain->change_flags[brick] == 0) {
        terrain->changed[terrain->changed_count++] = brick;
    }
    terrain->change_flags[brick] |= VXP_BRICK_CHANGED | (solidity_changed ? VXP_BRICK_SOLIDITY_CHANGED : 0);
}

void vxp_terrain_clear_changes(vxp_terrain_state *terrain) {
    for (size_t i = 0; i < terrain->changed_count; i++) {
        terrain->change_flags[terrain->changed[i]] = 0;
    }
    terrain->changed_count = 0;
}

bool vxp_brick_note_replacement(vxp_terrain_state *terrain, uint32_t brick, const vxp_cell *cells) {
    const vxp_brick *old = &terrain->bricks[brick];
    if (old->data != NULL ? memcmp(old->data->cells, cells, sizeof old->data->cells) == 0
                          : vxp_cell_equal(old->uniform, cells[0]) && vxp_cells_are_uniform(cells)) {
        return false;
    }
    const vxp_bits solid = find_solid(cells);
    terrain->solid_cells = terrain->solid_cells + vxp_bits_count(&solid) - vxp_bits_count(vxp_brick_solid(old));
    vxp_brick_mark_changed(terrain, brick, memcmp(&solid, vxp_brick_solid(old), sizeof solid) != 0);
    return true;
}

vxp_region vxp_bricks_around(const vxp_terrain_state *terrain, vxp_region region) {
    const vxp_ivec3 shift = terrain->brick_shift, min = region.min, end = vxp_region_end(region);
    return vxp_region_between(
        (vxp_ivec3){min.x >> shift.x, min.y >> shift.y, min.z >> shift.z},
        (vxp_ivec3){((end.x - 1) >> shift.x) + 1, ((end.y - 1) >> shift.y) + 1, ((end.z - 1) >> shift.z) + 1});
}

vxp_bits vxp_brick_bits_in(const vxp_terrain_state *terrain, uint32_t brick, vxp_region region) {
    const vxp_region local = {vxp_ivec3_sub(region.min, vxp_brick_origin(terrain, brick)), region.size};
    const vxp_region part = vxp_region_clip(local, (vxp_region){.size = terrain->brick_size});
    return vxp_region_is_empty(part) ? vxp_no_bits : vxp_bits_of_region(part, terrain->is_2d);
}

vxp_region vxp_brick_region_of(const vxp_terrain_state *terrain, uint32_t brick, const vxp_bits *bits) {
    const vxp_region local = vxp_bits_region(bits, terrain->is_2d);
    return (vxp_region){vxp_ivec3_add(vxp_brick_origin(terrain, brick), local.min), local.size};
}
