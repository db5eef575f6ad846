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
    return vxp_vec3_equal(a.position, b.position) && a.rotation.x == b.rotation.x && a.rotation.y == b.rotation.y &&
           a.rotation.z == b.rotation.z && a.rotation.w == b.rotation.w;
}

/* The first of `steps` even steps from one pose to another. */
vxp_pose vxp_pose_approach(vxp_pose from, vxp_pose to, uint32_t steps);

/* An axis-aligned box in world units. */
typedef struct vxp_bounds {
    vxp_vec3 min, max;
} vxp_bounds;

vxp_bounds vxp_bounds_union(vxp_bounds a, vxp_bounds b);
vxp_bounds vxp_bounds_grow(vxp_bounds bounds, float margin);

/* `corner` is 0 to 7. */
vxp_vec3 vxp_bounds_corner(vxp_bounds bounds, int corner);

/* The world box around a box given in the pose's space. */
vxp_bounds vxp_bounds_place(vxp_bounds local, vxp_pose pose);

#endif
