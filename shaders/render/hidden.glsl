// Finds cubes that are wholly behind what has been drawn, from the greatest depth of each tile of pixels.
//
// Depths are drawn in two rounds. The first leaves out the cubes that the tiles of the previous draw would hide. The
// second draws those of them that the tiles of the first round do not hide. So the previous draw is only a guess, which
// affects the time but never the picture.
#include "render/light.glsl"

layout(binding = DRAW_TILES) uniform usampler2D tiles;
layout(binding = DRAW_EARLIER_TILES) uniform usampler2D earlier_tiles;

// Pixels. A narrower cube is cheaper to draw than to read a second time, and a wider one covers too many tiles.
const int MIN_POSTPONED_WIDTH = 6;
const int MAX_TESTED_WIDTH = 64;
// Steps of a depth's key. It covers the rounding of the ray casts.
const uint HIDING_MARGIN = 256u;

// For a cube within the pixels from `first` to `last`, which is nowhere nearer than `nearest`.
bool is_hidden(ivec2 first, ivec2 last, float nearest, bool is_guess) {
    if (any(greaterThanEqual(last - first, ivec2(MAX_TESTED_WIDTH)))) {
        return false;
    }
    uint farthest = 0u;
    for (int y = first.y / DRAW_TILE; y <= last.y / DRAW_TILE; y++) {
        for (int x = first.x / DRAW_TILE; x <= last.x / DRAW_TILE; x++) {
            farthest = max(farthest, is_guess ? texelFetch(earlier_tiles, ivec2(x, y), 0).x
                                              : texelFetch(tiles, ivec2(x, y), 0).x);
        }
    }
    return depth_key(nearest) > farthest + HIDING_MARGIN;
}
