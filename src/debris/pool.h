/* A pool of debris, and what the files of this folder offer each other and the world. */
#ifndef VXP_DEBRIS_POOL_H
#define VXP_DEBRIS_POOL_H

#include "base/maths.h"
#include "base/objects.h"
#include "debris/surroundings.h"
#include "gpu/readback.h"
#include "gpu/scan.h"
#include "scene/scene.h"

#include "debris/emit_shared.h"
#include "debris/tick_shared.h"

#include <voxphys/dust.h>
#include <voxphys/emit.h>
#include <voxphys/pool.h>
#include <voxphys/push.h>
#include <voxphys/report.h>

enum { VXP_STREAMS = 4, VXP_SHATTER_BLOCKS = 16384 };

#define VXP_MAX_LIFE 1.0e5f /* Seconds. */

typedef enum vxp_pool_kernel {
    VXP_KERNEL_COLLIDE,
    VXP_KERNEL_ADMIT,
    VXP_KERNEL_ALLOCATE,
    VXP_KERNEL_EMIT,
    VXP_KERNEL_SHATTER_COUNT,
    VXP_KERNEL_SHATTER,
    VXP_KERNEL_PICK_COUNT,
    VXP_KERNEL_PICK_RANK,
    VXP_KERNEL_PICK_GATHER,
    VXP_KERNEL_BLAST,
    VXP_KERNEL_WAKE,
    VXP_KERNEL_INDEX,
    VXP_KERNEL_RECYCLE_BEGIN, /* From here on, only a pool that recycles has them. */
    VXP_KERNEL_RECYCLE_HISTOGRAM,
    VXP_KERNEL_RECYCLE_CHOOSE,
    VXP_POOL_KERNELS
} vxp_pool_kernel;

/* A queued emission or blast. */
typedef struct vxp_command {
    bool is_blast;
    BlastParams blast;
    Batch batch;
    uint32_t count;
} vxp_command;

typedef struct vxp_queue {
    vxp_command *commands;
    size_t count, capacity;
    u32x4 *items;
    size_t item_count, item_capacity;
    uint64_t needed_at; /* The last tick at which much of that capacity was in use. */
} vxp_queue;

typedef struct vxp_waker {
    struct vxp_wake_leaf *leaves;
    uint32_t *starts; /* For sorting them. */
    WakeBox *nodes;
    vxp_buffer tree;
} vxp_waker;

typedef struct vxp_stats_channel {
    vxp_readback readback;
    uint64_t ticks[VXP_MAX_READBACK_SLOTS]; /* When each slot was sent. */
    uint32_t counters[COUNTERS];            /* As last seen; they wrap. */
    uint64_t totals[COUNTERS];
    uint64_t tick;
    uint64_t asked_at, sent_at; /* Ticks. */
} vxp_stats_channel;

typedef struct vxp_event_channel {
    vxp_buffer buffer;
    vxp_readback readback;
    uint32_t delivered; /* From the oldest slot. */
    bool has_news;      /* A tick has run since the buffer was last sent. */
} vxp_event_channel;

typedef struct vxp_request_channel {
    vxp_buffer buffer;
    vxp_readback particles, rubble;
    ParticleRecord *records; /* request_capacity of each. */
    vxp_voxel *voxels;
    vxp_pose rubble_pose; /* The terrain's, when rubble was requested. */
    vxp_ivec3 rubble_size;
    float rubble_cell_size;
} vxp_request_channel;

/* A bit for each of a pool's styles. A tick does the work for a set only if the set is not empty. */
typedef struct vxp_style_sets {
    uint32_t sprites;
    uint32_t floating;      /* They fall more slowly than the pool's other particles. */
    uint32_t solitary;      /* They take no part in contacts. */
    uint32_t styled_flight; /* They need the variant of the flight kernel that reads styles. */
    uint32_t acting;        /* An impact kills them or makes them stick. */
    uint32_t spawning;      /* They have children at an impact. */
    uint32_t shedding;      /* They have children at death or along their paths. */
} vxp_style_sets;

typedef struct vxp_pool_state {
    vxp_pool_desc desc;
    const vxp_kernel *kernels[VXP_POOL_KERNELS];
    const vxp_kernel *fly;        /* A pool without contacts has a leaner one. */
    const vxp_kernel *styled_fly; /* NULL until a style has needed it. */
    vxp_buffer streams[VXP_STREAMS], control, work, scratch, impacts, input, table_buffer;
    vxp_buffer block_ranks; /* A shatter's. */
    vxp_scan block_scan;
    vxp_style_desc styles[VXP_MAX_STYLES]; /* As they were set, for snapshots. */
    vxp_style_sets sets;
    uint32_t rest_revision; /* Counts the changes of styles that may disturb a sleeper. */
    bool has_dust;
    vxp_dust_desc dust; /* Its `style_desc` is not used. */
    PoolTable table;
    uint32_t table_revision; /* The world's material revision in the uploaded table; 0 if a style has changed. */
    uint32_t serial;         /* Emissions so far: each draws its own random numbers. */
    vxp_queue queue;
    vxp_surroundings surroundings;
    vxp_waker waker;
    vxp_texture index; /* Of nearby instances. */
    vxp_stats_channel stats;
    vxp_event_channel events;
    vxp_request_channel requests;
    struct vxp_solver *solver; /* NULL without contacts. */
} vxp_pool_state;

extern const vxp_object_kind vxp_pool_kind;

#define VXP_HEADER_AT(member) offsetof(PoolHeader, member)

