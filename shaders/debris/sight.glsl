// What a depth view shows at a pixel, which stands for a piece of plane.
#include "debris/tick.glsl"
#include "lib/camera.glsl"
#include "lib/octahedral.glsl"

#define VIEW_CAMERA params.views[slot].camera

const int OFF_SCREEN = 0;
const int SKY = 1;
const int SEEN = 2;
const float PIXELS_A_SAMPLE = 2.0;

struct Sight {
    int what;
    vec3 point;
    vec3 normal;
    float behind;     // How far the probed point lies behind the surface, along the view axis.
    float pixel_size; // World units there.
};

// Kernels have the surfaces at different units, so each defines this.
uvec2 surface_texel(int slot, ivec2 pixel);

// `projected` is a point after CAMERA_PROJECT.
Sight look_along(int slot, vec4 projected) {
    vec2 pixel = floor(projected.xy / max(projected.w, 1.0e-20));
    Sight sight = Sight(OFF_SCREEN, vec3(0.0), vec3(0.0), 0.0, projected.w / VIEW_CAMERA.pixels_per_unit);
    if (projected.z >= VIEW_CAMERA.near_depth && projected.z <= VIEW_CAMERA.far_depth && pixel.x >= 0.0 &&
        pixel.y >= 0.0 && pixel.x < VIEW_CAMERA.width && pixel.y < VIEW_CAMERA.height) {
        uvec2 texel = surface_texel(slot, ivec2(pixel));
        float depth = uintBitsToFloat(texel.x);
        sight.what = depth < SKY_DEPTH ? SEEN : SKY;
        sight.point = CAMERA_POINT(VIEW_CAMERA, pixel + 0.5, min(depth, 1.0e12));
        sight.normal = octahedral_decode(unpackSnorm2x16(texel.y));
        sight.behind = projected.z - depth;
    }
    return sight;
}
