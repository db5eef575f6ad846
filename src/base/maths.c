#include "base/maths.h"

vxp_pose vxp_pose_at(vxp_vec3 position) {
    return (vxp_pose){position, {0.0f, 0.0f, 0.0f, 1.0f}};
}

vxp_vec3 vxp_bounds_corner(vxp_bounds bounds, int corner) {
    return (vxp_vec3){(corner & 1) ? bounds.max.x : bounds.min.x, (corner & 2) ? bounds.max.y : bounds.min.y,
                      (corner & 4) ? bounds.max.z : bounds.min.z};
}

vxp_bounds vxp_bounds_place(vxp_bounds local, vxp_pose pose) {
    vxp_bounds placed = vxp_bounds_none();
    for (int corner = 0; corner < 8; corner++) {
        placed = vxp_bounds_include(placed, vxp_pose_apply(pose, vxp_bounds_corner(local, corner)));
    }
    return placed;
}

vxp_pose vxp_pose_blend(vxp_pose from, vxp_pose to, vxp_vec3 pivot, float share) {
    if (share >= 1.0f) {
        return to;
    }
    const vxp_vec3 position = vxp_add_scaled(from.position, vxp_sub(to.position, from.position), share);
    const vxp_quat a = from.rotation, b = to.rotation;
    if (share <= 0.0f || vxp_quat_equal(a, b)) {
        return (vxp_pose){position, a};
    }
    const float kept = 1.0f - share, taken = vxp_quat_dot(a, b) < 0.0f ? -share : share;
    const vxp_quat rotation = vxp_quat_normalize((vxp_quat){a.x * kept + b.x * taken, a.y * kept + b.y * taken,
                                                            a.z * kept + b.z * taken, a.w * kept + b.w * taken});
    const vxp_vec3 straight = vxp_add_scaled(vxp_scale(vxp_rotate(a, pivot), kept), vxp_rotate(b, pivot), share);
    return (vxp_pose){vxp_add(position, vxp_sub(straight, vxp_rotate(rotation, pivot))), rotation};
}

vxp_vec3 vxp_turn_between(vxp_quat from, vxp_quat to) {
    const vxp_quat turn = vxp_quat_multiply(to, vxp_quat_inverse(from));
    /* An angle is nearly 3 sin / (2 + cos), which needs no function whose last bit differs between machines. */
    const float factor = 6.0f / (2.0f + fabsf(turn.w));
    return vxp_scale((vxp_vec3){turn.x, turn.y, turn.z}, turn.w < 0.0f ? -factor : factor);
}
