/* Keeps every structure of a world analysed, a bounded amount of work in each tick, and finds where they crack.
 *
 * A change makes the blocks around it stale, and queues their areas. The analysis of a stale block spreads over the
 * structure that it belongs to. Areas take turns, so one collapse does not hold up another. */
#ifndef VXP_STRESS_STRESS_H
#define VXP_STRESS_STRESS_H

#include "structure/stress/analysis.h"
#include "terrain/format/bytes.h"

typedef struct vxp_queued_area {
    uint64_t terrain_id, order; /* The order is that of its instance. */
    vxp_ivec3 at;
} vxp_queued_area;

/* The entries from `first` up to `count` wait. Those from `sorted` on are new, and in no particular order yet. */
typedef struct vxp_area_queue {
    vxp_queued_area *items;
    size_t first, sorted, count, capacity;
} vxp_area_queue;

typedef struct vxp_stress {
    vxp_structure **structures; /* In no particular order. That of a destroyed terrain may stay for a few ticks. */
    size_t structure_count, structure_capacity;
    vxp_area_queue queues[VXP_QUEUE_COUNT];
    vxp_analysis analysis;
    /* The changes of cells that have made blocks stale, and those that have been searched for new terrains. */
    uint64_t cursor, creation_cursor;
    uint32_t material_revision;
    uint64_t material_hash; /* Of what stress depends on; 0 while nothing can break. */
    bool has_anchor_material;
    uint32_t body_count;  /* As the last tick ended. */
    bool has_stale_loads; /* A body has moved, come or gone since the loads were last taken. */
    uint64_t work;        /* Done in this tick. */
    uint64_t revision;    /* Rises when a block's stress changes. */
} vxp_stress;

/* stress.c */
void vxp_stress_release(vxp_world *world, vxp_stress *stress);

/* The terrain with that id, if it is still there and has a structure that can crack. */
vxp_terrain_state *vxp_stress_find_terrain(const vxp_world *world, uint64_t id);

/* Works until it has found a crack, or else leaves `*terrain` NULL: the tick's work is done. */
vxp_result vxp_stress_find_crack(vxp_world *world, vxp_terrain_state **terrain, vxp_crack *crack);

/* Starts an analysis at an area's first stale block, or finds that the block needs none. */
vxp_result vxp_take_stale_block(vxp_stress_task *task, vxp_stress_area *area);

/* queue.c */
vxp_result vxp_stress_mark(vxp_world *world, const vxp_terrain_state *terrain, vxp_region blocks, vxp_queue_kind kind);
vxp_result vxp_queue_push_area(vxp_world *world, vxp_area_queue *queue, vxp_queued_area area);

/* The first queue in which anything waits, with its new entries sorted; or NULL. */
vxp_area_queue *vxp_stress_next_queue(vxp_stress *stress);

/* changes.c. Whether the terrain can crack under load. */
bool vxp_terrain_has_stress(const vxp_world *world, const vxp_terrain_state *terrain);

/* Makes the blocks stale that edits have reached. No result depends on when or how often it is called. */
vxp_result vxp_stress_follow_edits(vxp_world *world);

/* The same, and it also follows the materials, and gives new terrains their structures. */
vxp_result vxp_stress_follow_world(vxp_world *world);
vxp_result vxp_stress_begin_tick(vxp_world *world);

/* Whether the next vxp_stress_follow_world() will find changed materials or a new terrain. */
bool vxp_stress_is_behind(const vxp_world *world);

/* Has every structure analysed again. */
void vxp_stress_invalidate(vxp_stress *stress);

/* Replaces a structure's loads, which are in the order of their keys, and makes blocks stale where they have changed.
 * On success the structure owns the array. */
vxp_result vxp_stress_set_loads(vxp_world *world, const vxp_terrain_state *terrain, vxp_block_load *loads,
                                size_t count);

#endif
