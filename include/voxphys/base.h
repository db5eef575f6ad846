/* Types that the whole API shares.
 *
 * These rules apply everywhere unless a declaration says otherwise:
 * - Space is right-handed with Y up, in world units, seconds and radians. Matrices are 16 floats, column-major.
 * - A call that fails changes nothing, and vxp_world_error() then names the argument and the fix.
 * - A call copies its input before it returns, so the caller still owns what it passed.
 * - Functions with `wait` in their name wait for the GPU. Other calls wait only in a few cases, such as a very large
 *   upload; "A frame" in docs/hosting.md lists them. Creating an object may compile shaders.
 * - Only one thread at a time may use a world, and the world's GL context must be current on that thread. Queries are
 *   the exception: see query.h.
 * - A desc is a struct of settings. It must start from its vxp_*_default() function, which sets its `cookie`. */
#ifndef VOXPHYS_BASE_H
#define VOXPHYS_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define VXP_VERSION_MAJOR 0
#define VXP_VERSION_MINOR 2
#define VXP_VERSION_PATCH 0

#if defined(VXP_SHARED) && defined(_WIN32) && defined(VXP_BUILDING)
#define VXP_EXPORT __declspec(dllexport)
#elif defined(VXP_SHARED) && defined(__GNUC__) && !defined(_WIN32)
#define VXP_EXPORT __attribute__((visibility("default")))
#else
#define VXP_EXPORT
#endif

#ifdef __cplusplus
#define VXP_API extern "C" VXP_EXPORT
#else
#define VXP_API VXP_EXPORT
#endif

typedef enum vxp_result {
    VXP_OK = 0,
    VXP_PENDING = 1,         /* A poll returns this while the GPU has not finished. It is not an error. */
    VXP_ERROR_ARGUMENT = -1, /* An argument is null, not finite or out of range. */
    VXP_ERROR_HANDLE = -2,   /* A handle is null, destroyed, or from another world. */
    VXP_ERROR_MEMORY = -3,   /* A CPU or GPU allocation failed. */
    VXP_ERROR_LIMIT = -4,    /* A limit of the library or of the driver was exceeded. */
    VXP_ERROR_NO_GPU = -5,   /* The GL context is missing, lost, or older than 4.3. */
    VXP_ERROR_SHADER = -6,   /* GLSL did not compile or link. */
    VXP_ERROR_FORMAT = -7,   /* The data is damaged or unsupported. */
    VXP_ERROR_FILE = -8,     /* A file could not be read or written. */
    VXP_ERROR_BUSY = -9      /* Too many GPU reads are pending. Poll one first. */
} vxp_result;

/* Receives the message of a failed call that has no world. You may always pass NULL instead. */
typedef struct vxp_error {
    char message[512];
} vxp_error;

typedef struct vxp_vec3 {
    float x, y, z;
} vxp_vec3;

typedef struct vxp_ivec3 {
    int32_t x, y, z;
} vxp_ivec3;

/* A rotation, where {0, 0, 0, 1} is the identity. The library normalizes it, and rejects a zero quaternion. */
typedef struct vxp_quat {
    float x, y, z, w;
} vxp_quat;

/* A rigid transform. It rotates first, and then translates. */
typedef struct vxp_pose {
    vxp_vec3 position;
    vxp_quat rotation;
} vxp_pose;

/* Random values are uniformly distributed from min to max. */
typedef struct vxp_range {
    float min, max;
} vxp_range;

/* The cells from `min` up to, but not including, `min + size`. */
typedef struct vxp_region {
    vxp_ivec3 min, size;
} vxp_region;

/* An sRGB colour and a material. Material 0 is empty, with any colour. */
typedef struct vxp_cell {
    uint8_t r, g, b, material;
} vxp_cell;

/* A cell with its position in a grid. */
typedef struct vxp_voxel {
    int32_t x, y, z;
    vxp_cell cell;
} vxp_voxel;

/* Sparse voxels in CPU memory. Each lies in the box from (0, 0, 0) to `size`. The list does not own the array. */
typedef struct vxp_voxel_list {
    const vxp_voxel *voxels;
    size_t count;
    vxp_ivec3 size;
} vxp_voxel_list;

/* A world owns all of the objects below. Destroying the world destroys them too. */
typedef struct vxp_world vxp_world;

/* Handles are plain values. Zero is null, and the handle of a destroyed object is rejected. */
/* clang-format off */
typedef struct vxp_terrain { uint64_t id; } vxp_terrain;
typedef struct vxp_field { uint64_t id; } vxp_field;
typedef struct vxp_probe { uint64_t id; } vxp_probe;
typedef struct vxp_mesh { uint64_t id; } vxp_mesh;
typedef struct vxp_deformer { uint64_t id; } vxp_deformer;
typedef struct vxp_vat { uint64_t id; } vxp_vat;
typedef struct vxp_recorder { uint64_t id; } vxp_recorder;
typedef struct vxp_voxels { uint64_t id; } vxp_voxels;
typedef struct vxp_depth_view { uint64_t id; } vxp_depth_view;
typedef struct vxp_pool { uint64_t id; } vxp_pool;
typedef struct vxp_emitter { uint64_t id; } vxp_emitter;
typedef struct vxp_collider { uint64_t id; } vxp_collider;
typedef struct vxp_force { uint64_t id; } vxp_force;
typedef struct vxp_renderer { uint64_t id; } vxp_renderer;
/* clang-format on */

/* An object has 64 bits of `layers`. A `mask` selects each object whose layers share a bit with it. */
#define VXP_ALL_LAYERS UINT64_MAX

typedef struct vxp_version_number {
    int32_t major, minor, patch;
} vxp_version_number;

/* The version of the library that is running. A shared library must have the major and minor version of the headers. */
VXP_API vxp_version_number vxp_version(void);

/* The name of a result, such as "VXP_ERROR_HANDLE". The string is static. */
VXP_API const char *vxp_result_name(vxp_result result);

/* The pose at `position` with no rotation. */
VXP_API vxp_pose vxp_pose_at(vxp_vec3 position);

#endif
