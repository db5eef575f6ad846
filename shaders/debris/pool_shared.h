/* A pool's GPU layouts. A particle is 64 bytes in four streams, and free flight touches the first two:
 *
 *   place   position; flags in the low byte, the tick of death above
 *   motion  velocity; the size as a half float without its sign, then the MOTION_ fields
 *   spin    a rotation as four snorm16; the spin as three half floats; the tick of that rotation
 *   look    colour and material; tag; style in the low byte, the tick of birth above; the last move, if TOUCHED
 *
 * Slots come in chunks, a group's worth each, and kernels skip a chunk that has nothing to do. A particle's states:
 *
 *   waiting --its tick--> awake --at rest, or lingering--> asleep
 *                         |  ^ <--a change nearby, a hit, or a lost support--'
 *          a sticky impact|  |its surface goes, a blast, or something runs into it
 *                         v  |
 *                         stuck: asleep while its terrain is still, and awake while that moves */
#ifndef VXP_SHADERS_POOL_SHARED_H
#define VXP_SHADERS_POOL_SHARED_H

#include "lib/shared.h"

#define POOL_PLACE 0
#define POOL_MOTION 1
#define POOL_SPIN 2
#define POOL_LOOK 3
#define POOL_CONTROL 4
#define POOL_WORK 5    /* A word a slot: lists of slots. */
#define POOL_SCRATCH 6 /* 16 bytes a slot: what one kernel of a tick tells the next. */
#define POOL_EXTRA 7

#define CHUNK_SLOTS 256u
#define CUBE_STRIP_VERTICES 14u
#define TICK_MASK 0xFFFFFFu
#define MAX_LIFE_TICKS 0x3FFFFFu

/* access.glsl repeats the first five, since hosts compile it alone. */
#define IS_ALIVE 1u
#define IS_ASLEEP 2u
#define IS_TOUCHED 4u
#define IS_ENDLESS 8u
#define IS_WAITING 16u /* Stays in place for its tick of birth. */
#define IS_STUCK 32u
#define IS_ON_DEPTH 64u
#define IS_SOLVED 128u /* The contact solver has set this tick's velocity. */
/* A whole state: that of a free slot whose particle has died in this tick, and has yet to get its children. */
#define HAS_JUST_DIED IS_ENDLESS

/* The motion word. Free flight clears all but the size. */
#define MOTION_SIZE_MASK 0x7FFFu
#define MOTION_IS_CARRIED 0x8000u /* A moving surface holds it up, perhaps through other particles. */
#define MOTION_LIES_FLAT 0x10000u /* Its rotation needs no more work while it is supported. */
#define MOTION_REST_SHIFT 17      /* Four bits: ticks at rest. */
#define MOTION_LINGER_SHIFT 21    /* Three bits: periods for which it has stayed near its anchor. */
#define MOTION_ANCHOR_SHIFT 24    /* Two bits an axis: the low bits of its anchor, a cell of a small lattice. */
#define MOTION_SUPPORTS_SHIFT 30  /* Two bits: how many particles it lay on as it fell asleep. */
#define TICKS_TO_SLEEP 15u
#define MAX_LINGER 7u
#define MAX_SUPPORTS 3u

/* A slot's word in the buffer of impacts. The collide kernel writes it, and the picks of the same tick clear it. */
#define IMPACT_INSTANCE_MASK 0xFFFFFu
#define IMPACT_MATERIAL_SHIFT 20
#define IMPACT_SURFACE_SHIFT 28 /* Two bits: a vxp_surface. */
#define IMPACT_IS_EVENT 0x40000000u
#define IMPACT_SPAWNS 0x80000000u

/* The values of vxp_surface, vxp_impact and vxp_look. */
#define SURFACE_FIELD 1u
#define SURFACE_DEPTH 2u
#define SURFACE_COLLIDER 3u
#define ACTION_BOUNCE 0u
#define ACTION_KILL 1u
#define ACTION_STICK 2u
#define LOOK_CUBE 0u
#define LOOK_ADDITIVE 2u

/* The table has the default style after the pool's own, for particles whose style a kernel does not read. */
#define PLAIN_STYLE 16u
#define MAX_CHILDREN 64u /* Of each kind, for one particle in one tick. */
#define TRAIL_FRACTION_BITS 24

