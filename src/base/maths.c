#include "base/maths.h"

vxp_pose vxp_pose_at(vxp_vec3 position) {
    return (vxp_pose){position, {0.0f, 0.0f, 0.0f, 1.0f}};
}

vxp_bounds vxp_bounds_union(vxp_bounds a, vxp_bounds b) {
    return (vxp_bounds){{fminf(a.min.x, b.min.x), fminf(a.min.y, b.min.y), fminf(a.min.z, b.min.z)},
                        {fmaxf(a.max.x, b.max.x), fmaxf(a.max.y, b.max.y), fmaxf(a.max.z, b.max.z)}};
}

vxp_bounds vxp_bounds_grow(vxp_bounds bounds, float margin) {
    const vxp_vec3 all_round = {margin, margin, margin};
    return (vxp_bounds){vxp_sub(bounds.min, all_round), vxp_add(bounds.max, all_round)};
}

vxp_vec3 vxp_bounds_corner(vxp_bounds bounds, int corner) {
    return (vxp_vec3){(corner & 1) ? bounds.max.x : bounds.min.x, (corner & 2) ? bounds.max.y : bounds.min.y,
                      (corner & 4) ? bounds.max.z : bounds.min.z};
}

vxp_bounds vxp_bounds_place(vxp_bounds local, vxp_pose pose) {
    vxp_bounds placed = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (int corner = 0; corner < 8; corner++) {
        const vxp_vec3 point = vxp_pose_apply(pose, vxp_bounds_corner(local, corner));
        placed = vxp_bounds_union(placed, (vxp_bounds){point, point});
    }
    return placed;
}

vxp_pose vxp_pose_approach(vxp_pose from, vxp_pose to, uint32_t steps) {
    if (steps <= 1 || vxp_pose_equal(from, to)) {
        return to;
    }
    const float share = 1.0f / (float)steps;
    const vxp_quat a = from.rotation;
    const vxp_quat b = to.rotation;
    const float signed_share = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0.0f ? -share : share;
    const vxp_quat blend = {a.x * (1.0f - share) + b.x * signed_share, a.y * (1.0f - share) + b.y * signed_share,
                            a.z * (1.0f - share) + b.z * signed_share, a.w * (1.0f - share) + b.w * signed_share};
    return (vxp_pose){vxp_add(from.position, vxp_scale(vxp_sub(to.position, from.position), share)),
                      vxp_quat_normalize(blend)};
}
