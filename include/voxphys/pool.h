/* Pools of debris particles on the GPU, which are drawn as cubes or as sprites. report.h reads results from them. */
#ifndef VOXPHYS_POOL_H
#define VOXPHYS_POOL_H

#include "base.h"

/* One of the driver's storage blocks must also hold 16 bytes per particle, or 48 with contacts. A portable world
 * therefore allows 1,048,576 particles, or 349,440 with contacts. */
#define VXP_MAX_PARTICLES (1u << 26)
#define VXP_MAX_STYLES 16
#define VXP_MAX_STYLE_KEYS 4
#define VXP_MAX_SPRITE_TEXTURES 8

/* The maximum numbers of depth views and forces that a pool's mask may select. With more, a step returns
 * VXP_ERROR_LIMIT. */
#define VXP_MAX_POOL_DEPTH_VIEWS 4
#define VXP_MAX_POOL_FORCES 16

/* A pool collides with any number of terrains, fields and colliders. These limits of version 0.1 no longer apply. */
#define VXP_MAX_POOL_FIELDS 6
#define VXP_MAX_POOL_COLLIDERS 32

typedef enum vxp_overflow {
    VXP_OVERFLOW_RECYCLE = 0, /* New debris replaces the oldest. */
    VXP_OVERFLOW_DROP = 1     /* New debris is dropped. */
} vxp_overflow;

typedef struct vxp_pool_desc {
    uint32_t cookie;
    uint32_t capacity;     /* The number of particles, with 64 bytes of state each. Default 262,144. */
    vxp_overflow overflow; /* Default VXP_OVERFLOW_RECYCLE. */
    bool is_2d;            /* Debris moves in XY, at the z where it starts, and spins about Z. Default false. */
    uint64_t mask;         /* The layers of the objects and forces that act on the debris. Default VXP_ALL_LAYERS. */
    uint64_t layers;       /* The pool's own layers, for the masks of draws and blasts. Default 1. */
    float gravity_scale;   /* Default 1. */
    float drag;            /* In each second, speed is multiplied by e^(-drag). 0 to 1,000; default 0.1. */
    float restitution;     /* 0 to 1; default 0.3. */
    float friction;        /* Coulomb's coefficient, 0 to 100. Default 0.6. */
    /* Particles collide with each other, as spheres, and pile up. Default false. */
    bool contacts;
    /* With contacts: the usual side of a cube. Larger cubes collide with each other as if they had this size. Default
     * 0.1. */
    float contact_size;
    /* The maximum number of impacts that are kept between two polls. Default 0: no events. */
    uint32_t event_capacity;
    float event_speed; /* The minimum speed of an event, along the normal. Units per second; default 2. */
    /* The maximum number of particles in one request for particles or rubble. Default 0: no requests. */
    uint32_t request_capacity;
    /* If this is set, a particle whose centre leaves the box below is removed, and counted as escaped. A 2D pool
     * ignores z. Default false. */
    bool has_bounds;
    vxp_vec3 bounds_min, bounds_max; /* World units. Default zero. */
    /* Identifies the pool in saves, and must be unique among the world's pools. With the default, 0, the pool gets the
     * next unused number, counting from 1. */
    uint64_t key;
} vxp_pool_desc;

typedef enum vxp_impact {
    VXP_IMPACT_BOUNCE = 0,
    VXP_IMPACT_KILL = 1,
    /* It sticks to terrain and depth surfaces, until the surface disappears or a blast reaches it. It bounces off
     * colliders. */
    VXP_IMPACT_STICK = 2
} vxp_impact;

/* How debris is drawn at one point of its life. Collisions always use its emitted size. */
typedef struct vxp_style_key {
    float at;      /* 0 at birth, 1 at death; debris that lives forever stays at 0. */
    float tint[3]; /* Multiplies the colour. 0 to 100. */
    float size;    /* Multiplies the size. 0 to 100. */
    float glow;    /* The emitted light, as a multiple of the colour. 0 to 100. */
} vxp_style_key;

/* A sprite faces the camera, and is as wide as the particle's size times the style key's size. It never sleeps unless
 * it is stuck. */
typedef enum vxp_look {
    VXP_LOOK_CUBE = 0,
    VXP_LOOK_TRANSLUCENT = 1, /* A lit sprite that hides some of what is behind it. */
    VXP_LOOK_ADDITIVE = 2     /* An unlit sprite that adds its colour, times 1 plus its glow. */
} vxp_look;

