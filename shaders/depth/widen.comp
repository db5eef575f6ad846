// Widens each tile's range over its neighbours, so that one fetch tells a particle whether a surface is near.
#include "depth/depth_shared.h"
#include "lib/kernel.glsl"
layout(local_size_x = 8, local_size_y = 8) in;

PARAMS(CaptureParams);
layout(binding = DEPTH_SOURCE) uniform sampler2D own_ranges;
layout(binding = DEPTH_TILES) writeonly uniform image2D tiles;

void main() {
    ivec2 tile = ivec2(gl_GlobalInvocationID.xy);
    ivec2 last = (ivec2(params.camera.width, params.camera.height) - 1) / DEPTH_TILE;
    if (any(greaterThan(tile, last))) {
        return;
    }
    vec2 range = vec2(SKY_DEPTH, -SKY_DEPTH);
    for (int i = 0; i < 9; i++) {
        vec2 other = texelFetch(own_ranges, clamp(tile + ivec2(i % 3, i / 3) - 1, ivec2(0), last), 0).xy;
        range = vec2(min(range.x, other.x), max(range.y, other.y));
    }
    imageStore(tiles, tile, range.xyxy);
}
