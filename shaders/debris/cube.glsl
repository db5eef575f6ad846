// A particle during its tick.
#include "debris/contact.glsl"
#include "debris/storage.glsl"
#include "lib/octahedral.glsl"

// The hardest hit of a tick.
struct Impact {
    float speed; // Along the normal; 0 if there was none.
    uint normal; // Two snorm8 of the octahedral map.
    uint word;   // The IMPACT_ fields that name the surface.
};

// What a cube rests or slides on.
struct Support {
    uint surface;
    uint face; // Two snorm16 of the octahedral map.
};

Support support_of(uint surface, vec3 face) {
    return Support(surface, packSnorm2x16(octahedral_encode(face)));
}

vec3 face_of(Support support) {
    return octahedral_decode(unpackSnorm2x16(support.face));
}

struct Cube {
    vec3 position, velocity, acceleration;
    vec3 recovery; // A velocity out of overlaps, which it has for this tick only.
    float half_size;
    uint style;         // PLAIN_STYLE unless the kernel has read it.
    uint pins;          // IS_STUCK and IS_ON_DEPTH, while they hold it in place.
    uint carrier;       // The moving instance that it is stuck to or met last, or NO_INSTANCE.
    uint surfaces;      // A bit for each kind of surface that it has touched.
    bool is_obstructed; // It met a second face, or a slope that its face does not have.
    Support support;
    Impact impact;
};

Cube cube_of(uvec4 place, uvec4 motion) {
    return Cube(uintBitsToFloat(place.xyz), uintBitsToFloat(motion.xyz), vec3(0.0), vec3(0.0), size_of(motion.w) * 0.5,
                PLAIN_STYLE, 0u, NO_INSTANCE, 0u, false, Support(SURFACE_NONE, 0u), Impact(0.0, 0u, 0u));
}

vec3 surface_velocity(uint instance, vec3 point) {
    vec3 drift = drift_of(instance, instance_flags(instance), instance_pose(instance, TICK_POSE), point);
    return in_plane(drift) / params.tick_time;
}