typedef struct vxp_sprite {
    float opacity[VXP_MAX_STYLE_KEYS]; /* The opacity at the centre, for each of the style's keys. 0 to 1; default 1. */
    float billow;                      /* From 0, a smooth spot, to 1, a lumpy cloud. Default 0. */
    /* The sprite starts at a random angle of up to `roll` radians, and rotates by up to `roll_speed` radians per
     * second. Both have a random direction. Default 0. */
    float roll, roll_speed;
    float stretch; /* The sprite is stretched backwards over this many seconds of its motion. Default 0. */
    /* With a value from 1 to VXP_MAX_SPRITE_TEXTURES, the sprite takes its shape and colours from the draw's
     * `sprite_textures[texture - 1]`. Default 0: none. */
    uint32_t texture;
    uint32_t columns, rows; /* The layout of the flipbook's frames in that texture, up to 64 each. Default 1. */
    float frame_rate;       /* Frames per second, in a loop. The default, 0, plays them once over the sprite's life. */
} vxp_sprite;

/* Particles that are emitted by another particle. They keep the parent's colour, material and tag. */
typedef struct vxp_children {
    uint32_t style;       /* Default 0. */
    float size;           /* A multiple of the parent's size, 0.001 to 100. Default 1. */
    vxp_range speed;      /* In a random direction. Units per second; default 0 to 1. */
    vxp_range life;       /* Seconds. Default 0.5 to 1. */
    float inherit_motion; /* The fraction, 0 to 1, of the parent's velocity that they inherit. Default 0. */
} vxp_children;

typedef struct vxp_style_desc {
    uint32_t cookie;
    /* In increasing order of `at`. Values are interpolated between keys. Default: one key that changes nothing. */
    vxp_style_key keys[VXP_MAX_STYLE_KEYS];
    uint32_t key_count;
    /* `impact` and `spawn_count` apply to impacts of at least this speed along the normal. Units per second; default
     * 1. */
    float impact_speed;
    vxp_impact impact;    /* Default VXP_IMPACT_BOUNCE. */
    uint32_t spawn_count; /* The number of children that such an impact emits, up to 64. Default 0. */
    float spawn_size;     /* A fraction of the parent's size. Default 0.5. */
    float spawn_speed;    /* A fraction of the impact's speed. Default 0.4. */
    vxp_range spawn_life; /* Seconds. Default 0.5 to 1. */
    uint32_t spawn_style; /* Default 0. Children keep the parent's colour, material and tag. */
    vxp_look look;        /* Default VXP_LOOK_CUBE. */
    vxp_sprite sprite;
    /* Sprites, and particles that change any of the next four fields, pass through other particles in a pool with
     * contacts. */
    float gravity_scale;         /* Multiplies the pool's value. A negative value makes debris rise. Default 1. */
    float drag;                  /* It is added to the pool's drag. 0 to 1,000; default 0. */
    float friction, restitution; /* These multiply the pool's values. 0 to 100; default 1. */
    uint32_t death_count;        /* Children when a particle expires or an impact kills it, up to 64. Default 0. */
    vxp_children death;
    float trail_rate; /* Children per second along an awake particle's path, up to 64 per tick. Default 0. */
    vxp_children trail;
} vxp_style_desc;

/* For hosts that draw debris themselves, as instances; vxp_pool_glsl() decodes the streams. */
typedef struct vxp_pool_streams {
    /* Each buffer has one uvec4 per slot, for instanced integer attributes or storage blocks. Valid until the next
     * tick. */
    uint32_t gl_buffers[4];
    /* Arguments for glDrawArraysIndirect(GL_TRIANGLE_STRIP): 14 vertices, and an instance for each slot in use. */
    uint32_t gl_indirect_buffer;
    size_t indirect_offset;
    float clock[4]; /* The vec4 that the accessors take. */
} vxp_pool_streams;

VXP_API vxp_pool_desc vxp_pool_desc_default(void);
VXP_API vxp_style_desc vxp_style_desc_default(void);

/* This allocates all of the pool's GPU memory. */
VXP_API vxp_result vxp_pool_create(vxp_world *world, const vxp_pool_desc *desc, vxp_pool *pool);
VXP_API vxp_result vxp_pool_destroy(vxp_world *world, vxp_pool pool);

/* These change the pool's `mask` and `layers`. After a change of the mask, the next tick checks the support of every
 * sleeping particle. */
VXP_API vxp_result vxp_pool_set_mask(vxp_world *world, vxp_pool pool, uint64_t mask);
VXP_API vxp_result vxp_pool_set_layers(vxp_world *world, vxp_pool pool, uint64_t layers);

/* Removes all debris, which counts as killed. */
VXP_API vxp_result vxp_pool_clear(vxp_world *world, vxp_pool pool);

/* `style` is below VXP_MAX_STYLES. The change also applies to existing debris. The first style with its own gravity,
 * drag or children at death compiles a shader. */
VXP_API vxp_result vxp_pool_set_style(vxp_world *world, vxp_pool pool, uint32_t style, const vxp_style_desc *desc);

VXP_API vxp_result vxp_pool_get_streams(vxp_world *world, vxp_pool pool, vxp_pool_streams *streams);

/* GLSL source of the accessors, to put after a #version line. The string is static, and its comments describe the
 * functions. */
VXP_API const char *vxp_pool_glsl(void);

#endif
