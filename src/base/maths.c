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

vxp_bounds vxp_bounds_place(vxp_bounds local, vxp_pose pose) {
    vxp_bounds placed = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (int corner = 0; corner < 8; corner++) {
        const vxp_vec3 point = vxp_pose_apply(pose, (vxp_vec3){(corner & 1) ? local.max.x : local.min.x,
                                                               (corner & 2) ? local.max.y : local.min.y,
                                                               (corner & 4) ? local.max.z : local.min.z});
        placed = vxp_bounds_union(placed, (vxp_bounds){point, point});
    }
    return placed;
}
