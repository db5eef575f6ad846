// What the sweeps against each kind of surface share.
#include "atlas/scene.glsl"
#include "debris/tick.glsl"

// Beside the three kinds of surface.
const uint SURFACE_NONE = 0u;
const uint SURFACE_UNKNOWN = 4u; // The sweep ran out of steps here.

const uint INSTANCE_IS_GRID = INSTANCE_IS_TERRAIN | INSTANCE_IS_FIELD;

// The first surface that a sweep has found so far. It stays in registers through the inner loops, so it is small.
struct Hit {
    uint kind;      // The surface, and above it the side of a grid's cell.
    uint source;    // The instance, or the slot of a depth view.
    float fraction; // Of the move.
    float gap;      // From the cube to the face when the move began; negative if they overlapped.
    ivec3 detail;   // The cell of a grid, or else the bits of the normal.
};

const int HIT_SIDE_SHIFT = 3;

Hit no_hit() {
    return Hit(SURFACE_NONE, NO_INSTANCE, 2.0, 0.0, ivec3(0));
}

uint surface_of(Hit hit) {
    return bitfieldExtract(hit.kind, 0, HIT_SIDE_SHIFT);
}

// The six sides are -x, +x, -y and so on.
vec3 side_direction(int side) {
    return unit_axis(side >> 1) * float((side & 1) * 2 - 1);
}

// Whether an instance with some score beats the best so far. The lower score wins, and then the older instance, so that
// no result depends on the order of a walk.
bool beats(float score, uint instance, float best_score, uint best_instance) {
    if (score != best_score || best_instance == NO_INSTANCE) {
        return score < best_score;
    }
    return instance_order(instance) < instance_order(best_instance);
}

// How far an instance takes a point that is fixed to it during this tick. `pose` is its pose as the tick ends. The
// order of the terms makes a pure translation the same at every point, however far from the origin.
vec3 drift_of(uint instance, uint flags, Pose pose, vec3 point) {
    if ((flags & INSTANCE_HAS_MOVED) == 0u) {
        return vec3(0.0);
    }
    Pose earlier = instance_pose(instance, EARLIER_POSE);
    vec3 local = vxp_unrotate(earlier.rotation, point - earlier.position);
    vec3 turn = vxp_rotate(pose.rotation, local) - vxp_rotate(earlier.rotation, local);
    return (pose.position - earlier.position) + turn;
}

uint instance_flags(uint instance) {
    return selected_flags(instance, uvec2(0xFFFFFFFFu));
}
