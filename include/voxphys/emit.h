/* Emitting debris: bursts, steady emitters, and shattered voxels. Terrain edits also throw debris (see edit.h). */
#ifndef VOXPHYS_EMIT_H
#define VOXPHYS_EMIT_H

#include "launch.h"

/* An unlimited radius or speed. */
#define VXP_UNLIMITED 1.0e9f

typedef enum vxp_emit_shape {
    VXP_EMIT_SPHERE = 0, /* An ellipsoid with `half_extents` as its radii; in a 2D pool, an ellipse. */
    VXP_EMIT_BOX = 1
} vxp_emit_shape;

typedef struct vxp_emit_desc {
    uint32_t cookie;
    vxp_pose pose; /* The shape's centre. It also rotates the cubes and the launch's velocity. Default: the origin. */
    vxp_emit_shape shape;  /* Default VXP_EMIT_SPHERE. */
    vxp_vec3 half_extents; /* World units. Default zero: a point. */
    vxp_range size;        /* A cube's side, 0.0001 to 10,000 units. Default 0.1. */
    /* A particle's colour is a blend of these two cells, and its material is that of the first. Default white, material
     * 1. */
    vxp_cell cells[2];
    uint64_t key; /* Identifies an emitter in saves, as a pool's key does. A burst ignores it. Default 0. */
} vxp_emit_desc;

/* Particles given one by one, in world space. If an array is NULL, its values come from the emit and launch descs. */
typedef struct vxp_particle_arrays {
    uint32_t cookie;
    size_t count;
    const vxp_vec3 *positions;  /* Required. */
    const vxp_vec3 *velocities; /* These replace the launch's velocity and speed. */
    const float *sizes;
    const vxp_cell *cells;
    const uint32_t *tags;
} vxp_particle_arrays;

typedef struct vxp_shatter_desc {
    uint32_t cookie;
    vxp_vec3 center; /* The point of impact, in world space. Default: the origin. */
    float radius;    /* Voxels whose centres are within this distance shatter. Default VXP_UNLIMITED. */
    /* Each cube stays in place until a wave from `center` reaches it. Units per second; default VXP_UNLIMITED. */
    float wave_speed;
    /* The object's angular velocity about the position of its pose, in radians per second; default zero. Give its
     * linear velocity as the launch's velocity. */
    vxp_vec3 angular_velocity;
} vxp_shatter_desc;

VXP_API vxp_emit_desc vxp_emit_desc_default(void);
VXP_API vxp_particle_arrays vxp_particle_arrays_default(void);
VXP_API vxp_shatter_desc vxp_shatter_desc_default(void);

/* These emit one burst into the launch's pool, at random or from arrays. The count is at most VXP_MAX_PARTICLES. */
VXP_API vxp_result vxp_debris_emit(vxp_world *world, const vxp_emit_desc *desc, const vxp_launch_desc *launch,
                                   size_t count);
VXP_API vxp_result vxp_debris_emit_arrays(vxp_world *world, const vxp_emit_desc *desc, const vxp_launch_desc *launch,
                                          const vxp_particle_arrays *arrays);

/* Emits `rate` particles per second, for as long as the emitter and its pool exist. */
VXP_API vxp_result vxp_emitter_create(vxp_world *world, const vxp_emit_desc *desc, const vxp_launch_desc *launch,
                                      float rate, vxp_emitter *emitter);
VXP_API vxp_result vxp_emitter_destroy(vxp_world *world, vxp_emitter emitter);
VXP_API vxp_result vxp_emitter_set_rate(vxp_world *world, vxp_emitter emitter, float rate);

/* Sweeps the emitter to `pose` during the next step, and spreads the new particles along its path. The launch's
 * inherit_motion passes the emitter's velocity on to them. */
VXP_API vxp_result vxp_emitter_move(vxp_world *world, vxp_emitter emitter, vxp_pose pose);

/* Teleports the emitter to `pose`. */
VXP_API vxp_result vxp_emitter_set_pose(vxp_world *world, vxp_emitter emitter, vxp_pose pose);

/* Turns voxels into debris, with one particle for each voxel, and removes them from the set. Nothing is read back. */
VXP_API vxp_result vxp_voxels_shatter(vxp_world *world, vxp_voxels voxels, const vxp_shatter_desc *desc,
                                      const vxp_launch_desc *launch);

#endif
