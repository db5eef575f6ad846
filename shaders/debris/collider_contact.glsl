// A cube, as a ball, against the game's moving shapes.
#include "debris/contact.glsl"

// The outward normal and the signed distance.
vec4 collider_distance(uint instance, uint flags, Pose pose, vec3 point) {
    vec3 local = vxp_unrotate(pose.rotation, point - pose.position);
    vec4 found = vec4(0.0, 1.0, 0.0, local.y);
    if ((flags & INSTANCE_IS_ROUNDED_BOX) != 0u) {
        vec3 beyond = abs(local) - collider_half_extents(instance);
        vec3 outside = max(beyond, vec3(0.0));
        // In 2D the way out is never along z.
        float deepest = max(max(beyond.x, beyond.y), params.is_2d != 0u ? -1.0e30 : beyond.z);
        vec3 nearest_face = unit_axis(beyond.y == deepest ? 1 : beyond.x == deepest ? 0 : 2);
        vec3 sides = mix(vec3(-1.0), vec3(1.0), greaterThanEqual(local, vec3(0.0)));
        found = vec4(direction_or(outside, nearest_face) * sides, length(outside) + min(deepest, 0.0) - pose.scale);
    }
    return vec4(vxp_rotate(pose.rotation, found.xyz), found.w);
}

// Newton's method, which on a convex shape never oversteps. The move is relative to the collider, at `pose`.
void sweep_collider(uint instance, uint flags, Pose pose, vec3 from, vec3 move, float half_size, inout Hit best) {
    float fraction = 0.0;
    for (int i = 0; i < MAX_COLLIDER_STEPS && fraction <= min(best.fraction, 1.0); i++) {
        vec4 found = collider_distance(instance, flags, pose, from + move * fraction);
        float approach = -dot(move, found.xyz);
        float gap = found.w - half_size;
        if (approach <= MOVE_ROUNDING * length(move)) {
            return;
        }
        if (gap < COLLIDER_TOLERANCE * half_size) {
            if (beats(fraction, instance, best.fraction, best.source)) {
                best = Hit(SURFACE_COLLIDER, instance, fraction, gap + approach * fraction, floatBitsToInt(found.xyz));
            }
            return;
        }
        fraction += gap / approach;
    }
}
