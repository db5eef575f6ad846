// Draws the terrains' depths from the sun again, in those patches of the kept shadow map that have changed.
#include "render/pixels.glsl"
#include "render/trace.glsl"

// A bit for each patch, and a vector for each row of them.
layout(std140, binding = TABLE_BINDING) uniform Patches { uvec4 stale_patches[SHADOW_PATCHES]; };

void main() {
    ivec2 pixel;
    if (!own_pixel(pixel)) {
        return;
    }
    ivec2 own_patch = pixel / params.patch_texels;
    if ((stale_patches[own_patch.y][own_patch.x >> 5] >> (own_patch.x & 31) & 1u) == 0u) {
        return;
    }
    Ray ray = Ray(CAMERA_ORIGIN(params.camera, vec2(pixel) + 0.5), CAMERA_DIRECTION(params.camera, vec2(pixel) + 0.5),
                  params.camera.near_depth, NEVER);
    Hit hit = trace(ray, params.root, uvec2(params.mask_low, params.mask_high), false);
    imageStore(depths, pixel, uvec4(hit.instance != NO_INSTANCE ? depth_key(hit.depth) : NO_DEPTH));
}
