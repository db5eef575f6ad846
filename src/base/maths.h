/* Vectors and poses by value. Only + - * / and sqrt are used, so results are the same on every machine. */
#ifndef VXP_BASE_MATHS_H
#define VXP_BASE_MATHS_H

#include <voxphys/base.h>

#include <math.h>

#define VXP_MIN(a, b) ((a) < (b) ? (a) : (b))
#define VXP_MAX(a, b) ((a) > (b) ? (a) : (b))
#define VXP_CLAMP(value, low, high) VXP_MIN(VXP_MAX(value, low), high)

static inline uint32_t vxp_divide_up(uint32_t value, uint32_t divisor) {
    return value / divisor + (value % divisor != 0);
}

static inline vxp_vec3 vxp_add(vxp_vec3 a, vxp_vec3 b) {
    return (vxp_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vxp_vec3 vxp_sub(vxp_vec3 a, vxp_vec3 b) {
    return (vxp_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline vxp_vec3 vxp_scale(vxp_vec3 a, float factor) {
    return (vxp_vec3){a.x * factor, a.y * factor, a.z * factor};
}

/* a + b * factor */
static inline vxp_vec3 vxp_add_scaled(vxp_vec3 a, vxp_vec3 b, float factor) {
    return (vxp_vec3){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

/* These work on each component. */
static inline vxp_vec3 vxp_multiply(vxp_vec3 a, vxp_vec3 b) {
    return (vxp_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline vxp_vec3 vxp_vec3_min(vxp_vec3 a, vxp_vec3 b) {
    return (vxp_vec3){VXP_MIN(a.x, b.x), VXP_MIN(a.y, b.y), VXP_MIN(a.z, b.z)};
}

static inline vxp_vec3 vxp_vec3_max(vxp_vec3 a, vxp_vec3 b) {
    return (vxp_vec3){VXP_MAX(a.x, b.x), VXP_MAX(a.y, b.y), VXP_MAX(a.z, b.z)};
}

static inline vxp_vec3 vxp_vec3_abs(vxp_vec3 a) {
    return (vxp_vec3){fabsf(a.x), fabsf(a.y), fabsf(a.z)};
}

static inline vxp_vec3 vxp_splat(float value) {
    return (vxp_vec3){value, value, value};
}

static inline float vxp_component(vxp_vec3 a, int axis) {
    const float components[3] = {a.x, a.y, a.z};
    return components[axis];
}

static inline float vxp_largest(vxp_vec3 a) {
    const float larger = VXP_MAX(a.x, a.y);
    return VXP_MAX(larger, a.z);
}

static inline float vxp_smallest(vxp_vec3 a) {
    const float smaller = VXP_MIN(a.x, a.y);
    return VXP_MIN(smaller, a.z);
}

static inline int vxp_largest_axis(vxp_vec3 a) {
    if (a.x >= a.y && a.x >= a.z) {
        return 0;
    }
    return a.y >= a.z ? 1 : 2;
}

static inline float vxp_dot(vxp_vec3 a, vxp_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vxp_vec3 vxp_cross(vxp_vec3 a, vxp_vec3 b) {
    return (vxp_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float vxp_length(vxp_vec3 a) {
    return sqrtf(vxp_dot(a, a));
}

/* The unit vector along `a`, or `fallback` if it has no direction. */
static inline vxp_vec3 vxp_direction(vxp_vec3 a, vxp_vec3 fallback) {
    const float length = vxp_length(a);
    return length > 1.0e-18f ? vxp_scale(a, 1.0f / length) : fallback;
}

static inline vxp_vec3 vxp_to_vec3(vxp_ivec3 a) {
    return (vxp_vec3){(float)a.x, (float)a.y, (float)a.z};
}

static inline vxp_quat vxp_quat_normalize(vxp_quat q) {
    const float length = sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return (vxp_quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

static inline vxp_quat vxp_quat_inverse(vxp_quat q) {
    return (vxp_quat){-q.x, -q.y, -q.z, q.w};
}

static inline float vxp_quat_dot(vxp_quat a, vxp_quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static inline bool vxp_quat_equal(vxp_quat a, vxp_quat b) {
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

/* The rotation `b` followed by `a`. */
static inline vxp_quat vxp_quat_multiply(vxp_quat a, vxp_quat b) {
    return (vxp_quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
                      a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

/* A matrix by its columns. */
typedef struct vxp_mat3 {
    vxp_vec3 x, y, z;
} vxp_mat3;

static inline vxp_mat3 vxp_mat3_of(vxp_quat q) {
    const float xx = q.x * q.x, yy = q.y * q.y, zz = q.z * q.z, xy = q.x * q.y, xz = q.x * q.z, yz = q.y * q.z;
    const float wx = q.w * q.x, wy = q.w * q.y, wz = q.w * q.z;
    return (vxp_mat3){{1.0f - 2.0f * (yy + zz), 2.0f * (xy + wz), 2.0f * (xz - wy)},
                      {2.0f * (xy - wz), 1.0f - 2.0f * (xx + zz), 2.0f * (yz + wx)},
                      {2.0f * (xz + wy), 2.0f * (yz - wx), 1.0f - 2.0f * (xx + yy)}};
}

static inline vxp_vec3 vxp_mat3_apply(const vxp_mat3 *m, vxp_vec3 a) {
    return vxp_add_scaled(vxp_add_scaled(vxp_scale(m->x, a.x), m->y, a.y), m->z, a.z);
}

/* By the transpose, which undoes a rotation. */
static inline vxp_vec3 vxp_mat3_unapply(const vxp_mat3 *m, vxp_vec3 a) {
    return (vxp_vec3){vxp_dot(m->x, a), vxp_dot(m->y, a), vxp_dot(m->z, a)};
}

/* The half sizes of the axis-aligned box around a rotated one. */
static inline vxp_vec3 vxp_mat3_reach(const vxp_mat3 *m, vxp_vec3 half) {
    const vxp_mat3 absolute = {vxp_vec3_abs(m->x), vxp_vec3_abs(m->y), vxp_vec3_abs(m->z)};
    return vxp_mat3_apply(&absolute, half);
}

static inline vxp_vec3 vxp_rotate(vxp_quat q, vxp_vec3 a) {
    const vxp_vec3 axis = {q.x, q.y, q.z};
    return vxp_add(a, vxp_scale(vxp_cross(axis, vxp_add(vxp_cross(axis, a), vxp_scale(a, q.w))), 2.0f));
}

static inline vxp_vec3 vxp_pose_apply(vxp_pose pose, vxp_vec3 local) {
    return vxp_add(vxp_rotate(pose.rotation, local), pose.position);
}

static inline vxp_vec3 vxp_pose_unapply(vxp_pose pose, vxp_vec3 point) {
    return vxp_rotate(vxp_quat_inverse(pose.rotation), vxp_sub(point, pose.position));
}

static inline bool vxp_vec3_equal(vxp_vec3 a, vxp_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline vxp_pose vxp_pose_normalize(vxp_pose pose) {
    return (vxp_pose){pose.position, vxp_quat_normalize(pose.rotation)};
}

static inline bool vxp_pose_equal(vxp_pose a, vxp_pose b) {
    return vxp_vec3_equal(a.position, b.position) && vxp_quat_equal(a.rotation, b.rotation);
}

/* The pose a `share` of the way between two, turning about `pivot`, a point of their own space that moves straight. */
vxp_pose vxp_pose_blend(vxp_pose from, vxp_pose to, vxp_vec3 pivot, float share);

/* The shortest turn from one rotation to another, as a vector along its axis in radians. It is exact for small turns,
 * and 0.2% short at a right angle. */
vxp_vec3 vxp_turn_between(vxp_quat from, vxp_quat to);

/* An axis-aligned box in world units. */
typedef struct vxp_bounds {
    vxp_vec3 min, max;
} vxp_bounds;

/* The box that holds nothing, from which a union starts. */
static inline vxp_bounds vxp_bounds_none(void) {
    return (vxp_bounds){vxp_splat(INFINITY), vxp_splat(-INFINITY)};
}

static inline vxp_bounds vxp_bounds_union(vxp_bounds a, vxp_bounds b) {
    return (vxp_bounds){vxp_vec3_min(a.min, b.min), vxp_vec3_max(a.max, b.max)};
}

static inline vxp_bounds vxp_bounds_include(vxp_bounds bounds, vxp_vec3 point) {
    return vxp_bounds_union(bounds, (vxp_bounds){point, point});
}

static inline vxp_bounds vxp_bounds_grow(vxp_bounds bounds, float margin) {
    return (vxp_bounds){vxp_sub(bounds.min, vxp_splat(margin)), vxp_add(bounds.max, vxp_splat(margin))};
}

/* All that the box touches as it moves by `displacement`. */
static inline vxp_bounds vxp_bounds_sweep(vxp_bounds bounds, vxp_vec3 displacement) {
    return vxp_bounds_union(bounds, (vxp_bounds){vxp_add(bounds.min, displacement), vxp_add(bounds.max, displacement)});
}

static inline vxp_vec3 vxp_bounds_center(vxp_bounds bounds) {
    return vxp_scale(vxp_add(bounds.min, bounds.max), 0.5f);
}

static inline bool vxp_bounds_equal(vxp_bounds a, vxp_bounds b) {
    return vxp_vec3_equal(a.min, b.min) && vxp_vec3_equal(a.max, b.max);
}

/* Boxes that only touch overlap. */
static inline bool vxp_bounds_overlap(vxp_bounds a, vxp_bounds b) {
    return vxp_largest(vxp_vec3_max(vxp_sub(a.min, b.max), vxp_sub(b.min, a.max))) <= 0.0f;
}

static inline bool vxp_bounds_hold(vxp_bounds outer, vxp_bounds inner) {
    return vxp_largest(vxp_vec3_max(vxp_sub(outer.min, inner.min), vxp_sub(inner.max, outer.max))) <= 0.0f;
}

/* `corner` is 0 to 7. */
vxp_vec3 vxp_bounds_corner(vxp_bounds bounds, int corner);

/* The world box around a box given in the pose's space. */
vxp_bounds vxp_bounds_place(vxp_bounds local, vxp_pose pose);

#endif