/* pool.c. `argument` names the handle in the message; a lost context is refused too. */
vxp_result vxp_pool_get(vxp_world *world, vxp_pool handle, const char *argument, vxp_pool_state **pool);
vxp_result vxp_pool_check(vxp_world *world, const vxp_pool_desc *desc);
vxp_dispatch vxp_pool_dispatch(const vxp_pool_state *pool, vxp_pool_kernel kernel);
void vxp_pool_run_chunks(vxp_gpu *gpu, const vxp_pool_state *pool, const vxp_dispatch *dispatch);
f32x4 vxp_pool_clock(const vxp_world *world);

/* style_check.c. `argument` names the desc in the message. */
vxp_result vxp_style_check(vxp_world *world, const char *argument, const vxp_style_desc *desc);

/* style.c. Preparing compiles what a style needs, so that storing it cannot fail. */
vxp_result vxp_style_prepare(vxp_world *world, vxp_pool_state *pool, const vxp_style_desc *desc);
void vxp_style_store(const vxp_world *world, vxp_pool_state *pool, uint32_t style, const vxp_style_desc *desc);
void vxp_pool_reset_styles(const vxp_world *world, vxp_pool_state *pool);
void vxp_pool_upload_table(vxp_world *world, vxp_pool_state *pool);

/* launch.c. A batch with the launch's settings, flying away from `center`. */
vxp_result vxp_launch_check(vxp_world *world, const vxp_launch_desc *launch, vxp_pool_state **pool);
Batch vxp_launch_batch(const vxp_world *world, const vxp_launch_desc *launch, vxp_vec3 center);
/* For cells of a terrain, which follow in the queue as items. */
Batch vxp_cells_batch(const vxp_world *world, const vxp_launch_desc *launch, const vxp_instance *terrain,
                      float cell_size, vxp_vec3 center);
/* Gives the particles a `share` of the motion of a rigid object. `velocity` is that of its point at `pivot`. */
void vxp_batch_inherit(Batch *batch, float share, vxp_vec3 pivot, vxp_vec3 velocity, vxp_vec3 angular_velocity);
uint32_t vxp_life_ticks(const vxp_world *world, float seconds);
uint32_t vxp_pool_next_seed(const vxp_world *world, vxp_pool_state *pool);

/* queue.c. After reserving, that many commands and items can be queued without failure. */
vxp_result vxp_queue_reserve(vxp_world *world, vxp_queue *queue, size_t commands, size_t items);
u32x4 *vxp_queue_spare_items(const vxp_queue *queue);
void vxp_queue_emit(const vxp_world *world, vxp_pool_state *pool, Batch batch, uint32_t count);
/* Counts as dropped the cells that were left out of a sample, because the pool could never have held them. */
void vxp_queue_count_unsent(vxp_pool_state *pool, uint64_t count);
vxp_result vxp_queue_reserve_blast(vxp_world *world, uint64_t mask, size_t commands);
void vxp_queue_blast(vxp_world *world, const vxp_blast_desc *desc);
void vxp_pool_flush(vxp_world *world, vxp_pool_state *pool);
void vxp_pool_flush_all(vxp_world *world);

/* slots.c. Makes room for the params' count, or for the count in `counts`, and lists the slots in the work buffer. */
void vxp_pool_admit(const vxp_world *world, const vxp_pool_state *pool, EmitParams *params, vxp_buffer counts);
void vxp_pool_emit(const vxp_world *world, const vxp_pool_state *pool, EmitParams *params);
void vxp_pool_trim(const vxp_world *world, const vxp_pool_state *pool);
void vxp_pool_pick(const vxp_world *world, const vxp_pool_state *pool, const PickParams *params, vxp_buffer output);
/* For PICK_ALL and PICK_SPRITES, which have no output. */
void vxp_pool_count_only(const vxp_world *world, const vxp_pool_state *pool, uint32_t mode);
EmitParams vxp_emit_params(const vxp_world *world, const vxp_pool_state *pool);

/* wake.c. `tick` has the parameters and the inputs of the tick's kernels. */
vxp_result vxp_waker_create(vxp_world *world, vxp_waker *waker);
void vxp_waker_destroy(vxp_world *world, vxp_waker *waker);
void vxp_pool_wake(vxp_world *world, vxp_pool_state *pool, const vxp_dispatch *tick);

/* index.c. Placing sets the parameters that filling and the tick's other kernels read. */
vxp_result vxp_index_create(vxp_gpu *gpu, vxp_pool_state *pool);
void vxp_index_place(const vxp_world *world, const vxp_pool_state *pool, TickParams *params);
void vxp_index_fill(vxp_gpu *gpu, const vxp_pool_state *pool, const vxp_dispatch *tick);

/* tick.c. Runs tick number world->tick + 1. */
void vxp_pool_tick(vxp_world *world, vxp_pool_state *pool);

/* solver.c */
vxp_result vxp_solver_create(vxp_world *world, vxp_pool_state *pool);
vxp_result vxp_solver_order_kernels(vxp_gpu *gpu, struct vxp_solver *solver);
void vxp_solver_destroy(vxp_world *world, struct vxp_solver *solver);
uint32_t vxp_solver_max_cells(const struct vxp_solver *solver);
void vxp_solver_run(vxp_gpu *gpu, const vxp_pool_state *pool, const vxp_dispatch *tick);

/* stats.c and events.c: what a step sends to the CPU. */
void vxp_pool_send_stats(vxp_world *world, vxp_pool_state *pool);
void vxp_pool_read_stats_wait(vxp_world *world, vxp_pool_state *pool);
void vxp_pool_send_events(vxp_gpu *gpu, vxp_pool_state *pool);

/* decode.c */
float vxp_half_to_float(uint32_t bits);
vxp_particle vxp_particle_decode(const ParticleRecord *record, uint64_t tick, float tick_time);
vxp_event vxp_event_decode(const EventRecord *record, uint64_t now);

#endif
