/* Tells the landscape from what is built on it, so that an analysis covers one building and not the whole map.
 *
 * A column's height is the top of its highest full block under which it is largely solid, so caves do not lower it. A
 * block is ground if it lies in a wide plain or near the top of a hill, and has a few full blocks under it. A plain is
 * flat for PLAIN_REACH columns around the block, and falls no faster than 45 degrees beyond them. A hill falls no
 * faster than that anywhere. A pillar or a wall is in neither, so it carries its own weight, and so does the roof of a
 * cave. */
#include "structure/stress/structure.h"

#include <stdlib.h>

/* In blocks. */
#define PLAIN_REACH 3
#define SURVEY_REACH 8
#define HILL_DEPTH 4
#define ROOF_DEPTH 3

/* The share of the blocks under a column's height that are full, at least. */
#define SOLID_SHARE 0.4f

/* In blocks. Past the side of a grid this wide the landscape goes on, and past that of a narrower one it ends. */
#define WIDE_GRID 16

static uint16_t measure_height(const vxp_terrain_state *terrain, int32_t x, int32_t z) {
    const int32_t top = vxp_all_blocks(terrain).size.y;
    int32_t full = 0, height = 0;
    for (int32_t y = 0; y < top; y++) {
        if (vxp_block_is_full(terrain, (vxp_ivec3){x, y, z})) {
            height = (float)++full >= SOLID_SHARE * (float)(y + 1) ? y + 1 : height;
        }
    }
    return (uint16_t)height;
}

static bool stands_on_full_blocks(const vxp_terrain_state *terrain, vxp_ivec3 block) {
    for (int32_t y = VXP_MAX(block.y - ROOF_DEPTH, 0); y < block.y; y++) {
        if (!vxp_block_is_full(terrain, (vxp_ivec3){block.x, y, block.z})) {
            return false;
        }
    }
    return true;
}

static vxp_ground_column *column_at(const vxp_structure *structure, vxp_ivec3 blocks, int32_t x, int32_t z) {
    return &structure->columns[(size_t)z * (size_t)blocks.x + (size_t)x];
}

static int32_t height_at(vxp_structure *structure, const vxp_terrain_state *terrain, vxp_ivec3 blocks, int32_t x,
                         int32_t z) {
    /* The last column of a wide grid may be cut short by the grid's side, so the one before it stands in. */
    x = blocks.x >= WIDE_GRID ? VXP_CLAMP(x, 0, terrain->desc.size.x / VXP_BLOCK_SIDE - 1) : x;
    z = blocks.z >= WIDE_GRID ? VXP_CLAMP(z, 0, terrain->desc.size.z / VXP_BLOCK_SIDE - 1) : z;
    if (x < 0 || x >= blocks.x || z < 0 || z >= blocks.z) {
        return 0;
    }
    vxp_ground_column *column = column_at(structure, blocks, x, z);
    if (column->height == 0) {
        column->height = measure_height(terrain, x, z) + 1;
    }
    return column->height - 1;
}

static void survey(vxp_structure *structure, const vxp_terrain_state *terrain, vxp_ivec3 blocks, vxp_ivec3 block) {
    int32_t plain = INT32_MAX, slope = INT32_MAX;
    const int32_t z_reach = terrain->is_2d ? 0 : SURVEY_REACH;
    for (int32_t z = -z_reach; z <= z_reach; z++) {
        for (int32_t x = -SURVEY_REACH; x <= SURVEY_REACH; x++) {
            const int32_t height = height_at(structure, terrain, blocks, block.x + x, block.z + z);
            const int32_t apart = VXP_MAX(abs(x), abs(z));
            plain = VXP_MIN(plain, height + VXP_MAX(apart - PLAIN_REACH, 0));
            slope = VXP_MIN(slope, height + apart);
        }
    }
    vxp_ground_column *column = column_at(structure, blocks, block.x, block.z);
    column->plain = (uint16_t)(plain + 1);
    column->slope = (uint16_t)(slope + 1);
}

bool vxp_is_ground(vxp_structure *structure, const vxp_terrain_state *terrain, vxp_ivec3 block) {
    const vxp_ivec3 blocks = vxp_all_blocks(terrain).size;
    if (structure->columns == NULL || block.y > height_at(structure, terrain, blocks, block.x, block.z) ||
        !stands_on_full_blocks(terrain, block)) {
        return false;
    }
    const vxp_ground_column *column = column_at(structure, blocks, block.x, block.z);
    if (column->plain == 0) {
        survey(structure, terrain, blocks, block);
    }
    if (block.y < column->plain || block.y >= column->slope) {
        return block.y < column->plain;
    }
    const vxp_ivec3 above = {block.x, block.y + HILL_DEPTH, block.z};
    const vxp_bits cover = above.y < blocks.y ? vxp_block_solid(terrain, above) : vxp_no_bits;
    return !vxp_bits_any(&cover);
}

void vxp_forget_ground(vxp_structure *structure, const vxp_terrain_state *terrain, vxp_region blocks) {
    if (structure->columns == NULL) {
        return;
    }
    const vxp_region all = vxp_all_blocks(terrain);
    const vxp_region near = vxp_region_clip(vxp_region_grow(blocks, SURVEY_REACH + 1), all);
    for (int32_t z = near.min.z; z < near.min.z + near.size.z; z++) {
        for (int32_t x = near.min.x; x < near.min.x + near.size.x; x++) {
            vxp_ground_column *column = column_at(structure, all.size, x, z);
            column->plain = column->slope = 0;
            if (vxp_grid_holds(blocks.size, (vxp_ivec3){x - blocks.min.x, 0, z - blocks.min.z})) {
                column->height = 0;
            }
        }
    }
}
