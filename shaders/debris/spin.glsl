// How contacts turn a cube. Its rotation only affects drawing.
#include "atlas/cast.glsl"
#include "debris/access.glsl"
#include "debris/cube.glsl"
#include "lib/octahedral.glsl"

// Turns `share` of the way to lying flat on a face.
vec4 laid_flat(vec4 rotation, vec3 face, float share) {
    vec3 local = vxp_unrotate(rotation, face);
    vec3 axis = vxp_rotate(rotation, unit_axis(least_axis(-abs(local))) * sign(local));
    vec4 turn = normalize(vec4(cross(axis, face), 1.0 + dot(axis, face)));
    return vxp_quat_multiply(normalize(mix(vec4(0.0, 0.0, 0.0, 1.0), turn, share)), rotation);
}

// In radians per second. A 2D pool turns only about z.
vec3 spin_of_instance(uint instance) {
    vec4 earlier = instance_pose(instance, EARLIER_POSE).rotation;
    vec4 turn = vxp_quat_multiply(instance_pose(instance, TICK_POSE).rotation, vec4(-earlier.xyz, earlier.w));
    vec3 spin = turn.xyz * ((turn.w < 0.0 ? -2.0 : 2.0) / params.tick_time);
    return params.is_2d != 0u ? vec3(0.0, 0.0, spin.z) : spin;
}

// Returns whether the cube now lies flat and does not turn.
bool update_spin(uint slot, Cube cube, bool is_in_heap, bool is_falling_asleep) {
    uvec4 spin = spins[slot];
    bool is_supported = cube.support.surface != SURFACE_NONE;
    // The rotation is that of the tick's start, so that drawing can run on from it without a jump.
    vec4 rotation = vxp_debris_spun(spin, float((params.tick - 1u - (spin.w >> 16)) & 0xFFFFu), params.tick_time);
    vec3 rate = spin_rate(spin) * (is_in_heap ? HEAP_SPIN_KEPT : 1.0);
    vec3 face = face_of(cube.support);
    vec3 tilt = abs(vxp_unrotate(rotation, face));
    bool is_flat = is_supported && (is_falling_asleep || max(max(tilt.x, tilt.y), tilt.z) > FLAT_COSINE);
    if (is_supported) {
        rotation = laid_flat(rotation, face, is_flat ? 1.0 : FLATTENING);
    }
    if (is_supported || is_falling_asleep || cube.pins != 0u) {
        rate = cube.carrier != NO_INSTANCE ? spin_of_instance(cube.carrier) : vec3(0.0);
    } else if (cube.impact.speed > 0.0) {
        vec3 normal = octahedral_decode(unpackSnorm4x8(cube.impact.normal).xy);
        vec3 rolling = cross(in_plane(normal), cube.velocity) / (2.0 * cube.half_size);
        rolling *= min(1.0, MAX_ROLLING_SPIN / max(length(rolling), 1.0e-9));
        rate = mix(rate, rolling, min(params.friction, MAX_ROLLING_SHARE));
    }
    spins[slot] = pack_spin(rotation, rate, params.tick - 1u);
    return is_flat && cube.carrier == NO_INSTANCE;
}
