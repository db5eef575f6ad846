// Widens each tile's bounds over its neighbours, so that one tile tells a particle whether a surface is near.
#include "depth/depth_shared.h"
#include "lib/kernel.glsl"
layout(local_size_x = 8, local_size_y = 8) in;

PARAMS(CaptureParams);
layout(binding = DEPTH_SOURCE) uniform sampler2D own_tiles;
layout(binding = DEPTH_TILES) writeonly uniform image2D tiles;

vec2 own_texel(ivec2 tile, int which) {
    return texelFetch(own_tiles, ivec2(tile.x, tile.y * TILE_TEXELS + which), 0).xy;
}

// The plane on which nearness is `height + dot(slope, pixel)`, facing the eye. Zero, which clears nothing, if there is
// none.
vec4 world_plane(float height, vec2 slope) {
    vec4 nearness_times_w =
        params.camera.window.z != 0.0 ? vec4(0.0, 0.0, 0.0, 1.0) : -params.camera.to_depth * params.camera.window.w;
    vec4 plane =
        nearness_times_w - height * params.camera.to_w - slope.x * params.camera.to_x - slope.y * params.camera.to_y;
    float scale = length(plane.xyz);
    // Moved forwards by more than rounding can take away.
    return scale > 1.0e-15 && scale < 1.0e15 ? vec4(plane.xyz, plane.w - 4.0e-6 * abs(plane.w)) / scale : vec4(0.0);
}

void main() {
    ivec2 tile = ivec2(gl_GlobalInvocationID.xy);
    ivec2 last = (ivec2(params.camera.width, params.camera.height) - 1) / DEPTH_TILE;
    if (any(greaterThan(tile, last))) {
        return;
    }
    vec2 range = vec2(SKY_DEPTH, -SKY_DEPTH);
    vec2 slope = own_texel(tile, 1);
    float height = -SKY_DEPTH;
    for (int i = 0; i < 9; i++) {
        ivec2 other = clamp(tile + ivec2(i % 3, i / 3) - 1, ivec2(0), last);
        vec2 other_range = own_texel(other, 0);
        vec2 tilt = abs(own_texel(other, 1) - slope);
        range = vec2(min(range.x, other_range.x), max(range.y, other_range.y));
        height = max(height, own_texel(other, 2).x +
                                 (0.5 * (tilt.x + tilt.y) - dot(slope, vec2(other) + 0.5)) * float(DEPTH_TILE));
    }
    vec4 plane = range.x <= range.y ? world_plane(height, slope) : vec4(0.0);
    ivec2 first = tile * ivec2(1, TILE_TEXELS);
    imageStore(tiles, first, range.xyxy);
    imageStore(tiles, first + ivec2(0, 1), plane.xyxy);
    imageStore(tiles, first + ivec2(0, 2), plane.zwzw);
}
