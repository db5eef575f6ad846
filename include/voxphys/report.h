/* What debris tells the game: counts, impacts, particles and rubble. Polls never block, so they run a few frames late.
 * To poll for particles or rubble with no request in flight is an error. */
#ifndef VOXPHYS_REPORT_H
#define VOXPHYS_REPORT_H

#include "base.h"

/* Totals since the pool was created. emitted = live + expired + killed + buried + recycled + collected + escaped. */
typedef struct vxp_pool_stats {
    uint64_t tick; /* When the counts were taken. */
    uint64_t live, asleep;
    uint64_t emitted;
    uint64_t dropped; /* Never emitted, for want of room. */
    uint64_t expired;
    uint64_t killed; /* By an impact, or by vxp_pool_clear(). */
    uint64_t buried; /* Deep in solid, with no way out. */
    uint64_t recycled;
    uint64_t collected;                             /* As rubble. */
    uint64_t field_hits, depth_hits, collider_hits; /* Ticks in which a particle touched one. */
    uint64_t events;                                /* Delivered, waiting or dropped. */
    uint64_t escaped;                               /* Outside the pool's bounds. */
    uint64_t sprites;                               /* The live particles whose style draws them as sprites. */
} vxp_pool_stats;

typedef enum vxp_surface { VXP_SURFACE_FIELD = 1, VXP_SURFACE_DEPTH = 2, VXP_SURFACE_COLLIDER = 3 } vxp_surface;

/* A particle's hardest impact of a tick. */
typedef struct vxp_event {
    vxp_vec3 point;  /* On the surface. */
    vxp_vec3 normal; /* To within a degree. */
    float speed;     /* Along the normal, in units per second. */
    vxp_surface surface;
    uint32_t material; /* Of the surface. */
    vxp_cell cell;     /* The particle's colour and material. */
    uint32_t tag;
    uint64_t tick; /* vxp_world_info.tick straight after it. */
    /* The terrain or the collider that was hit, which may have been destroyed since. Otherwise their ids are 0. */
    vxp_terrain terrain;
    vxp_collider collider;
} vxp_event;

typedef struct vxp_particle {
    vxp_vec3 position, velocity;
    vxp_quat rotation;
    float size; /* The cube's side. */
    vxp_cell cell;
    uint32_t tag;
    uint32_t slot; /* Below the pool's capacity. It is the particle's for life, and then another's. */
    bool is_asleep;
} vxp_particle;

/* The latest counts that have arrived. Each step sends them while you keep asking, and otherwise every eighth tick. */
VXP_API vxp_result vxp_pool_get_stats(vxp_world *world, vxp_pool pool, vxp_pool_stats *stats);

/* The counts as they are now. Blocks. */
VXP_API vxp_result vxp_pool_get_stats_wait(vxp_world *world, vxp_pool pool, vxp_pool_stats *stats);

/* Takes up to `capacity` events that have arrived, oldest first; the rest wait for the next poll. `*dropped` is how
 * many were lost since the last poll, past the pool's event_capacity. It may be NULL. */
VXP_API vxp_result vxp_pool_poll_events(vxp_world *world, vxp_pool pool, vxp_event *events, size_t capacity,
                                        size_t *count, size_t *dropped);

/* Asks for the particles whose tag, masked, equals `tag`; a mask of 0 takes all, up to the pool's request_capacity. One
 * request can be in flight. Its poll is VXP_PENDING until it has arrived, and needs room for all of it. */
VXP_API vxp_result vxp_pool_request_particles(vxp_world *world, vxp_pool pool, uint32_t tag, uint32_t tag_mask);
VXP_API vxp_result vxp_pool_poll_particles(vxp_world *world, vxp_pool pool, vxp_particle *particles, size_t capacity,
                                           size_t *count);

/* Removes debris that is asleep within the terrain's grid, up to the pool's request_capacity, and sends it back as that
 * terrain's cells, to be stamped at cell (0, 0, 0). Particles in one cell become one voxel. One request can be in
 * flight. The list is borrowed until the pool's next poll for rubble. */
VXP_API vxp_result vxp_pool_request_rubble(vxp_world *world, vxp_pool pool, vxp_terrain terrain);
VXP_API vxp_result vxp_pool_poll_rubble(vxp_world *world, vxp_pool pool, vxp_voxel_list *rubble);

/* Writes up to `capacity` live particles, by slot, and sets `*count` to how many are alive. Blocks. */
VXP_API vxp_result vxp_pool_read_wait(vxp_world *world, vxp_pool pool, vxp_particle *particles, size_t capacity,
                                      size_t *count);

/* A hash of every bit of the live particles. The same calls give the same hash on one GPU and driver. Blocks. */
VXP_API vxp_result vxp_pool_hash_wait(vxp_world *world, vxp_pool pool, uint64_t *hash);

#endif
