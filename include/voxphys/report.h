/* Results from debris: counts, impacts, particles and rubble. Polls never wait for the GPU, so their results are a few
 * frames late. It is an error to poll for particles or rubble without a pending request. */
#ifndef VOXPHYS_REPORT_H
#define VOXPHYS_REPORT_H

#include "base.h"

/* Totals since the pool was created. emitted = live + expired + killed + buried + recycled + collected + escaped. */
typedef struct vxp_pool_stats {
    uint64_t tick; /* The tick at which the counts were taken. */
    uint64_t live, asleep;
    uint64_t emitted;
    uint64_t dropped; /* Not emitted, because there was no room. */
    uint64_t expired;
    uint64_t killed; /* Removed by an impact or by vxp_pool_clear(). */
    uint64_t buried; /* Removed because they were deep inside solid cells. */
    uint64_t recycled;
    uint64_t collected; /* Removed as rubble. */
    /* For each kind of surface: the ticks in which a particle touched it, summed over all particles. */
    uint64_t field_hits, depth_hits, collider_hits;
    uint64_t events;  /* All events: delivered, waiting and dropped. */
    uint64_t escaped; /* Removed because they left the pool's bounds. */
    uint64_t sprites; /* The live particles whose style draws them as sprites. */
} vxp_pool_stats;

typedef enum vxp_surface { VXP_SURFACE_FIELD = 1, VXP_SURFACE_DEPTH = 2, VXP_SURFACE_COLLIDER = 3 } vxp_surface;

/* A particle's hardest impact of a tick. */
typedef struct vxp_event {
    vxp_vec3 point;  /* On the surface. */
    vxp_vec3 normal; /* Accurate to one degree. */
    float speed;     /* Along the normal, in units per second. */
    vxp_surface surface;
    uint32_t material; /* The material of the surface. */
    vxp_cell cell;     /* The particle's colour and material. */
    uint32_t tag;
    uint64_t tick; /* vxp_world_info.tick directly after the impact. */
    /* The terrain or the collider that was hit, which may have been destroyed since. A handle that does not apply is
     * null. */
    vxp_terrain terrain;
    vxp_collider collider;
} vxp_event;

typedef struct vxp_particle {
    vxp_vec3 position, velocity;
    vxp_quat rotation;
    float size; /* The cube's side. */
    vxp_cell cell;
    uint32_t tag;
    uint32_t slot; /* Below the pool's capacity. The particle keeps it for life, and then it is reused. */
    bool is_asleep;
} vxp_particle;

/* Returns the latest counts that have arrived from the GPU. They are updated in each step while you keep calling this,
 * and otherwise in every eighth tick. */
VXP_API vxp_result vxp_pool_get_stats(vxp_world *world, vxp_pool pool, vxp_pool_stats *stats);

/* Returns the current counts. Waits for the GPU. */
VXP_API vxp_result vxp_pool_get_stats_wait(vxp_world *world, vxp_pool pool, vxp_pool_stats *stats);

/* Returns up to `capacity` events that have arrived, oldest first. The other events stay for the next poll. `*dropped`
 * receives the number of events since the last poll that exceeded the pool's event_capacity. `dropped` may be NULL. */
VXP_API vxp_result vxp_pool_poll_events(vxp_world *world, vxp_pool pool, vxp_event *events, size_t capacity,
                                        size_t *count, size_t *dropped);

/* Requests the particles whose tag, ANDed with `tag_mask`, equals `tag`, up to the pool's request_capacity. A mask of 0
 * selects all particles. Only one request can be pending. The poll returns VXP_PENDING until the result has arrived,
 * and its `capacity` must be large enough for the whole result. */
VXP_API vxp_result vxp_pool_request_particles(vxp_world *world, vxp_pool pool, uint32_t tag, uint32_t tag_mask);
VXP_API vxp_result vxp_pool_poll_particles(vxp_world *world, vxp_pool pool, vxp_particle *particles, size_t capacity,
                                           size_t *count);

/* Removes the debris that is asleep within the terrain's grid, up to the pool's request_capacity. The poll returns it
 * as voxels in that terrain's grid, which you can stamp at cell (0, 0, 0). Particles in the same cell become one voxel.
 * Only one request can be pending. The list is valid until the pool's next poll for rubble. */
VXP_API vxp_result vxp_pool_request_rubble(vxp_world *world, vxp_pool pool, vxp_terrain terrain);
VXP_API vxp_result vxp_pool_poll_rubble(vxp_world *world, vxp_pool pool, vxp_voxel_list *rubble);

/* Writes up to `capacity` live particles, in the order of their slots, and sets `*count` to the number of live
 * particles. Waits for the GPU. */
VXP_API vxp_result vxp_pool_read_wait(vxp_world *world, vxp_pool pool, vxp_particle *particles, size_t capacity,
                                      size_t *count);

/* Returns a hash of every bit of the live particles. The same calls give the same hash on one GPU and driver. Waits for
 * the GPU. */
VXP_API vxp_result vxp_pool_hash_wait(vxp_world *world, vxp_pool pool, uint64_t *hash);

#endif
