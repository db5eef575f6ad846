// Darkens pixels that lie in a hollow of the depth image, which gives heaps their crevices and grounds what lies about.
#include "render/pixels.glsl"

layout(binding = DRAW_DEPTH) uniform usampler2D depth_keys;

const float REACH = 0.012; // Of the picture's height.

float depth_at(ivec2 pixel) {
    return depth_of_key(texelFetch(depth_keys, clamp(pixel, ivec2(0), params.area.zw - 1), 0).x);
}

void main() {
    ivec2 pixel;
    if (!own_pixel(pixel)) {
        return;
    }
    uint word = imageLoad(colors, pixel).x;
    // Glowing pixels are those past 1.
    if (word == NO_COLOR || word >> 27 != 0u) {
        return;
    }
    float depth = depth_at(pixel);
    float hollow = 0.0;
    for (int pair = 0; pair < 6; pair++) {
        // Opposite samples cancel on any plane.
        float angle = float(pair) * 1.309;
        ivec2 away =
            ivec2(round(vec2(cos(angle), sin(angle)) * max(REACH * params.camera.height * float(pair + 1) / 6.0, 1.0)));
        vec2 rises =
            (depth - vec2(depth_at(pixel + away), depth_at(pixel - away))) / (length(vec2(away)) * pixel_size(depth));
        hollow += clamp(0.5 * (rises.x + rises.y) - 0.1, 0.0, 1.0) *
                  (1.0 - smoothstep(4.0, 8.0, max(abs(rises.x), abs(rises.y))));
    }
    imageStore(colors, pixel, uvec4(pack_color(unpack_color(word) * (1.0 - params.occlusion * hollow * 0.085))));
}
