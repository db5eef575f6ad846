// For kernels with a thread a pixel that write or read the image of surfaces.
#include "render/pixels.glsl"
#include "render/surface.glsl"

layout(binding = DRAW_SURFACES, rgba32ui) uniform uimage2D surfaces;

void store_surface(ivec2 pixel, float depth, Surface surface) {
    imageStore(depths, pixel, uvec4(depth_key(depth)));
    imageStore(colors, pixel, uvec4(NO_CUBE));
    imageStore(surfaces, pixel, pack_surface(surface));
}

bool has_surface(ivec2 pixel) {
    return imageLoad(colors, pixel).x != NO_COLOR;
}

float surface_depth(ivec2 pixel) {
    return depth_of_key(imageLoad(depths, pixel).x);
}