/* The first three also index Chunk.picked, where the others share the last place. */
#define PICK_EVENTS 0u
#define PICK_SPAWNS 1u
#define PICK_TAGGED 2u
#define PICK_RUBBLE 3u
#define PICK_OLDEST 4u
#define PICK_ALL 5u
#define PICK_SPRITES 6u /* Only counts them. */

#define COUNT_LIVE 0
#define COUNT_ASLEEP 1
#define COUNT_EMITTED 2
#define COUNT_DROPPED 3
#define COUNT_EXPIRED 4
#define COUNT_KILLED 5
#define COUNT_BURIED 6
#define COUNT_RECYCLED 7
#define COUNT_COLLECTED 8
#define COUNT_EVENTS 9
#define COUNT_LOST_SLEEPERS 10 /* Sleepers that died: others may have rested on them. */
#define COUNT_FIELD_HITS 11    /* The three are in the order of vxp_surface. */
#define COUNT_DEPTH_HITS 12
#define COUNT_COLLIDER_HITS 13
#define COUNT_ESCAPED 14
#define COUNT_SPRITES 15 /* Counted anew for each report. */
#define COUNTERS 16

SHARED_STRUCT(Chunk) {
    u32 live;
    u32 due;      /* The next tick that has work here. */
    u32 on_depth; /* Whether a sleeper here may rest on a depth surface. */
    u32 rank;     /* The last scan's result. */
    u32 picked[3];
    u32 has_bounds; /* Whether the box holds all its sleepers. The wake kernel fits it, and flight voids it. */
    f32 low_x, low_y, low_z, high_x, high_y, high_z;
    u32 pad0, pad1;
    u32 filed[CHUNK_SLOTS /
              32u]; /* A bit for each sleeper that the contact solver has filed, until it wakes or dies. */
};

/* The control buffer is this, then the chunks. Each u32x4 but `draw` is dispatch arguments with a count in w. */
SHARED_STRUCT(PoolHeader) {
    u32 counters[COUNTERS];
    u32x4 used;    /* Chunks up to the last that holds a particle. */
    u32x4 work[2]; /* Particles that may touch something, in even and odd ticks. */
    u32x4 admitted;
    u32x4 recycling; /* `used`, or nothing when no room has to be made; w: how many must still go. */
    u32x4 spheres;   /* The contact solver's; w: how many. */
    u32x4 solving;   /* `used`, or nothing when all is asleep. */
    u32x4 cells;     /* w: the cells of the solver's table. */
    u32x4 marking;   /* `used`, or nothing when no sleeper needs a mark. */
    u32x4 marked;    /* w: the buckets that have a mark. */
    u32x4 filing;    /* `used` in a tick that files the sleepers anew, and otherwise nothing. */
    u32x4 buckets;   /* The same for all buckets. */
    u32x4 draw;
    u32 scanned_chunks, scanned_total;
    u32 recycle_age;
    u32 lost_sleepers_seen;
    u32 check_all_sleepers;
    u32 cell_stride_y, cell_stride_z;
    u32 unfiled_visits; /* Of sleepers, summed over the ticks since the last filing. */
    u32 listed_texels;  /* Those that the lists of the index have asked for in this tick. */
    u32 pad0, pad1, pad2;
    u32 histogram[256];
};

SHARED_STRUCT(Children) {
    f32 size, speed_min, speed_max, inherit_motion;
    u32 amount; /* At death, their number. On a trail, their number a tick in fixed point. */
    u32 style, life_min, life_max;
};

SHARED_STRUCT(Style) {
    f32x4 at;
    f32x4 size, sprite_size; /* One of the two is zero, so that cubes and sprites each skip the other kind. */
    f32x4 opacity;
    f32x4 tint_and_glow[4];
    /* With drag, after a tick: v' = x v + y a, and p' = p + y v + z a. Gravity is multiplied by w. */
    f32x4 flight;
    Children death, trail;
    f32 billow, roll, roll_speed, stretch;
    u32 look, image, columns, rows;
    f32 impact_speed, spawn_size, spawn_speed, frame_rate;
    u32 impact, spawn_count, spawn_style, pad0;
    u32 spawn_life_min, spawn_life_max; /* Ticks. */
    f32 friction, restitution;
};

/* The block at TABLE_BINDING. */
SHARED_STRUCT(PoolTable) {
    f32x4 materials[256]; /* Friction, restitution, glow. */
    Style styles[PLAIN_STYLE + 1u];
};

#endif
