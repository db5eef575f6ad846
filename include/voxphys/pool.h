/* Pools of debris, which is drawn as cubes or as sprites. They live on the GPU; report.h has the ways to hear from
 * them. */
#ifndef VOXPHYS_POOL_H
#define VOXPHYS_POOL_H

#include "base.h"

/* The driver's storage block must also hold 16 bytes a particle, or 48 with contacts: in a portable world, 1,048,576
 * and 349,440 particles. */
#define VXP_MAX_PARTICLES (1u << 26)
#define VXP_MAX_STYLES 16
#define VXP_MAX_STYLE_KEYS 4
#define VXP_MAX_SPRITE_TEXTURES 8

/* The most depth views and forces that one pool's mask may select. A step with more is VXP_ERROR_LIMIT. */
#define VXP_MAX_POOL_DEPTH_VIEWS 4
#define VXP_MAX_POOL_FORCES 16

/* A pool collides with any number of terrains, fields and colliders. These were the limits of version 0.1. */
#define VXP_MAX_POOL_FIELDS 6
#define VXP_MAX_POOL_COLLIDERS 32

typedef enum vxp_overflow {
    VXP_OVERFLOW_RECYCLE = 0, /* New debris replaces the oldest. */
    VXP_OVERFLOW_DROP = 1     /* New debris is dropped. */
} vxp_overflow;

typedef struct vxp_pool_desc {
    uint32_t cookie;
    uint32_t capacity;     /* Particles, at 64 bytes of state each. Default 262,144. */
    vxp_overflow overflow; /* Default VXP_OVERFLOW_RECYCLE. */
    bool is_2d;            /* Debris moves in XY, at the z where it starts, and spins about Z. Default false. */
    uint64_t mask;         /* The layers it collides with and is pushed by. Default VXP_ALL_LAYERS. */
    uint64_t layers;       /* The layers it is drawn on and blasted on. Default 1. */
    float gravity_scale;   /* Default 1. */
    float drag;            /* Speed falls by e^(-drag) a second. 0 to 1,000; default 0.1. */
    float restitution;     /* 0 to 1; default 0.3. */
    float friction;        /* Coulomb's coefficient, 0 to 100. Default 0.6. */
    /* Particles touch each other, as spheres, and pile up. Default false. */
    bool contacts;
    float contact_size; /* With contacts: the usual side of a cube. Larger ones touch as if this size. Default 0.1. */
    /* The most impacts kept between two polls. Default 0: no events. */
    uint32_t event_capacity;
    float event_speed; /* Impacts from this speed along the normal are events. Units per second; default 2. */
    /* The most particles in one request for particles or rubble. Default 0: no requests. */
    uint32_t request_capacity;
    /* A particle whose centre leaves this box is removed, and counted as escaped. A 2D pool ignores z. Default false.
     */
    bool has_bounds;
    vxp_vec3 bounds_min, bounds_max; /* World units. Default zero. */
    /* Names it in saves; no two pools of a world share one. With the default, 0, it gets the next unused number,
     * counting from 1. */
    uint64_t key;
} vxp_pool_desc;

typedef enum vxp_impact {
    VXP_IMPACT_BOUNCE = 0,
    VXP_IMPACT_KILL = 1,
    VXP_IMPACT_STICK = 2 /* To terrain and depth surfaces, until they go or a blast comes; it bounces off colliders. */
} vxp_impact;

/* How debris is drawn at one point of its life. Collisions keep to its true size. */
typedef struct vxp_style_key {
    float at;      /* 0 at birth, 1 at death; debris that lives forever stays at 0. */
    float tint[3]; /* Multiplies the colour. 0 to 100. */
    float size;    /* Multiplies the size. 0 to 100. */
    float glow;    /* Light given off, as a multiple of the colour. 0 to 100. */
} vxp_style_key;

/* A sprite faces the camera, and is as wide as the particle's size times the key's. It never sleeps unless it is stuck.
 */
typedef enum vxp_look {
    VXP_LOOK_CUBE = 0,
    VXP_LOOK_TRANSLUCENT = 1, /* A lit sprite that hides some of what is behind it. */
    VXP_LOOK_ADDITIVE = 2     /* An unlit sprite that adds its colour, times 1 plus its glow. */
} vxp_look;

