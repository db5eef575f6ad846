/* Making debris: bursts, steady emitters, and shattered voxels. Terrain edits throw their own. */
#ifndef VOXPHYS_EMIT_H
#define VOXPHYS_EMIT_H

#include "launch.h"

/* A radius, speed or reach with no end. */
#define VXP_UNLIMITED 1.0e9f

typedef enum vxp_emit_shape {
    VXP_EMIT_SPHERE = 0, /* An ellipsoid with `half_extents` as its radii; in a 2D pool, an ellipse. */
    VXP_EMIT_BOX = 1
} vxp_emit_shape;

typedef struct vxp_emit_desc {
    uint32_t cookie;
    vxp_pose pose; /* The shape's centre. It also turns the cubes and the launch's velocity. Default: the origin. */
    vxp_emit_shape shape;  /* Default VXP_EMIT_SPHERE. */
    vxp_vec3 half_extents; /* World units. Default zero: a point. */
    vxp_range size;        /* A cube's side, 0.0001 to 10,000 units. Default 0.1. */
    /* A particle's colour is a blend of the two, and its material the first one's. Default white, material 1. */
    vxp_cell cells[2];
    uint64_t key; /* As a pool's, among emitters. A burst ignores it. Default 0. */
} vxp_emit_desc;

/* Particles given one by one, in world space. An array left NULL is filled in from the emit and launch descs. */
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
    vxp_vec3 center; /* The hit, in world space. Default: the origin. */
    float radius;    /* Voxels whose centre is within it are taken. Default VXP_UNLIMITED. */
    /* Each cube waits in its place until a wave from the hit reaches it. Units per second; default VXP_UNLIMITED. */
    float wave_speed;
    /* The object's turning about its pose's position, in radians per second; default zero. Its own speed is the
     * launch's velocity. */
    vxp_vec3 angular_velocity;
} vxp_shatter_desc;

VXP_API vxp_emit_desc vxp_emit_desc_default(void);
VXP_API vxp_particle_arrays vxp_particle_arrays_default(void);
VXP_API vxp_shatter_desc vxp_shatter_desc_default(void);

/* One burst into the launch's pool, at random or from arrays. A count is at most VXP_MAX_PARTICLES. */
VXP_API vxp_result vxp_debris_emit(vxp_world *world, const vxp_emit_desc *desc, const vxp_launch_desc *launch,
                                   size_t count);
VXP_API vxp_result vxp_debris_emit_arrays(vxp_world *world, const vxp_emit_desc *desc, const vxp_launch_desc *launch,
                                          const vxp_particle_arrays *arrays);

/* Emits `rate` particles a second, tick by tick, for as long as it and its pool exist. */
VXP_API vxp_result vxp_emitter_create(vxp_world *world, const vxp_emit_desc *desc, const vxp_launch_desc *launch,
                                      float rate, vxp_emitter *emitter);
VXP_API vxp_result vxp_emitter_destroy(vxp_world *world, vxp_emitter emitter);
VXP_API vxp_result vxp_emitter_set_rate(vxp_world *world, vxp_emitter emitter, float rate);

/* Sweeps the emitter to `pose` during the next step, and spreads its births along the way. The launch's inherit_motion
 * passes the emitter's velocity on to them. */
VXP_API vxp_result vxp_emitter_move(vxp_world *world, vxp_emitter emitter, vxp_pose pose);

/* Jumps to `pose`. */
VXP_API vxp_result vxp_emitter_set_pose(vxp_world *world, vxp_emitter emitter, vxp_pose pose);

/* Turns voxels into debris, one particle each, and removes them. Nothing is read back. */
VXP_API vxp_result vxp_voxels_shatter(vxp_world *world, vxp_voxels voxels, const vxp_shatter_desc *desc,
                                      const vxp_launch_desc *launch);

#endif
