/* Scenes and readings that the tests of debris, depth and drawing share. */
#ifndef TESTS_DEBRIS_H
#define TESTS_DEBRIS_H

#include "support/fixture.h"

#define GRAVITY 9.81
#define TICK (1.0 / 60.0)

/* Tests that run in both: `flat` tells a test which it is in, and it gets a fresh world each time. */
#define tests_2d_and_3d(function)                                                                                      \
    {#function "_3d", function, test_setup_gpu_world, test_teardown_world, NULL}, {                                    \
#function "_2d", function, test_setup_flat_world, test_teardown_flat_world, NULL                               \
    }

int test_setup_flat_world(void **state);
int test_teardown_flat_world(void **state);
bool test_is_flat(void);

/* 2D or 3D as the test is, with no drag, bounce or friction. */
vxp_pool_desc test_pool_desc(uint32_t capacity);
vxp_pool test_pool(vxp_world *world, const vxp_pool_desc *desc);

/* An empty terrain from the origin, of that size in cells; one cell deep in a 2D test. */
vxp_terrain test_terrain(vxp_world *world, vxp_ivec3 size, float cell_size);

/* Sets a box of cells, clipped to one layer in a 2D test. Material 0 empties it. */
void test_fill(vxp_world *world, vxp_terrain terrain, vxp_region region, uint8_t material);

/* No speed, no spin, and no end. */
vxp_launch_desc test_launch(vxp_pool pool);

/* Tags count up from `first_tag`. `velocities` may be NULL. */
void test_emit(vxp_world *world, vxp_pool pool, const vxp_vec3 *positions, const vxp_vec3 *velocities, size_t count,
               float size, uint32_t first_tag);
void test_emit_one(vxp_world *world, vxp_pool pool, vxp_vec3 position, vxp_vec3 velocity, float size);

void test_tick(vxp_world *world, int ticks);

typedef struct test_particles {
    vxp_particle *items; /* Release with free(). */
    size_t count;
} test_particles;

test_particles test_read(vxp_world *world, vxp_pool pool);

/* The pool's only particle. */
vxp_particle test_only(vxp_world *world, vxp_pool pool);

/* Also checks that every emitted particle is accounted for. */
vxp_pool_stats test_stats(vxp_world *world, vxp_pool pool);
uint64_t test_hash(vxp_world *world, vxp_pool pool);

float test_length(vxp_vec3 vector);

#endif
