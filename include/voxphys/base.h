/* Types that the whole API shares.
 *
 * These hold everywhere unless a declaration says otherwise:
 * - Space is right-handed with Y up, in world units, seconds and radians. Matrices are 16 floats, column-major.
 * - A call that fails changes nothing, and vxp_world_error() then names the argument and the fix.
 * - Input is copied before the call returns; the caller keeps what it passed.
 * - Only functions with `wait` in their name wait for the GPU. Creating an object may compile shaders.
 * - A world and its objects belong to one thread at a time, on which the world's GL context is current.
 *   Queries are the exception: see query.h.
 * - A desc starts from its vxp_*_default() function. Its `cookie` lets the library refuse one that did not. */
#ifndef VOXPHYS_BASE_H
#define VOXPHYS_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define VXP_VERSION_MAJOR 0
#define VXP_VERSION_MINOR 1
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
    VXP_PENDING = 1,         /* From a poll: the GPU has not finished yet. Not an error. */
    VXP_ERROR_ARGUMENT = -1, /* Null, not finite or out of range. */
    VXP_ERROR_HANDLE = -2,   /* Null, destroyed, or of another world. */
    VXP_ERROR_MEMORY = -3,   /* A CPU or GPU allocation failed. */
    VXP_ERROR_LIMIT = -4,    /* Past a limit of the library or of the driver. */
    VXP_ERROR_NO_GPU = -5,   /* No GL context, one older than 4.3, or a lost one. */
    VXP_ERROR_SHADER = -6,   /* GLSL did not compile or link. */
    VXP_ERROR_FORMAT = -7,   /* Damaged or unsupported data. */
    VXP_ERROR_FILE = -8,     /* A file could not be read or written. */
    VXP_ERROR_BUSY = -9      /* Too many GPU reads are in flight: poll one first. */
} vxp_result;

/* Receives the message of a failed call that has no world to keep it. Passing NULL for one is always allowed. */
typedef struct vxp_error {
    char message[512];
} vxp_error;

typedef struct vxp_vec3 {
    float x, y, z;
} vxp_vec3;

typedef struct vxp_ivec3 {
    int32_t x, y, z;
} vxp_ivec3;

/* A rotation; {0, 0, 0, 1} is none. The library normalizes it, and refuses one of zero length. */
typedef struct vxp_quat {
    float x, y, z, w;
} vxp_quat;

/* A rigid placement: rotate, then move. */
typedef struct vxp_pose {
    vxp_vec3 position;
    vxp_quat rotation;
} vxp_pose;

/* Values are drawn evenly from min to max. */
typedef struct vxp_range {
    float min, max;
} vxp_range;

/* The cells from `min` up to, but without, `min + size`. */
typedef struct vxp_region {
    vxp_ivec3 min, size;
} vxp_region;

/* An sRGB colour and a material. Material 0 is empty, whatever the colour. */
typedef struct vxp_cell {
    uint8_t r, g, b, material;
} vxp_cell;

/* A cell with its place in a grid. */
typedef struct vxp_voxel {
    int32_t x, y, z;
    vxp_cell cell;
} vxp_voxel;

/* Sparse voxels in CPU memory, each inside (0, 0, 0) to `size`. The list does not own them. */
typedef struct vxp_voxel_list {
    const vxp_voxel *voxels;
    size_t count;
    vxp_ivec3 size;
} vxp_voxel_list;

/* Owns every object below; destroying it destroys them. */
typedef struct vxp_world vxp_world;

/* Handles are plain values. Zero is null, and the handle of a destroyed object is refused. */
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

/* Objects lie on `layers`, 64 bits of them; a pool or a draw takes those that share a bit with its `mask`. */
#define VXP_ALL_LAYERS UINT64_MAX

typedef struct vxp_version_number {
    int32_t major, minor, patch;
} vxp_version_number;

/* The version of the library that is running. A shared library must have the major and minor version of the headers. */
VXP_API vxp_version_number vxp_version(void);

/* The name of a result, such as "VXP_ERROR_HANDLE". Static text. */
VXP_API const char *vxp_result_name(vxp_result result);

/* The pose at `position` with no rotation. */
VXP_API vxp_pose vxp_pose_at(vxp_vec3 position);

#endif
