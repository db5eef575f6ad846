// Turns the total of a prefix sum into a dispatch: over tiles with PLAN_TILES, else over voxels.
#define WRITES_GRID
layout(local_size_x = 1) in;
#include "voxels/grid.glsl"

layout(std430, binding = VOXELIZE_TILES) readonly buffer Sums { uint sums[]; };

void main() {
#ifdef PLAN_TILES
    uint tiles = sums[params.triangle_count];
    grid.tile_count = tiles;
    grid.tile_groups = folded_groups(divide_up(tiles, VOXELIZE_GROUP));
#else
    uint found = sums[grid.row_count];
    uint kept = min(found, params.capacity);
    grid.header.count = kept;
    grid.header.dropped = found - kept;
    grid.voxel_groups = folded_groups(divide_up(kept, VOXELIZE_GROUP));
#endif
}
