/* The interface between C and the kernels that add, pick and remove particles. */
#ifndef VXP_SHADERS_EMIT_SHARED_H
#define VXP_SHADERS_EMIT_SHARED_H

#include "debris/pool_shared.h"

#define SOURCE_SPHERE 0u
#define SOURCE_BOX 1u
#define SOURCE_CELLS 2u /* A vxp_voxel each. */
#define SOURCE_STATES 3u

#define MAX_BATCHES 16
#define COUNT_IS_GIVEN 0xFFFFFFFFu

/* What an initial state brings of its own; the rest comes from its batch. */
#define GIVEN_VELOCITY 1u
#define GIVEN_SIZE 2u
#define GIVEN_CELL 4u
#define GIVEN_TAG 8u
#define GIVEN_LIFE_AND_STYLE 16u

SHARED_STRUCT(InitialState) {
    f32 x, y, z, size;
    f32x4 velocity;
    u32 cell, tag, life, style;
};

SHARED_STRUCT(Batch) {
    f32x4 position, rotation; /* Of the shape or grid. */
    f32x4 extents;
    f32x4 center; /* What particles fly away from. */
    f32x4 velocity;
    /* The motion that particles take over from what they come off: that of a point, and the turning about it. */
    f32x4 pivot, pivot_velocity, angular_velocity;
    /* From a moving emitter's pose back to the one that it had as the tick began. */
    f32x4 move_back, turn_back;
    f32 first_lag, lag_step; /* How far back along that path the first particle is born, and how much less each next. */
    f32 cell_size, scatter;
    f32 speed_min, speed_max, spin_min, spin_max;
    f32 size_min, size_max;
    f32 shatter_radius, wave_ticks_per_unit;
    u32 life_min, life_max; /* Ticks; 0 is endless. */
    u32 color_a, color_b;
    u32 source, given_parts, style, tag;
    u32 end;         /* The particles of the dispatch, up to this batch's last. */
    u32 first_item;  /* Its 16-byte item in the input. */
    u32 first_index; /* Of a batch that was split, so that randomness goes on. */
    u32 random_seed;
};

SHARED_STRUCT(EmitParams) {
    u32 tick, capacity, is_2d, batch_count;
    u32 count;
    u32 count_word;         /* Where POOL_EXTRA has the count instead, or COUNT_IS_GIVEN. */
    u32 first_block, shift; /* Of a shatter's voxels; of the digit that a round of recycling looks at. */
    f32 tick_time, pad0, pad1, pad2;
    Batch batches[MAX_BATCHES];
};

/* Picking needs no list of slots, and has the impacts there. */
#define PICK_IMPACTS POOL_WORK

/* What is picked goes to POOL_EXTRA: this, then an EventRecord, an InitialState or a ParticleRecord each. */
SHARED_STRUCT(PickedHeader) {
    u32 count, dropped, first_new, tick;
};

SHARED_STRUCT(EventRecord) {
    f32 x, y, z;
    u32 normal_and_speed; /* Two snorm8 of the octahedral map, and a half float. */
    u32 impact, cell, tag, tick;
    u32 handle_low, handle_high, pad0, pad1; /* Of the terrain or collider that was hit. */
};

/* The four streams, with the slot in place of the last move. */
SHARED_STRUCT(ParticleRecord) {
    u32x4 place, motion, spin, look;
};

SHARED_STRUCT(PickParams) {
    f32x4 position, rotation, extents; /* Rubble: the terrain's pose and size. */
    u32 mode, limit, tag, tag_mask;
    u32 tick, random_seed, is_2d, is_terrain_2d;
    u32 is_shedding; /* Whether a style has children at death or along its path. */
    f32 tick_time, pad0, pad1;
};

SHARED_STRUCT(BlastParams) {
    f32x4 center;
    f32 radius, speed, tick_time, pad0;
    u32 tick, is_2d, pad1, pad2;
};

#endif
