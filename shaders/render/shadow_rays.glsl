// Rays from the surface that a pixel sees towards a light.
#include "render/surface_pixels.glsl"
#include "render/trace.glsl"

// Rounding errors stay below this share of the largest coordinate involved, in world space or in the terrain's own.
const float ROUNDING_LIFT = 4.0e-6;

// The surface's point, moved into the open by more than its rounding error. It also moves towards the eye, which keeps
// it out of the other wall of a corner.
vec3 lifted_point(ivec2 pixel, float depth, Surface surface) {
    vec3 point = CAMERA_POINT(params.camera, vec2(pixel) + 0.5, depth);
    vec3 sizes = abs(point) + abs(depth) + abs(params.camera.near_depth);
    if (surface.kind == SEEN_TERRAIN) {
        sizes += abs(point - instance_pose(surface.instance, DRAWN_POSE).position);
    }
    float lift = ROUNDING_LIFT * max(max(sizes.x, sizes.y), sizes.z);
    return point + (surface.normal - normalize(CAMERA_DIRECTION(params.camera, vec2(pixel) + 0.5))) * lift;
}

bool is_blocked(Ray ray, uvec2 mask) {
    return trace_casters(ray, params.root, mask, 0u, true).instance != NO_INSTANCE;
}
