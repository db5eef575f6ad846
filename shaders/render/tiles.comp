// Finds the greatest depth of each tile of pixels, a tile a thread. hidden.glsl says what for.
#include "render/light.glsl"
layout(local_size_x = DRAW_TILE, local_size_y = DRAW_TILE) in;

layout(binding = DRAW_DEPTH, r32ui) readonly uniform uimage2D depths;
layout(binding = DRAW_TILES_IMAGE, r32ui) writeonly uniform uimage2D tiles;

void main() {
    ivec2 first = ivec2(gl_GlobalInvocationID.xy) * DRAW_TILE;
    ivec2 last = ivec2(params.camera.width, params.camera.height) - 1;
    if (any(greaterThan(first, last))) {
        return;
    }
    uint farthest = 0u;
    for (int y = 0; y < DRAW_TILE; y++) {
        for (int x = 0; x < DRAW_TILE; x++) {
            farthest = max(farthest, imageLoad(depths, min(first + ivec2(x, y), last)).x);
        }
    }
    imageStore(tiles, ivec2(gl_GlobalInvocationID.xy), uvec4(farthest));
}
