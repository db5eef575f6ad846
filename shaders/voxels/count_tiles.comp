// Counts each triangle's tiles, so that large and small triangles can be shared evenly among threads.
#include "voxels/snapped.glsl"
layout(local_size_x = VOXELIZE_GROUP) in;

layout(std430, binding = VOXELIZE_TILES) writeonly buffer Tiles { uint tile_counts[]; };

void main() {
    if (THREAD_INDEX >= params.triangle_count) {
        return;
    }
    uvec3 vertices;
    mat3 corners;
    ivec2 tiles = ivec2(0);
    if (place_triangle(params.first_triangle + THREAD_INDEX, vertices, corners) == TRIANGLE_SOUND) {
        tiles = snap_triangle(corners).tiles;
    }
    tile_counts[THREAD_INDEX] = uint(tiles.x * tiles.y);
}
