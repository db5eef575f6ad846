// A cube, as a ball, against the game's moving shapes.
#include "debris/tick.glsl"

#define COLLIDER params.colliders[slot]

vec3 collider_carried(int slot, vec3 point) {
    return carried(point, COLLIDER.position.xyz, COLLIDER.rotation, COLLIDER.earlier);
}

// The outward normal and the signed distance, with the collider where this tick leaves it.
vec4 collider_distance(int slot, vec3 point) {
    vec3 local = vxp_unrotate(COLLIDER.rotation, point - COLLIDER.position.xyz);
    vec4 found = vec4(0.0, 1.0, 0.0, local.y);
    if (COLLIDER.material > 0) {
        vec3 beyond = abs(local) - vec3(COLLIDER.half_x, COLLIDER.half_y, COLLIDER.half_z);
        vec3 outside = max(beyond, vec3(0.0));
        // In 2D the way out is never along z.
        float deepest = max(max(beyond.x, beyond.y), params.is_2d != 0u ? -1.0e30 : beyond.z);
        vec3 nearest_face = beyond.y == deepest ? vec3(0.0, 1.0, 0.0) : beyond.x == deepest ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 0.0, 1.0);
        found.xyz = direction_or(outside, nearest_face) * mix(vec3(-1.0), vec3(1.0), greaterThanEqual(local, vec3(0.0)));
        found.w = length(outside) + min(deepest, 0.0) - COLLIDER.position.w;
    }
    return vec4(vxp_rotate(COLLIDER.rotation, found.xyz), found.w);
}

// Newton's method in the collider's frame, which on a convex shape never oversteps.
void sweep_collider(int slot, vec3 position, vec3 move, float half_size, float time_left, inout Contact best) {
    vec3 drift = collider_carried(slot, position);
    vec3 from = position + drift * time_left;
    vec3 delta = move - drift * time_left;
    float fraction = 0.0;
    for (int i = 0; i < 12 && fraction <= min(best.fraction, 1.0); i++) {
        vec4 found = collider_distance(slot, from + delta * fraction);
        float approach = -dot(delta, found.xyz);
        float gap = found.w - half_size;
        if (approach <= 1.0e-5 * length(delta)) {
            return;
        }
        if (gap < 1.0e-3 * half_size) {
            if (fraction < best.fraction) {
                best = Contact(COLLIDER_SURFACE, fraction, gap + approach * fraction, found.xyz, found.xyz,
                               drift / TICK_TIME, uint(abs(COLLIDER.material)));
            }
            return;
        }
        fraction += gap / approach;
    }
}
