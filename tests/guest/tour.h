/* The tour: a small game that calls every public function of the core. A guide sees each call, and can have it made
 * again, so that each test of the library as a guest covers the whole API. */
#ifndef TESTS_GUEST_TOUR_H
#define TESTS_GUEST_TOUR_H

#include "guest/spy.h"

enum { TOUR_FRAMES = 3, TOUR_SIDE = 48, TOUR_PARTICLES = 2048, TOUR_SNAPSHOT_BYTES = 1 << 16 };

#define TOUR_FLOOR_DEPTH 0.45f

typedef struct tour tour;

typedef struct tour_guide {
    void (*before)(tour *t);
    /* True to have the call made again. NULL expects success. */
    bool (*after)(tour *t, vxp_result result);
} tour_guide;

/* What the tour has made in its world. Of each pair, the first is 3D and the second 2D. */
typedef struct tour_objects {
    vxp_terrain terrains[2];
    vxp_field fields[2];
    vxp_pool pools[2];
    vxp_probe probe;
    vxp_renderer renderer;
    vxp_renderer shaded[3]; /* One for each vxp_lighting after the first. */
    vxp_depth_view view;
    vxp_emitter emitter;
    vxp_collider collider;
    vxp_force force;
    vxp_mesh mesh;
    vxp_deformer deformers[2];
    vxp_vat vats[2];
    vxp_voxels voxels[2];
    vxp_recorder recorders[2];
} tour_objects;

/* The host's own GL objects. */
typedef struct tour_host {
    GLuint color, depth, framebuffer, multisample_depth, multisample_framebuffer;
    GLuint image, volume, vertices;
    vxp_camera camera;
} tour_host;

struct tour {
    vxp_world *world;
    tour_guide guide;
    tour_objects the;
    tour_host host;
    int frame;
    uint64_t digest; /* Of all that the library has answered. */
    uint64_t voxel_count, drawn_pixels, event_count;
    vxp_pool_stats stats;

    char function[64]; /* The call in progress. */
    int attempt;       /* From 0. */
    spy_counts before; /* As the attempt began. */

    /* See spoil.h. */
    int spoiled, offered;
    const char *spoiled_name;
    uint64_t stale_id, foreign_id;
    void *spoiled_place;
    size_t spoiled_size;
    unsigned char original[8];
};

/* Makes the world. Release the tour with tour_end(), which checks for GL errors and returns the digest. */
tour *tour_begin(const vxp_world_desc *desc, tour_guide guide);
uint64_t tour_end(tour *t);

void tour_create(tour *t);
void tour_play(tour *t); /* One busy frame. */
void tour_read(tour *t); /* The calls that wait, and those for loading screens. */
void tour_destroy(tour *t);

/* Those four in order, with TOUR_FRAMES frames; and the same from beginning to end. */
void tour_follow(tour *t);
uint64_t tour_run(const vxp_world_desc *desc, tour_guide guide);

/* The digest of a tour that nothing disturbs. */
uint64_t tour_plain_digest(void);

/* For guides. */
bool tour_is_in(const tour *t, const char *part_of_name);
bool tour_expect_success(tour *t, vxp_result result);

/* For the tour's own files. */
void tour_begin_call(tour *t, const char *text);
void tour_begin_attempt(tour *t);
bool tour_end_attempt(tour *t, vxp_result result);
void tour_absorb(tour *t, const void *data, size_t size);
void tour_create_renderer(tour *t);
void tour_draw(tour *t);
void tour_play_terrain(tour *t, int which);
void tour_play_bodies(tour *t, int which);
void tour_play_damage(tour *t, int which);
void tour_create_host(tour_host *host);
void tour_draw_host(const tour_host *host);
void tour_destroy_host(tour_host *host);

#define CALL(call)                                                                                                     \
    do {                                                                                                               \
        tour_begin_call(t, #call);                                                                                     \
        do {                                                                                                           \
            tour_begin_attempt(t);                                                                                     \
        } while (tour_end_attempt(t, call));                                                                           \
    } while (0)

#define ABSORB(value) tour_absorb(t, &(value), sizeof(value))

#endif
