// For kernels with a thread for each pixel of an area.
#include "render/light.glsl"
layout(local_size_x = DRAW_TILE, local_size_y = DRAW_TILE) in;

layout(binding = DRAW_DEPTH, r32ui) uniform uimage2D depths;
layout(binding = DRAW_COLOR, r32ui) uniform uimage2D colors;

bool own_pixel(out ivec2 pixel) {
    pixel = params.area.xy + ivec2(gl_GlobalInvocationID.xy);
    return all(lessThan(pixel, params.area.zw));
}

// In world units, at that depth.
float pixel_size(float depth) {
    return (depth * params.camera.window.z + params.camera.window.w) / params.camera.pixels_per_unit;
}