typedef struct vxp_sprite {
    float opacity[VXP_MAX_STYLE_KEYS]; /* At its centre, for each of the style's keys. 0 to 1; default 1. */
    float billow;                      /* From 0, a smooth spot, to 1, a lumpy cloud. Default 0. */
    /* It starts at a random angle of up to `roll` radians, and turns by up to `roll_speed` radians per second. Both can
     * go either way. Default 0. */
    float roll, roll_speed;
    float stretch; /* It is stretched back along its velocity, over this many seconds of flight. Default 0. */
    /* 1 to VXP_MAX_SPRITE_TEXTURES takes its shape and colours from the draw's `sprite_textures[texture - 1]`. Default
     * 0: none. */
    uint32_t texture;
    uint32_t columns, rows; /* Of the frames of a flipbook in that texture, up to 64 each. Default 1. */
    float frame_rate;       /* Frames a second, in a loop. The default, 0, plays them once over its life. */
} vxp_sprite;

/* Particles that a particle leaves behind. They keep its colour, material and tag. */
typedef struct vxp_children {
    uint32_t style;       /* Default 0. */
    float size;           /* As a multiple of the parent's, 0.001 to 100. Default 1. */
    vxp_range speed;      /* In a random direction. Units per second; default 0 to 1. */
    vxp_range life;       /* Seconds. Default 0.5 to 1. */
    float inherit_motion; /* The share, 0 to 1, of the parent's velocity that they take over. Default 0. */
} vxp_children;

typedef struct vxp_style_desc {
    uint32_t cookie;
    /* In rising order of `at`; values between are blended. Default: one key that changes nothing. */
    vxp_style_key keys[VXP_MAX_STYLE_KEYS];
    uint32_t key_count;
    float impact_speed;   /* What follows applies from this speed along the normal. Units per second; default 1. */
    vxp_impact impact;    /* Default VXP_IMPACT_BOUNCE. */
    uint32_t spawn_count; /* Children that such an impact throws, up to 64. Default 0. */
    float spawn_size;     /* As a fraction of the parent's. Default 0.5. */
    float spawn_speed;    /* As a fraction of the impact's. Default 0.4. */
    vxp_range spawn_life; /* Seconds. Default 0.5 to 1. */
    uint32_t spawn_style; /* Default 0. Children keep the parent's colour, material and tag. */
    vxp_look look;        /* Default VXP_LOOK_CUBE. */
    vxp_sprite sprite;
    /* Sprites, and particles that change any of the next four, do not touch other particles in a pool with contacts. */
    float gravity_scale;         /* Multiplies the pool's, so that a negative one rises. Default 1. */
    float drag;                  /* Is added to the pool's. 0 to 1,000; default 0. */
    float friction, restitution; /* Multiply the pool's. 0 to 100; default 1. */
    uint32_t death_count;        /* Children when its life ends or an impact kills it, up to 64. Default 0. */
    vxp_children death;
    float trail_rate; /* Children a second along its path while it is awake, up to 64 a tick. Default 0. */
    vxp_children trail;
} vxp_style_desc;

/* For hosts that draw debris themselves, as instances; vxp_pool_glsl() decodes the streams. */
typedef struct vxp_pool_streams {
    /* One uvec4 a slot in each, for instanced integer attributes or storage blocks. Borrowed until the next tick. */
    uint32_t gl_buffers[4];
    /* Arguments for glDrawArraysIndirect(GL_TRIANGLE_STRIP): 14 vertices, and an instance for each slot in use. */
    uint32_t gl_indirect_buffer;
    size_t indirect_offset;
    float clock[4]; /* The vec4 that the accessors take. */
} vxp_pool_streams;

VXP_API vxp_pool_desc vxp_pool_desc_default(void);
VXP_API vxp_style_desc vxp_style_desc_default(void);

/* All its GPU memory is set aside here. */
VXP_API vxp_result vxp_pool_create(vxp_world *world, const vxp_pool_desc *desc, vxp_pool *pool);
VXP_API vxp_result vxp_pool_destroy(vxp_world *world, vxp_pool pool);

/* Change the desc's `mask` and `layers`. After a new mask, the next tick checks what every sleeping particle lies on.
 */
VXP_API vxp_result vxp_pool_set_mask(vxp_world *world, vxp_pool pool, uint64_t mask);
VXP_API vxp_result vxp_pool_set_layers(vxp_world *world, vxp_pool pool, uint64_t layers);

/* Removes all debris, which counts as killed. */
VXP_API vxp_result vxp_pool_clear(vxp_world *world, vxp_pool pool);

/* `style` is below VXP_MAX_STYLES. It also changes the debris that is already there. The first style with its own
 * gravity, drag or children at death compiles a shader. */
VXP_API vxp_result vxp_pool_set_style(vxp_world *world, vxp_pool pool, uint32_t style, const vxp_style_desc *desc);

VXP_API vxp_result vxp_pool_get_streams(vxp_world *world, vxp_pool pool, vxp_pool_streams *streams);

/* GLSL source of the accessors, to put after a #version line. Static text; its comments describe them. */
VXP_API const char *vxp_pool_glsl(void);

#endif
