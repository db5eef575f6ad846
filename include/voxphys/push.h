/* How the game acts on debris: colliders, force fields and blasts. Colliders also push rigid bodies. Debris does not
 * push back. */
#ifndef VOXPHYS_PUSH_H
#define VOXPHYS_PUSH_H

#include "emit.h"

typedef enum vxp_collider_shape {
    VXP_COLLIDER_SPHERE = 0,
    VXP_COLLIDER_CAPSULE = 1, /* Along its own Y. */
    VXP_COLLIDER_BOX = 2,
    VXP_COLLIDER_PLANE = 3 /* Solid below its own XZ plane. */
} vxp_collider_shape;

typedef struct vxp_collider_desc {
    uint32_t cookie;
    vxp_collider_shape shape; /* Default VXP_COLLIDER_SPHERE. */
    vxp_pose pose;            /* The pose of its centre. Default: the origin. */
    float radius;             /* For a sphere or a capsule. Default 0.5. */
    float half_height;        /* For a capsule: the distance from its centre to the centre of a cap. Default 0.5. */
    vxp_vec3 half_extents;    /* For a box. Default 0.5. */
    uint32_t material;        /* 1 to 255. Default 1. */
    uint64_t layers;          /* Default 1. */
    /* Identifies the collider in saves, and must be unique among the world's colliders. With the default, 0, the
     * collider gets the next unused number, counting from 1. */
    uint64_t key;
} vxp_collider_desc;

typedef enum vxp_force_kind {
    VXP_FORCE_WIND = 0,      /* Drags debris towards the velocity `vector`, at `strength` per second. */
    VXP_FORCE_ATTRACTOR = 1, /* Accelerates debris towards `position`; a negative strength repels. */
    VXP_FORCE_VORTEX = 2,    /* Accelerates debris anticlockwise around the axis `vector` through `position`. */
    VXP_FORCE_CURL_NOISE = 3 /* Swirls debris, with no sources or sinks. */
} vxp_force_kind;

typedef struct vxp_force_desc {
    uint32_t cookie;
    vxp_force_kind kind; /* Default VXP_FORCE_WIND. */
    vxp_vec3 position;   /* Default: the origin. */
    float radius;        /* The force fades linearly to zero at this distance from `position`. Default VXP_UNLIMITED. */
    vxp_vec3 vector;     /* Default (0, 1, 0). */
    float strength;      /* Units per second squared. For wind it is a rate per second. Default 1. */
    float noise_size;    /* The width of a swirl, in units. Default 2. */
    float noise_rate;    /* How fast the swirls change, in radians per second. Default 1. */
    uint64_t layers;     /* Default 1. */
    uint64_t key; /* Identifies the force in saves, as a collider's key does. vxp_force_set() ignores it. Default 0. */
} vxp_force_desc;

typedef struct vxp_blast_desc {
    uint32_t cookie;
    vxp_vec3 center; /* Default: the origin. */
    float radius;    /* Default 1. */
    /* The outward speed that is added at the centre. It fades to zero at the radius. Units per second; default 10. */
    float speed;
    uint64_t mask; /* The layers of the pools that it pushes. Default VXP_ALL_LAYERS. */
} vxp_blast_desc;

VXP_API vxp_collider_desc vxp_collider_desc_default(void);
VXP_API vxp_force_desc vxp_force_desc_default(void);
VXP_API vxp_blast_desc vxp_blast_desc_default(void);

VXP_API vxp_result vxp_collider_create(vxp_world *world, const vxp_collider_desc *desc, vxp_collider *collider);
VXP_API vxp_result vxp_collider_destroy(vxp_world *world, vxp_collider collider);

/* Sweeps the collider to `pose` at a constant speed. It arrives at the end of the next step, and pushes the debris and
 * the bodies in its path. */
VXP_API vxp_result vxp_collider_move(vxp_world *world, vxp_collider collider, vxp_pose pose);

/* Teleports the collider to `pose`. Unlike vxp_terrain_set_pose(), this does not sweep. */
VXP_API vxp_result vxp_collider_set_pose(vxp_world *world, vxp_collider collider, vxp_pose pose);

VXP_API vxp_result vxp_collider_set_layers(vxp_world *world, vxp_collider collider, uint64_t layers);

/* Creating, changing or destroying a force wakes the debris within its radius. */
VXP_API vxp_result vxp_force_create(vxp_world *world, const vxp_force_desc *desc, vxp_force *force);
VXP_API vxp_result vxp_force_destroy(vxp_world *world, vxp_force force);
VXP_API vxp_result vxp_force_set(vxp_world *world, vxp_force force, const vxp_force_desc *desc);

/* Pushes and wakes the debris that exists now, once. */
VXP_API vxp_result vxp_debris_blast(vxp_world *world, const vxp_blast_desc *desc);

#endif
